/* libcsv does the parsing. It is fed a line at a time, which is how each row learns its place. */
#include "core/rows.h"

#include "core/array.h"
#include "core/text.h"

#include <csv.h>
#include <string.h>
#include <utf8proc.h>

enum { SAMPLE_ROWS = 50, WIDEST_SAMPLE = 64, ROWS_A_POLL = 8192 };

struct reader {
    struct job *job;
    row_visitor visit;
    void *context;
    struct text bytes; /* the row's cells, each with its NUL */
    size_t count, filled;
    ARRAY(const char *) cells;
    struct span span;
    size_t rows;
    size_t ended; /* rows, the empty ones too */
    char last_end;
    bool stopped;
};

static void take_cell(void *cell, size_t size, void *context)
{
    struct reader *reader = context;
    const char *begin = cell;
    for (; size > 0 && (*begin == ' ' || *begin == '\t'); size--) {
        begin++;
    }
    while (size > 0 && (begin[size - 1] == ' ' || begin[size - 1] == '\t')) {
        size--;
    }
    text_add_bytes(&reader->bytes, begin, size);
    text_add_char(&reader->bytes, '\0');
    reader->count++;
    reader->filled = size > 0 ? reader->count : reader->filled;
}

static bool visit_row(struct reader *reader)
{
    if (!job_ok(reader->job) || !array_reserve(reader->job, &reader->cells, reader->filled)) {
        return false;
    }
    const char *cell = reader->bytes.bytes;
    for (size_t i = 0; i < reader->filled; i++) {
        reader->cells.items[i] = cell;
        cell += strlen(cell) + 1;
    }
    struct row row = {reader->cells.items, reader->filled, reader->ended, reader->span};
    return reader->visit(reader->job, reader->context, &row) &&
           (++reader->rows % ROWS_A_POLL != 0 || job_poll(reader->job));
}

static void take_row(int terminator, void *context)
{
    struct reader *reader = context;
    reader->ended += reader->count > 0 || terminator != '\n' || reader->last_end != '\r';
    reader->last_end = (char)terminator;
    if (reader->filled > 0 && !reader->stopped) {
        reader->stopped = !visit_row(reader);
    }
    text_cut(&reader->bytes, 0);
    reader->count = reader->filled = 0;
    reader->span.begin = SIZE_MAX;
}

/* False if the text ends inside quotes. */
static bool parse(struct reader *reader, const struct source *source, size_t at, char separator)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_blk_size(&parser, 1 << 16);
    reader->span.begin = SIZE_MAX;
    while (at < source->size && !reader->stopped) {
        size_t line = strcspn(source->bytes + at, "\r\n");
        size_t size = line + strspn(source->bytes + at + line, "\r\n");
        size += size == 0; /* a NUL */
        if (line > 0 && reader->span.begin == SIZE_MAX) {
            reader->span.begin = at;
        }
        reader->span.end = at + line;
        if (csv_parse(&parser, source->bytes + at, size, take_cell, take_row, reader) != size) {
            reader->stopped =
                !job_fail(reader->job, JOCUS_LIMIT,
                          SAY("A cell is too large to hold.", "Ячейка не помещается в памяти."));
        }
        at += size;
    }
    /* Strict only now: a stray quotation mark inside a cell is just text. */
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    bool closed = reader->stopped || csv_fini(&parser, take_cell, take_row, reader) == 0;
    csv_free(&parser);
    return closed;
}

struct sample {
    size_t rows;
    size_t titles; /* rows before the first that has two cells */
    size_t of_width[WIDEST_SAMPLE + 1];
    size_t best;
};

static bool sample_row(struct job *job, void *context, const struct row *row)
{
    (void)job;
    struct sample *sample = context;
    size_t width = row->count < WIDEST_SAMPLE ? row->count : WIDEST_SAMPLE;
    if (width > 1 && ++sample->of_width[width] > sample->best) {
        sample->best = sample->of_width[width];
    }
    sample->titles += sample->best == 0;
    return ++sample->rows < SAMPLE_ROWS;
}

/* A tie goes to the rarer character: commas turn up inside cells by chance, and tabs do not. */
static char choose_separator(struct job *job, const struct source *source)
{
    static const char SEPARATORS[] = "\t;,";
    struct sample samples[sizeof SEPARATORS - 1] = {0};
    size_t titles = SAMPLE_ROWS;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        struct job trial;
        job_begin_child(&trial, job);
        struct reader reader = {&trial, sample_row, &samples[i], .bytes = text_new(&trial)};
        if (!parse(&reader, source, 0, SEPARATORS[i])) {
            samples[i].rows++; /* the one whose quotation mark was never closed */
        }
        job_join(job, &trial);
        titles = samples[i].titles < titles ? samples[i].titles : titles;
    }
    char chosen = ';';
    size_t best = 0;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        /* A share, not a count: a wrong separator ignores the quotes, and makes rows of a cell's lines. */
        size_t share = samples[i].best ? samples[i].best * SAMPLE_ROWS / (samples[i].rows - titles) : 0;
        if (share > best) {
            best = share;
            chosen = SEPARATORS[i];
        }
    }
    return chosen;
}

bool rows_read(struct job *job, const struct source *source, row_visitor visit, void *context)
{
    static const size_t hint_size = sizeof "sep=;" - 1;
    bool hinted = strcspn(source->bytes, "\r\n") == hint_size && strncmp(source->bytes, "sep=", 4) == 0;
    char separator = (char)(hinted ? source->bytes[4] : choose_separator(job, source));
    struct reader reader = {job, visit, context, .bytes = text_new(job), .stopped = !job_ok(job)};
    size_t start = hinted ? hint_size + strspn(source->bytes + hint_size, "\r\n") : 0;
    if (!parse(&reader, source, start, separator)) {
        return job_fail_at(
            job, JOCUS_BAD_INPUT, source, reader.span,
            SAY("A quotation mark in this row is never closed.", "Кавычка в этой строке так и не закрыта."));
    }
    text_free(&reader.bytes);
    job_free(job, reader.cells.items);
    return !reader.stopped;
}

static bool equal_in_lower_case(const char *cell, const char *name)
{
    while (*cell && *name) {
        utf8proc_int32_t typed = 0;
        utf8proc_int32_t wanted = 0;
        cell += utf8proc_iterate((const utf8proc_uint8_t *)cell, -1, &typed);
        name += utf8proc_iterate((const utf8proc_uint8_t *)name, -1, &wanted);
        if (typed < 0 || utf8proc_tolower(typed) != wanted) {
            return false;
        }
    }
    return !*cell && !*name;
}

bool cell_is_named(const char *cell, const char *const *names)
{
    while (*names && !equal_in_lower_case(cell, *names)) {
        names++;
    }
    return *names != NULL;
}
