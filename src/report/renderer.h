/* The inside of a report, and what a format must do to render one. Private to this folder. */
#ifndef JOCUS_REPORT_RENDERER_H
#define JOCUS_REPORT_RENDERER_H

#include "core/array.h"
#include "report/report.h"

enum prose_kind { PROSE_HEADING, PROSE_PARAGRAPH, PROSE_ANSWER, PROSE_ITEM, PROSE_WARNING, PROSE_ERROR };

struct prose {
    enum prose_kind kind;
    int level;        /* of a heading or an item */
    const char *lead; /* may be empty */
    const char *words;
};

struct cell {
    size_t begin, size;     /* in the table's `bytes`, where a NUL follows */
    struct span attributes; /* in the table's `attributes` */
    enum tone tone;
    bool is_number, ends_row;
};

struct column {
    size_t width;
    size_t longest_word; /* measured only if the text is to be wrapped */
    bool has_numbers, has_words, wraps;
};

struct table {
    bool open;
    unsigned style;
    struct text caption;
    size_t rows; /* those finished so far, the header included */
    enum tone next_tone;
    struct text attributes; /* of the current row, as HTML */
    size_t next_attributes;
    struct text bytes; /* with `cells`, the current row */
    ARRAY(struct cell) cells;
    struct text held_bytes; /* with `held_cells`, rows that wait for their widths, in text */
    ARRAY(struct cell) held_cells;
    ARRAY(struct column) columns;
    bool wraps;              /* some cells go on over several lines, to fit a terminal */
    ARRAY(struct cell) line; /* one of those */
};

/* What was written last, which decides the spacing and what must be closed. */
enum last_block { LAST_NOTHING, LAST_ITEM, LAST_ANSWER, LAST_LINES, LAST_OTHER };

/* A buffer in front of one of the host's callbacks. */
struct stream {
    struct text buffer;
    bool (*write)(void *context, jocus_bytes piece);
};

struct report {
    struct job *job;
    enum format format;
    const struct renderer *renderer;
    unsigned wanted; /* enum report_part */
    bool served;     /* a format that shows only tables or pictures has been given one */
    const char *title;
    size_t width;
    bool color;

    struct stream document;
    enum last_block last;
    int open_lists;
    bool in_section;
    struct text lead, words;
    struct table table;
    size_t tables;

    struct stream json;
    int depth;
    uint64_t is_array, has_members; /* a bit a level */
    ARRAY(const char *) warnings;
};

/* A function may be NULL if the format has no use for it. Each appends to `document.buffer`. */
struct renderer {
    unsigned parts;
    bool only_first;
    void (*prose)(struct report *report, const struct prose *prose);
    void (*code)(struct report *report, const char *language, const char *lines);
    void (*lines)(struct report *report, const char *lines, size_t size);
    void (*section)(struct report *report, const char *name);
    void (*page_break)(struct report *report);
    void (*row)(struct report *report);
    void (*table_end)(struct report *report);
    void (*picture)(struct report *report, const char *caption, jocus_bytes svg);
    void (*end)(struct report *report);
};

extern const struct renderer TEXT_RENDERER, MARKDOWN_RENDERER, HTML_RENDERER, CSV_RENDERER, SHEET_RENDERER;

/* The JSON buffer never grows past this. */
enum { JSON_ROOM = 1 << 15 };

/* Sends the buffer once it has grown large. */
void stream_drain(struct report *report, struct stream *stream);
/* Sends the buffer, and then a large piece without copying it. */
void stream_send(struct report *report, struct stream *stream, const char *bytes, size_t size);
/* Begins a block a line below the last, unless it continues a run of items, answers or listed lines. */
void space_block(struct report *report, enum last_block block);
/* Notes that a table or a picture has been shown. */
void report_serve(struct report *report, enum report_part part);
/* Closes all that is open in the JSON, after adding the warnings and the error. */
void data_finish(struct report *report);
/* The error as a person reads it: the place, the cause, and the text with the place underlined. */
void error_spell(struct text *text, const struct error *error);

#endif
