#include "juggle/diagram/sheet.h"

#include "core/unicode.h"
#include "report/svg.h"

#include <math.h>
#include <string.h>

static const double LETTER = 8.3, PADDING = 10, ROW = 24, MARGIN = 6;

void sheet_begin(struct sheet *sheet, struct report *report, const struct message *caption, bool is_grid,
                 unsigned header_columns)
{
    *sheet = (struct sheet){.report = report,
                            .caption = caption,
                            .is_picture = report_format(report) == FORMAT_SVG,
                            .is_grid = is_grid,
                            .header_columns = header_columns};
    if (!sheet->is_picture) {
        table_begin(report, caption, TABLE_ROW_HEADERS | (is_grid ? TABLE_GRID : 0));
    }
}

static const char *kept(struct job *job, const char *string)
{
    return string && *string ? job_copy(job, string, strlen(string)) : NULL;
}

void sheet_add(struct sheet *sheet, struct sheet_cell cell)
{
    struct job *job = report_job(sheet->report);
    if (sheet->is_picture) {
        (void)array_push(job, &sheet->cells,
                         (struct sheet_cell){kept(job, cell.text), cell.tone, kept(job, cell.state),
                                             kept(job, cell.from), kept(job, cell.label),
                                             kept(job, cell.to)});
        return;
    }
    if (cell.state) {
        table_attribute(sheet->report, "state", cell.state);
    }
    if (cell.from) {
        table_attribute(sheet->report, "from", cell.from);
        table_attribute(sheet->report, "throw", cell.label);
        table_attribute(sheet->report, "to", cell.to);
    }
    table_tone(sheet->report, cell.tone);
    table_cell(sheet->report, cell.text);
}

void sheet_end_row(struct sheet *sheet)
{
    if (!sheet->is_picture) {
        table_end_row(sheet->report);
    } else if (sheet->columns == 0) {
        sheet->columns = sheet->cells.count;
    }
}

/* The header columns share one width, and so do the others. A grid's column headers stand upright. */
struct layout {
    double header_width, width, header_height;
    size_t rows;
};

static struct layout lay_out(const struct sheet *sheet)
{
    struct layout layout = {ROW, ROW, ROW, sheet->cells.count / sheet->columns};
    for (size_t i = 0; i < sheet->cells.count; i++) {
        const char *text = sheet->cells.items[i].text;
        double size = text ? (double)unicode_length(text, strlen(text)) * LETTER + PADDING : 0;
        double *room = i % sheet->columns < sheet->header_columns ? &layout.header_width
                       : sheet->is_grid && i < sheet->columns     ? &layout.header_height
                                                                  : &layout.width;
        *room = fmax(*room, ceil(size));
    }
    return layout;
}

static double column_left(const struct sheet *sheet, const struct layout *layout, size_t column)
{
    double headers = fmin((double)column, sheet->header_columns);
    return MARGIN + headers * layout->header_width + ((double)column - headers) * layout->width;
}

static double row_top(const struct layout *layout, size_t row)
{
    return MARGIN + (row == 0 ? 0 : layout->header_height + (double)(row - 1) * ROW);
}

static void add_data(struct text *svg, const char *name, const char *value)
{
    if (value) {
        text_format(svg, " data-%s=\"", name);
        text_add_markup(svg, value);
        text_add_char(svg, '"');
    }
}

static void draw_cell(struct text *svg, const struct sheet *sheet, const struct layout *layout, size_t index)
{
    const struct sheet_cell *cell = &sheet->cells.items[index];
    size_t row = index / sheet->columns;
    size_t column = index % sheet->columns;
    double left = column_left(sheet, layout, column);
    double width = column_left(sheet, layout, column + 1) - left;
    double top = row_top(layout, row);
    double height = row_top(layout, row + 1) - top;
    bool is_header = row == 0 || column < sheet->header_columns;
    text_add(svg, is_header ? "<g font-weight=\"600\"" : "<g");
    add_data(svg, "state", cell->state);
    add_data(svg, "from", cell->from);
    add_data(svg, "throw", cell->label);
    add_data(svg, "to", cell->to);
    text_format(svg, "><rect class=\"%s\" x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\"/>",
                cell->tone == TONE_PLAIN ? "paper" : tone_name(cell->tone), left + 0.5, top + 0.5, width - 1,
                height - 1);
    if (cell->text && sheet->is_grid && row == 0 && column >= sheet->header_columns) {
        text_format(svg, "<g transform=\"translate(%g %g) rotate(-90)\">", left + width / 2,
                    top + height - PADDING / 2);
        svg_label(svg, 0, 0, SVG_START, cell->text);
        text_add(svg, "</g>");
    } else if (cell->text && column < sheet->header_columns) {
        svg_label(svg, left + width - PADDING / 2, top + height - ROW / 2, SVG_END, cell->text);
    } else if (cell->text) {
        svg_label(svg, left + width / 2, top + height / 2, SVG_MIDDLE, cell->text);
    }
    text_add(svg, "</g>\n");
}

/* Each stretch ends in an arrowhead, and stops short of the cells at its ends so that they can be read. */
static void draw_line(struct text *svg, const struct sheet *sheet, const struct layout *layout)
{
    for (size_t i = 1; i < sheet->line.count; i++) {
        struct sheet_corner from = sheet->line.items[i - 1];
        struct sheet_corner to = sheet->line.items[i];
        double across = (to.column > from.column) - (to.column < from.column);
        double down = (to.row > from.row) - (to.row < from.row);
        double short_x = across * (layout->width / 2 - 5);
        double short_y = down * (ROW / 2 - 5);
        if (across != 0 || down != 0) {
            text_format(
                svg, "<path class=\"accent\" opacity=\".75\" d=\"M%g %gL%g %gm%g %gl%g %gl%g %g\"/>\n",
                column_left(sheet, layout, from.column) + layout->width / 2 + short_x,
                row_top(layout, from.row) + ROW / 2 + short_y,
                column_left(sheet, layout, to.column) + layout->width / 2 - short_x,
                row_top(layout, to.row) + ROW / 2 - short_y, -5 * across - 4 * down, -5 * down - 4 * across,
                5 * across + 4 * down, 5 * down + 4 * across, -5 * across + 4 * down, -5 * down + 4 * across);
        }
    }
}

static void draw_sheet(struct text *svg, const struct sheet *sheet)
{
    struct layout layout = lay_out(sheet);
    double right = column_left(sheet, &layout, sheet->columns);
    double bottom = row_top(&layout, layout.rows);
    svg_begin(svg, right + MARGIN, bottom + MARGIN, sheet->caption);
    for (size_t i = 0; i < sheet->cells.count; i++) {
        if (sheet->cells.items[i].text || sheet->cells.items[i].tone != TONE_PLAIN) {
            draw_cell(svg, sheet, &layout, i);
        }
    }
    text_add(svg, "<path class=\"faint\" d=\"");
    for (size_t row = 1; row <= layout.rows; row++) {
        text_format(svg, "M%g %gH%g", MARGIN, row_top(&layout, row), right);
    }
    for (size_t column = sheet->header_columns; column <= sheet->columns; column++) {
        text_format(svg, "M%g %gV%g", column_left(sheet, &layout, column), MARGIN, bottom);
    }
    text_add(svg, "\"/>\n");
    draw_line(svg, sheet, &layout);
    svg_end(svg);
}

bool sheet_end(struct sheet *sheet)
{
    struct job *job = report_job(sheet->report);
    if (!sheet->is_picture) {
        table_end(sheet->report);
    } else if (job_ok(job)) {
        struct text svg = text_new(job);
        draw_sheet(&svg, sheet);
        report_svg(sheet->report, sheet->caption, &svg);
        text_free(&svg);
    }
    return job_ok(job);
}
