/* Tables for spreadsheets: CSV as in RFC 4180, and cells handed to the host for Excel. */
#include "report/renderer.h"
#include "report/svg.h"

#include <string.h>

/* A spreadsheet would run such a cell. A bare sign or a signed number is no formula. */
static bool looks_like_formula(const char *cell)
{
    cell += strspn(cell, " \t\r\n");
    if (*cell == '+' || *cell == '-') {
        return cell[1 + strspn(cell + 1, "0123456789")] != '\0';
    }
    return *cell == '=' || *cell == '@';
}

static void put_field(struct text *out, const char *cell, size_t size)
{
    bool quoted = strpbrk(cell, ",;\"\r\n\t") != NULL;
    text_add(out, quoted ? "\"" : "");
    text_add(out, looks_like_formula(cell) ? "'" : "");
    for (const char *quote = strchr(cell, '"'); quote; quote = strchr(cell, '"')) {
        size_t through_quote = (size_t)(quote - cell) + 1;
        text_add_bytes(out, cell, through_quote);
        text_add_char(out, '"');
        cell += through_quote;
        size -= through_quote;
    }
    text_add_bytes(out, cell, size);
    text_add(out, quoted ? "\"" : "");
}

static void write_csv_row(struct report *report)
{
    struct text *out = &report->document.buffer;
    const struct table *table = &report->table;
    for (size_t i = 0; i < table->cells.count; i++) {
        const struct cell *cell = &table->cells.items[i];
        if (cell->is_number) {
            text_add_bytes(out, table->bytes.bytes + cell->begin, cell->size);
        } else {
            put_field(out, table->bytes.bytes + cell->begin, cell->size);
        }
        text_add_char(out, cell->ends_row ? '\n' : ',');
    }
}

const struct renderer CSV_RENDERER = {REPORT_TABLES, true, .row = write_csv_row};

enum { EXCEL_ROWS = 1048576, EXCEL_COLUMNS = 16384, EXCEL_DIGITS = 15 };

static void write_sheet_row(struct report *report)
{
    const jocus_host *host = report->job->budget->host;
    const struct table *table = &report->table;
    if (table->rows >= EXCEL_ROWS || table->cells.count > EXCEL_COLUMNS) {
        job_fail(report->job, JOCUS_LIMIT,
                 SAY("An Excel sheet holds at most {0} rows and {1} columns; use --format csv.",
                     "На листе Excel помещается не больше {0} строк и {1} столбцов; возьмите --format csv.",
                     NUMBER(EXCEL_ROWS), NUMBER(EXCEL_COLUMNS)));
        return;
    }
    for (size_t i = 0; i < table->cells.count; i++) {
        const struct cell *cell = &table->cells.items[i];
        if (!host->cell || !host->cell(host->context, text_string(&table->caption), table->rows, i,
                                       table->bytes.bytes + cell->begin,
                                       cell->is_number && cell->size <= EXCEL_DIGITS, tone_rgb(cell->tone))) {
            job_fail(report->job, JOCUS_LIMIT,
                     SAY("The Excel file could not be written.", "Не удалось записать файл Excel."));
            return;
        }
    }
}

const struct renderer SHEET_RENDERER = {REPORT_TABLES, false, .row = write_sheet_row};
