/* The life of a report, and its prose and pictures on their way to the renderer. */
#include "core/unicode.h"
#include "report/renderer.h"

#include <string.h>

enum { DRAIN_BYTES = 1 << 16 };

static void write_picture(struct report *report, const char *caption, jocus_bytes picture)
{
    (void)caption;
    stream_send(report, &report->document, picture.data, picture.size);
}

static const struct renderer PICTURE_RENDERER = {REPORT_PICTURES, true, .picture = write_picture};
static const struct renderer NO_RENDERER = {0};

static const struct renderer *const RENDERERS[] = {
    [FORMAT_TEXT] = &TEXT_RENDERER,         [FORMAT_JSON] = &NO_RENDERER,
    [FORMAT_MARKDOWN] = &MARKDOWN_RENDERER, [FORMAT_HTML] = &HTML_RENDERER,
    [FORMAT_FRAGMENT] = &HTML_RENDERER,     [FORMAT_CSV] = &CSV_RENDERER,
    [FORMAT_XLSX] = &SHEET_RENDERER,        [FORMAT_SVG] = &PICTURE_RENDERER,
    [FORMAT_DOT] = &PICTURE_RENDERER,
};

struct report *report_begin(struct job *job, enum format format, const char *title)
{
    struct report *report = job_alloc(job, 1, sizeof *report);
    if (!report) {
        return NULL;
    }
    const jocus_host *host = job->budget->host;
    struct text empty = text_new(job);
    *report = (struct report){
        .job = job,
        .format = format,
        .renderer = RENDERERS[format],
        .wanted = RENDERERS[format]->parts,
        .title = title,
        .document = {empty, host->write},
        .lead = empty,
        .words = empty,
        .table = {.caption = empty, .attributes = empty, .bytes = empty, .held_bytes = empty},
        .json = {empty, format == FORMAT_JSON ? host->write : host->write_json},
    };
    if (report->json.write) {
        /* Taken now, so that exhausted memory can still be told as valid JSON. */
        if (!array_grow(job, &report->json.buffer.bytes, &report->json.buffer.capacity, 0, JSON_ROOM, 1)) {
            return NULL;
        }
        report->wanted |= REPORT_DATA;
        text_add_char(&report->json.buffer, '{');
    }
    return report;
}

void report_fit_terminal(struct report *report, size_t width, bool color)
{
    report->width = width;
    report->color = color;
}

struct job *report_job(const struct report *report)
{
    return report->job;
}

enum format report_format(const struct report *report)
{
    return report->format;
}

bool report_wants(const struct report *report, unsigned parts)
{
    return (report->wanted & parts) != 0;
}

void report_serve(struct report *report, enum report_part part)
{
    report->served = true;
    if (report->renderer->only_first) {
        report->wanted &= ~(unsigned)part;
    }
}

static void send(struct report *report, struct stream *stream, const char *bytes, size_t size)
{
    if (size > 0 && stream->write &&
        !stream->write(report->job->budget->host->context, (jocus_bytes){bytes, size})) {
        stream->write = NULL;
        report->job->budget->cancelled = true;
        job_poll(report->job);
    }
}

void stream_send(struct report *report, struct stream *stream, const char *bytes, size_t size)
{
    send(report, stream, stream->buffer.bytes, stream->buffer.size);
    text_cut(&stream->buffer, 0);
    send(report, stream, bytes, size);
}

void stream_drain(struct report *report, struct stream *stream)
{
    if (stream->buffer.size >= DRAIN_BYTES) {
        stream_send(report, stream, NULL, 0);
    }
}

void report_flush(struct report *report)
{
    stream_send(report, &report->document, NULL, 0);
    stream_send(report, &report->json, NULL, 0);
}

void space_block(struct report *report, enum last_block block)
{
    if (report->last != LAST_NOTHING && (report->last != block || block == LAST_OTHER)) {
        text_add_char(&report->document.buffer, '\n');
    }
    report->last = block;
}

static const char *respell(struct text *text, const struct message *message)
{
    text_cut(text, 0);
    if (message) {
        text_say(text, message);
    }
    return text_string(text);
}

static void write_prose(struct report *report, enum prose_kind kind, int level, const struct message *lead,
                        const struct message *words)
{
    if (report->renderer->prose) {
        struct prose prose = {kind, level, respell(&report->lead, lead), respell(&report->words, words)};
        report->renderer->prose(report, &prose);
        stream_drain(report, &report->document);
    }
}

void report_heading(struct report *report, int level, const struct message *words)
{
    write_prose(report, PROSE_HEADING, level, NULL, words);
}

void report_paragraph(struct report *report, const struct message *words)
{
    write_prose(report, PROSE_PARAGRAPH, 0, NULL, words);
}

void report_led(struct report *report, const struct message *lead, const struct message *words)
{
    write_prose(report, PROSE_PARAGRAPH, 0, lead, words);
}

void report_answer(struct report *report, const struct message *words)
{
    write_prose(report, PROSE_ANSWER, 0, NULL, words);
}

void report_item(struct report *report, int depth, const struct message *words)
{
    write_prose(report, PROSE_ITEM, depth, NULL, words);
}

static void tell_host(struct report *report, const char *words)
{
    const jocus_host *host = report->job->budget->host;
    if (host->message) {
        stream_send(report, &report->document, NULL, 0);
        host->message(host->context, words);
    }
}

void report_warning(struct report *report, const struct message *words)
{
    const struct message *lead = SAY("Warning:", "Внимание:");
    if (report_wants(report, REPORT_DATA)) {
        (void)array_push(report->job, &report->warnings, job_say(report->job, words));
    }
    if (report->format != FORMAT_TEXT && !report->table.open) {
        write_prose(report, PROSE_WARNING, 0, lead, words);
    }
    tell_host(report, respell(&report->words, SAY("{0} {1}", "{0} {1}", NESTED(lead), NESTED(words))));
}

void report_code(struct report *report, const char *language, const char *lines)
{
    if (report->renderer->code) {
        report->renderer->code(report, language ? language : "", lines);
        stream_drain(report, &report->document);
    }
}

void report_lines(struct report *report, const char *lines, size_t size)
{
    if (report->renderer->lines && size > 0) {
        report->renderer->lines(report, lines, size);
        stream_drain(report, &report->document);
    }
}

void report_section(struct report *report, const char *name)
{
    if (report->renderer->section) {
        report->renderer->section(report, name);
    }
}

void report_page_break(struct report *report)
{
    if (report->renderer->page_break) {
        report->renderer->page_break(report);
    }
}

static void show_picture(struct report *report, const struct message *caption, jocus_bytes picture)
{
    if (!report->job->budget->text_lost) {
        report->renderer->picture(report, respell(&report->words, caption), picture);
        report_serve(report, REPORT_PICTURES);
    }
}

void report_svg(struct report *report, const struct message *caption, const struct text *svg)
{
    if (report_wants(report, REPORT_PICTURES) && report->format != FORMAT_DOT) {
        show_picture(report, caption, (jocus_bytes){text_string(svg), svg->size});
    }
}

void report_dot(struct report *report, const struct message *caption, const struct text *dot)
{
    if (!report_wants(report, REPORT_PICTURES) || report->job->budget->text_lost) {
        return;
    }
    const jocus_host *host = report->job->budget->host;
    jocus_bytes picture = {text_string(dot), dot->size};
    jocus_bytes svg = {"", 0};
    if (report->format == FORMAT_DOT) {
        show_picture(report, caption, picture);
    } else if (host->layout && host->layout(host->context, picture, &svg)) {
        show_picture(report, caption, svg);
    } else if (job_poll(report->job)) {
        const struct message *failure =
            SAY("Graphviz could not draw the graph; --format dot gives its source. {0}",
                "Graphviz не смог нарисовать граф; его описание даёт --format dot. {0}",
                SLICE(svg.data, svg.size));
        if (report_wants(report, REPORT_PROSE)) {
            report_warning(report, failure);
        } else {
            job_fail(report->job, JOCUS_LIMIT, failure);
        }
    }
}

void error_spell(struct text *text, const struct error *error)
{
    if (error->origin == IN_OPTION) {
        text_format(text, "--%s: ", error->source_name);
    } else if (error->origin == IN_FILE && error->line > 0) {
        text_format(text, "%s%s", error->source_name, error->source_name[0] ? ", " : "");
        text_say(text, SAY("line {0}, column {1}: ", "строка {0}, столбец {1}: ", NUMBER(error->line),
                           NUMBER(error->column)));
    }
    text_add(text, error->words);
    if (error->line > 0 && error->excerpt[0]) {
        size_t marked =
            unicode_width(error->excerpt + error->marked.begin, error->marked.end - error->marked.begin);
        text_format(text, "\n    %s\n    ", error->excerpt);
        text_add_repeated(text, " ", unicode_width(error->excerpt, error->marked.begin));
        text_add_repeated(text, "^", marked > 0 ? marked : 1);
    }
}

static void require_content(struct report *report)
{
    unsigned parts = report->renderer->parts;
    if (report->served || (parts != REPORT_TABLES && parts != REPORT_PICTURES)) {
        return;
    }
    job_fail(
        report->job, JOCUS_BAD_INPUT,
        parts == REPORT_TABLES
            ? SAY("This format holds a table, and this result has none. See the command's --help.",
                  "В этом формате сохраняют таблицы, а здесь таблицы нет. См. --help этой команды.")
            : SAY("This result has no picture in this format. For a document, take HTML: a browser prints it to PDF.",
                  "У этого результата нет рисунка в таком формате. Документ сохраните в HTML: браузер напечатает его в PDF."));
}

void report_end(struct report *report)
{
    table_end(report);
    require_content(report);
    const struct error *error = &report->job->error;
    bool failed = !job_ok(report->job);
    /* A document that was cut short says so itself, since it may be read far from the terminal. */
    if (failed && report->format != FORMAT_TEXT && report->last != LAST_NOTHING) {
        write_prose(report, PROSE_ERROR, 0, NULL, VERBATIM(error->words));
    }
    if (report->renderer->end) {
        report->renderer->end(report);
    }
    data_finish(report);
    report_flush(report);
    if (!job_ok(report->job) && error->status != JOCUS_INTERRUPTED) {
        text_cut(&report->words, 0);
        error_spell(&report->words, error);
        tell_host(report, report->job->budget->text_lost ? error->words : text_string(&report->words));
    }
}
