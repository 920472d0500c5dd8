/* GitHub's Markdown. Whatever could be markup is escaped, so the text reads as it was written. */
#include "report/renderer.h"

#include <string.h>

static void put_escaped(struct text *out, const char *words, bool starts_line)
{
    size_t digits = strspn(words, "0123456789");
    for (const char *at = words; *at; at++) {
        bool opens_list =
            starts_line && ((at == words && strchr("-+=", *at)) ||
                            (digits > 0 && at == words + digits && strchr(".)", *at) && at[1] == ' '));
        bool opens_tag = *at == '<' && at[1] != ' ' && at[1] != '=';
        bool opens_block = at == words && (*at == '#' || *at == '>');
        if (*at == '\n') {
            text_add(out, "<br>");
            continue;
        }
        if (opens_list || opens_tag || opens_block || strchr("\\`*_[]|~&$", *at)) {
            text_add_char(out, '\\');
        }
        text_add_char(out, (char)((unsigned char)*at < ' ' ? ' ' : *at));
    }
}

static void write_prose(struct report *report, const struct prose *prose)
{
    struct text *out = &report->document.buffer;
    space_block(report, prose->kind == PROSE_ITEM ? LAST_ITEM : LAST_OTHER);
    if (prose->kind == PROSE_HEADING) {
        text_add_repeated(out, "#", (size_t)prose->level);
        text_add_char(out, ' ');
    } else if (prose->kind == PROSE_ITEM) {
        text_add_repeated(out, "  ", (size_t)prose->level);
        text_add(out, "- ");
    } else if (prose->kind == PROSE_WARNING || prose->kind == PROSE_ERROR) {
        text_add(out, "> ");
    }
    if (*prose->lead) {
        text_add(out, "**");
        put_escaped(out, prose->lead, false);
        text_add(out, "** ");
    }
    const char *bold = prose->kind == PROSE_ANSWER ? "**" : "";
    text_add(out, bold);
    put_escaped(out, prose->words, !*bold && !*prose->lead && prose->kind != PROSE_HEADING);
    text_format(out, "%s\n", bold);
}

/* A fence is longer than any run of backticks inside it. */
static void write_code(struct report *report, const char *language, const char *lines)
{
    struct text *out = &report->document.buffer;
    size_t fence = 3;
    for (const char *run = strchr(lines, '`'); run; run = strchr(run + strspn(run, "`"), '`')) {
        fence = strspn(run, "`") >= fence ? strspn(run, "`") + 1 : fence;
    }
    size_t size = strlen(lines);
    space_block(report, LAST_OTHER);
    text_add_repeated(out, "`", fence);
    text_format(out, "%s\n%s%s", language, lines, size > 0 && lines[size - 1] == '\n' ? "" : "\n");
    text_add_repeated(out, "`", fence);
    text_add_char(out, '\n');
}

/* An indented block, which needs no closing and cannot be broken out of. */
static void write_lines(struct report *report, const char *lines, size_t size)
{
    if (report->last == LAST_ITEM) {
        text_add(&report->document.buffer, "\n<!-- -->\n");
    }
    space_block(report, LAST_LINES);
    while (size > 0) {
        const char *end = memchr(lines, '\n', size);
        size_t line = end ? (size_t)(end - lines) + 1 : size;
        text_add(&report->document.buffer, "    ");
        text_add_bytes(&report->document.buffer, lines, line);
        lines += line;
        size -= line;
    }
}

static void write_page_break(struct report *report)
{
    space_block(report, LAST_OTHER);
    text_add(&report->document.buffer, "---\n");
}

static void write_row(struct report *report)
{
    struct text *out = &report->document.buffer;
    const struct table *table = &report->table;
    if (table->rows == 0) {
        if (table->caption.size > 0) {
            write_prose(report, &(struct prose){PROSE_PARAGRAPH, 0, "", table->caption.bytes});
        }
        space_block(report, LAST_OTHER);
    }
    for (size_t i = 0; i < table->cells.count; i++) {
        const char *cell = table->bytes.bytes + table->cells.items[i].begin;
        text_add(out, "| ");
        for (; table->rows > 0 && *cell == ' '; cell++) {
            text_add(out, "\u00a0");
        }
        put_escaped(out, cell, false);
        text_add_char(out, ' ');
    }
    text_add(out, "|\n");
    if (table->rows == 0) {
        text_add_repeated(out, "|---", table->cells.count);
        text_add(out, "|\n");
    }
}

const struct renderer MARKDOWN_RENDERER = {
    .parts = REPORT_PROSE | REPORT_TABLES,
    .prose = write_prose,
    .code = write_code,
    .lines = write_lines,
    .page_break = write_page_break,
    .row = write_row,
};
