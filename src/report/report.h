/*
 * A report is a command's result, told twice: as a document for people, and as JSON (report/data.h).
 *
 * Both stream to the host as they are written, so a result of any size takes constant memory. Write both
 * without asking: whichever is not wanted costs almost nothing. Ask report_wants only to skip real work.
 * No call fails visibly. A closed pipe or exhausted memory lands in the job, for job_poll to notice. After an
 * error the report still takes writing, and whatever is left open is closed, so a partial result can be told.
 * Every string is plain text, escaped by the renderer. A report belongs to one thread at a time.
 *
 *     text, md, html   everything (pictures: html only)
 *     fragment         html without the page around it
 *     csv              the first table
 *     xlsx             every table, a sheet each
 *     svg, dot         the first picture (the program turns svg into png and pdf)
 */
#ifndef JOCUS_REPORT_REPORT_H
#define JOCUS_REPORT_REPORT_H

#include "core/text.h"

enum format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_MARKDOWN,
    FORMAT_HTML,
    FORMAT_FRAGMENT,
    FORMAT_CSV,
    FORMAT_XLSX,
    FORMAT_SVG,
    FORMAT_DOT
};

enum report_part { REPORT_PROSE = 1, REPORT_TABLES = 2, REPORT_PICTURES = 4, REPORT_DATA = 8 };

/* A colour with a meaning. It is never the only signal: say the same in the words. */
enum tone { TONE_PLAIN, TONE_WIN, TONE_LOSS, TONE_DRAW, TONE_MUTED, TONE_MARK, TONE_WRONG };

struct report;

/* Owned by the job; writes to the job's host. `title` names an HTML page. */
struct report *report_begin(struct job *job, enum format format, const char *title);
/* Text is wrapped to `width` columns (0: never), and with `color` it uses a terminal's colours. */
void report_fit_terminal(struct report *report, size_t width, bool color);
/* Closes what is open, tells the job's error if it has one, and flushes. */
void report_end(struct report *report);

struct job *report_job(const struct report *report);
enum format report_format(const struct report *report);
/* Whether any of these parts (enum report_part, or-ed) would still reach the reader. */
bool report_wants(const struct report *report, unsigned parts);
/* Sends what is buffered, before a long wait. */
void report_flush(struct report *report);

/* Prose. */

/* Levels 1 to 3. */
void report_heading(struct report *report, int level, const struct message *words);
void report_paragraph(struct report *report, const struct message *words);
/* A paragraph with a bold opening, such as "В1." or "Period:". */
void report_led(struct report *report, const struct message *lead, const struct message *words);
/* What the reader came for, set off from the rest. */
void report_answer(struct report *report, const struct message *words);
/* An item of a list; items in a row make one list. `depth` counts from 0. */
void report_item(struct report *report, int depth, const struct message *words);
/* Preformatted lines. `language` ("python", "rules") may be NULL. */
void report_code(struct report *report, const char *language, const char *lines);
/* Goes to the host's `message`, into an HTML or Markdown document, and to "warnings" in the JSON. */
void report_warning(struct report *report, const struct message *words);
/* In HTML, what follows, up to the next call, is a <section data-part="name">, by which the page finds it. */
void report_section(struct report *report, const char *name);
/* What follows is printed on a new page. */
void report_page_break(struct report *report);
/* More preformatted lines, each ending in a line break, for listings of any length. Unescaped in text. */
void report_lines(struct report *report, const char *lines, size_t size);

/* Tables. The first row is the header. Text aligns columns by the first thousand rows. */

enum table_style {
    TABLE_PLAIN = 0,
    TABLE_ROW_HEADERS = 1, /* the first column is a header too */
    TABLE_GRID = 2         /* small square cells, centred */
};

/* `caption` may be NULL. `style` is enum table_style, or-ed. */
void table_begin(struct report *report, const struct message *caption, unsigned style);
void table_say(struct report *report, const struct message *words);
void table_cell(struct report *report, const char *string);
void table_number(struct report *report, int64_t number);
/* Colours the next cell. */
void table_tone(struct report *report, enum tone tone);
/* In HTML, gives the next cell the attribute data-NAME, by which the page finds it. */
void table_attribute(struct report *report, const char *name, const char *value);
void table_end_row(struct report *report);
void table_end(struct report *report);

/* Pictures. `caption` may be NULL. */

/* A whole <svg> element, as report/svg.h makes. */
void report_svg(struct report *report, const struct message *caption, const struct text *svg);
/* A Graphviz graph, as graph/picture.h makes. The host lays it out, unless the format is dot. */
void report_dot(struct report *report, const struct message *caption, const struct text *dot);

#endif
