/* A table, as the reader sees it. */
#ifndef JOCUS_SOLVE_TABLE_VIEW_H
#define JOCUS_SOLVE_TABLE_VIEW_H

#include "solve/table/build.h"

/* How to draw a table. Everything is borrowed, and may be NULL. */
struct table_view {
    const int64_t *around;  /* the position round which the reader has asked for a part */
    const int64_t *telling; /* or else one to keep in sight, if only a part can be shown */
    /* Says the last number of a position, where that only remembers the move before. */
    void (*say_mark)(struct text *text, const struct rules *rules, int64_t mark);
};

/* The JSON gets "table". With `is_summary`, only the counts. */
bool table_report(struct report *report, const struct rules *rules, const struct table *table,
                  enum table_cover cover, bool is_summary, const struct table_view *view);

/*
 * A coloured strip, or a map for positions of two numbers; those of more have no picture. Each cell names its
 * position in `data-position`. Of a large table it shows a part, with a warning unless one was asked for.
 */
bool table_draw(struct report *report, const struct rules *rules, const struct table *table,
                const struct table_view *view);

#endif
