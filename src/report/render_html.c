/* One self-contained, printable page; or, as a fragment, just its content. */
#include "report/renderer.h"
#include "report/svg.h"

#include <string.h>

static const char STYLE[] =
    "body{font:16px/1.5 system-ui,sans-serif;color:#1c2330;background:#fff;max-width:52rem;margin:2rem auto;"
    "padding:0 1rem}body:has(.grid){max-width:none}"
    "h1,h2,h3{line-height:1.25;break-after:avoid}h1{font-size:1.6rem}h2{font-size:1.25rem;margin-top:2rem}"
    "p{white-space:pre-line}.answer,.warning,.error{padding:.4rem .8rem;border-left:4px solid;margin:.5rem 0}"
    ".answer{font-weight:600;background:#eef4ff;border-color:#2456c9}"
    ".warning{background:#fff7df;border-color:#b97d00}.error{background:#fdeceb;border-color:#b3261e}"
    "pre{background:#f4f5f7;padding:.8rem;overflow:auto;font-size:.9rem;line-height:1.35}"
    ".table{overflow:auto;max-height:92vh;margin:1rem 0}table{border-collapse:separate;border-spacing:0}"
    "caption{text-align:left;padding-bottom:.3rem;font-weight:600;min-width:16rem}"
    "td,th{border:solid #d5d9e0;border-width:0 1px 1px 0;padding:.15rem .6rem;text-align:left;"
    "white-space:pre-wrap;vertical-align:top}thead th{border-top-width:1px}tr>:first-child{border-left-width:1px}"
    "th{background:#f1f3f6;position:sticky}thead th{top:0;z-index:1}tbody th{left:0}"
    "thead th:first-child{left:0;z-index:2}.number{text-align:right;font-variant-numeric:tabular-nums}"
    ".grid td,.grid th{text-align:center;padding:.1rem .25rem;min-width:1.1rem;font-size:.8rem;white-space:pre}"
    "figure{margin:1rem 0;overflow:auto}figure svg{max-width:100%;height:auto}figcaption{color:#535c6b}"
    ".page-break{break-after:page;border:0;border-top:1px dashed #aab;margin:2rem 0}"
    "@media print{body{margin:0;max-width:none;font-size:11.5pt;print-color-adjust:exact}"
    ".table{max-height:none;overflow:visible}th{position:static}pre{white-space:pre-wrap}"
    "tr,figure,.answer{break-inside:avoid}.page-break{border:0;margin:0}}";

static void open_page(struct report *report)
{
    struct text *out = &report->document.buffer;
    text_format(out,
                "<!doctype html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>",
                report->job->language == RUSSIAN ? "ru" : "en");
    text_add_markup(out, report->title);
    text_format(out, "</title>\n<style>%s", STYLE);
    for (enum tone tone = TONE_WIN; tone <= TONE_WRONG; tone++) {
        text_format(out, "td.%s,th.%s{background:#%06x}", tone_name(tone), tone_name(tone), tone_rgb(tone));
    }
    text_add(out, "</style>\n</head>\n<body>\n<main>\n");
}

static void close_lists(struct report *report, int keep)
{
    for (; report->open_lists > keep; report->open_lists--) {
        text_add(&report->document.buffer, "</li></ul>\n");
    }
}

static void begin_block(struct report *report, enum last_block block)
{
    if (report->last == LAST_NOTHING && report->format == FORMAT_HTML) {
        open_page(report);
    }
    if (block != LAST_ITEM) {
        close_lists(report, 0);
    }
    if ((block == LAST_LINES) != (report->last == LAST_LINES)) {
        text_add(&report->document.buffer, block == LAST_LINES ? "<pre tabindex=\"0\">" : "</pre>\n");
    }
    report->last = block;
}

static void put_element(struct text *out, const char *opening, const char *words, const char *closing)
{
    text_add(out, opening);
    text_add_markup(out, words);
    text_add(out, closing);
}

static void write_item(struct report *report, const struct prose *prose)
{
    begin_block(report, LAST_ITEM);
    close_lists(report, prose->level + 1);
    bool deeper = report->open_lists <= prose->level;
    report->open_lists += deeper;
    put_element(&report->document.buffer, deeper ? "<ul><li>" : "</li>\n<li>", prose->words, "");
}

static void write_prose(struct report *report, const struct prose *prose)
{
    static const char *const openings[] = {
        [PROSE_PARAGRAPH] = "<p>",
        [PROSE_ANSWER] = "<p class=\"answer\">",
        [PROSE_WARNING] = "<p class=\"warning\">",
        [PROSE_ERROR] = "<p class=\"error\">",
    };
    struct text *out = &report->document.buffer;
    if (prose->kind == PROSE_ITEM) {
        write_item(report, prose);
        return;
    }
    begin_block(report, LAST_OTHER);
    if (prose->kind == PROSE_HEADING) {
        text_format(out, "<h%d>", prose->level);
        text_add_markup(out, prose->words);
        text_format(out, "</h%d>\n", prose->level);
        return;
    }
    text_add(out, openings[prose->kind]);
    if (*prose->lead) {
        put_element(out, "<strong>", prose->lead, "</strong> ");
    }
    put_element(out, "", prose->words, "</p>\n");
}

static void write_code(struct report *report, const char *language, const char *lines)
{
    begin_block(report, LAST_OTHER);
    put_element(&report->document.buffer, "<pre tabindex=\"0\"><code class=\"", language, "\">");
    put_element(&report->document.buffer, "", lines, "</code></pre>\n");
}

static void write_lines(struct report *report, const char *lines, size_t size)
{
    begin_block(report, LAST_LINES);
    text_cut(&report->words, 0);
    text_add_bytes(&report->words, lines, size);
    text_add_markup(&report->document.buffer, text_string(&report->words));
}

static void end_section(struct report *report)
{
    begin_block(report, LAST_OTHER);
    text_add(&report->document.buffer, report->in_section ? "</section>\n" : "");
}

static void begin_section(struct report *report, const char *name)
{
    end_section(report);
    put_element(&report->document.buffer, "<section data-part=\"", name, "\">\n");
    report->in_section = true;
}

static void write_page_break(struct report *report)
{
    begin_block(report, LAST_OTHER);
    text_add(&report->document.buffer, "<hr class=\"page-break\">\n");
}

static void put_cell(struct report *report, const struct cell *cell, bool is_header)
{
    struct text *out = &report->document.buffer;
    text_add(out, is_header ? "<th" : "<td");
    text_add_bytes(out, text_string(&report->table.attributes) + cell->attributes.begin,
                   cell->attributes.end - cell->attributes.begin);
    if (cell->tone != TONE_PLAIN) {
        text_format(out, " class=\"%s%s\"", tone_name(cell->tone), cell->is_number ? " number" : "");
    } else if (cell->is_number) {
        text_add(out, " class=\"number\"");
    }
    put_element(out, ">", report->table.bytes.bytes + cell->begin, is_header ? "</th>" : "</td>");
}

static void write_row(struct report *report)
{
    struct text *out = &report->document.buffer;
    const struct table *table = &report->table;
    if (table->rows == 0) {
        begin_block(report, LAST_OTHER);
        text_format(out, "<div class=\"table\" tabindex=\"0\"><table%s>\n",
                    table->style & TABLE_GRID ? " class=\"grid\"" : "");
        if (table->caption.size > 0) {
            put_element(out, "<caption>", table->caption.bytes, "</caption>\n");
        }
        text_add(out, "<thead>");
    }
    text_add(out, "<tr>");
    for (size_t i = 0; i < table->cells.count; i++) {
        put_cell(report, &table->cells.items[i],
                 table->rows == 0 || (i == 0 && table->style & TABLE_ROW_HEADERS));
    }
    text_add(out, table->rows == 0 ? "</tr></thead>\n<tbody>\n" : "</tr>\n");
}

static void end_table(struct report *report)
{
    text_add(&report->document.buffer, "</tbody></table></div>\n");
}

static void write_picture(struct report *report, const char *caption, jocus_bytes svg)
{
    /* Graphviz begins with an XML prolog, which has no place in HTML. */
    while (svg.size > 4 && memcmp(svg.data, "<svg", 4) != 0) {
        svg.data++;
        svg.size--;
    }
    begin_block(report, LAST_OTHER);
    text_add(&report->document.buffer, "<figure tabindex=\"0\">\n");
    stream_send(report, &report->document, svg.data, svg.size);
    if (*caption) {
        put_element(&report->document.buffer, "<figcaption>", caption, "</figcaption>");
    }
    text_add(&report->document.buffer, "</figure>\n");
}

static void end_page(struct report *report)
{
    if (report->last != LAST_NOTHING) {
        end_section(report);
        text_add(&report->document.buffer,
                 report->format == FORMAT_HTML ? "</main>\n</body>\n</html>\n" : "");
    }
}

const struct renderer HTML_RENDERER = {
    .parts = REPORT_PROSE | REPORT_TABLES | REPORT_PICTURES,
    .prose = write_prose,
    .code = write_code,
    .lines = write_lines,
    .section = begin_section,
    .page_break = write_page_break,
    .row = write_row,
    .table_end = end_table,
    .picture = write_picture,
    .end = end_page,
};
