/* Gathers a table's cells, and hands them to the renderer a row at a time. */
#include "core/number.h"
#include "report/renderer.h"

#include <string.h>

void table_begin(struct report *report, const struct message *caption, unsigned style)
{
    table_end(report);
    struct table *table = &report->table;
    table->open = report_wants(report, REPORT_TABLES);
    table->style = style;
    table->rows = 0;
    text_cut(&table->caption, 0);
    if (table->open && caption) {
        text_say(&table->caption, caption);
    }
}

/* The cell is all that was added to `bytes` since `begin`. */
static void close_cell(struct report *report, size_t begin, bool is_number)
{
    struct table *table = &report->table;
    struct cell cell = {begin,
                        table->bytes.size - begin,
                        {table->next_attributes, table->attributes.size},
                        table->next_tone,
                        is_number,
                        false};
    table->next_attributes = table->attributes.size;
    text_add_char(&table->bytes, '\0');
    if (table->bytes.size > begin + cell.size) {
        (void)array_push(report->job, &table->cells, cell);
    }
    table->next_tone = TONE_PLAIN;
}

void table_say(struct report *report, const struct message *words)
{
    if (report->table.open) {
        size_t begin = report->table.bytes.size;
        text_say(&report->table.bytes, words);
        close_cell(report, begin, false);
    }
}

void table_cell(struct report *report, const char *string)
{
    if (report->table.open) {
        size_t begin = report->table.bytes.size;
        text_add(&report->table.bytes, string);
        close_cell(report, begin, false);
    }
}

void table_number(struct report *report, int64_t number)
{
    if (report->table.open) {
        size_t begin = report->table.bytes.size;
        text_add_number(&report->table.bytes, number);
        close_cell(report, begin, true);
    }
}

void table_tone(struct report *report, enum tone tone)
{
    report->table.next_tone = tone;
}

void table_attribute(struct report *report, const char *name, const char *value)
{
    if (report->table.open && report->renderer == &HTML_RENDERER) {
        text_format(&report->table.attributes, " data-%s=\"", name);
        text_add_markup(&report->table.attributes, value);
        text_add_char(&report->table.attributes, '"');
    }
}

void table_end_row(struct report *report)
{
    struct table *table = &report->table;
    if (table->cells.count > 0) {
        table->cells.items[table->cells.count - 1].ends_row = true;
        report->renderer->row(report);
        table->rows++;
        stream_drain(report, &report->document);
    }
    table->cells.count = table->next_attributes = 0;
    text_cut(&table->attributes, 0);
    text_cut(&table->bytes, 0);
}

void table_end(struct report *report)
{
    if (!report->table.open) {
        return;
    }
    table_end_row(report);
    if (report->table.rows > 0 && report->renderer->table_end) {
        report->renderer->table_end(report);
    }
    report->table.open = false;
    report->tables++;
    report_serve(report, REPORT_TABLES);
}
