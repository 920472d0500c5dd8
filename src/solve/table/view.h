/* A table, as the reader sees it. */
#ifndef JOCUS_SOLVE_TABLE_VIEW_H
#define JOCUS_SOLVE_TABLE_VIEW_H

#include "solve/table/build.h"

/* The JSON gets "table". With `is_summary`, only the counts. `around` is as for table_draw. */
bool table_report(struct report *report, const struct rules *rules, const struct table *table,
                  enum table_cover cover, bool is_summary, const int64_t *around);

/*
 * A coloured strip, or a map for positions of two numbers; those of more have no picture. Each cell names its
 * position in `data-position`. Of a large table it shows a part, round `around`; or if that is NULL, the
 * start of the table, with a warning.
 */
bool table_draw(struct report *report, const struct rules *rules, const struct table *table,
                const int64_t *around);

#endif
