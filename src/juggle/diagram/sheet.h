/* Rows of cells that go to a report as a table, or where the format is SVG, as a picture of one. */
#ifndef JOCUS_JUGGLE_DIAGRAM_SHEET_H
#define JOCUS_JUGGLE_DIAGRAM_SHEET_H

#include "core/array.h"
#include "report/report.h"

/* Borrowed. All but `text` may be NULL. */
struct sheet_cell {
    const char *text;
    enum tone tone;
    const char *state;             /* that it heads */
    const char *from, *label, *to; /* the move that it shows */
};

struct sheet_corner {
    uint32_t row, column;
};

struct sheet {
    struct report *report;
    const struct message *caption;
    bool is_picture, is_grid;
    unsigned header_columns;
    /* A picture is drawn at the end, when the widths are known. */
    ARRAY(struct sheet_cell) cells;
    size_t columns;
    ARRAY(struct sheet_corner) line; /* drawn over a picture */
};

/* The first row is the header. `caption` is borrowed until sheet_end. */
void sheet_begin(struct sheet *sheet, struct report *report, const struct message *caption, bool is_grid,
                 unsigned header_columns);
void sheet_add(struct sheet *sheet, struct sheet_cell cell);
void sheet_end_row(struct sheet *sheet);
bool sheet_end(struct sheet *sheet);

#endif
