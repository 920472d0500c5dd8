/* Turns the cycles that a search finds into lines, ready for the report, on the thread that found them. */
#ifndef JOCUS_JUGGLE_SEARCH_PRINTER_H
#define JOCUS_JUGGLE_SEARCH_PRINTER_H

#include "juggle/search/judge.h"

/* Every line ends in a line break. No pattern holds a character that JSON would have to escape. */
enum line_style {
    LINES_NONE,   /* they are only counted */
    LINES_TEXT,   /* 4 450 2 */
    LINES_JSON,   /* "450", */
    LINES_FIELDS, /* the way in, the pattern, the way out, and perhaps a remark, with tabs between */
};

/* An array that knows its job, since several threads may add to it in turn. */
struct lines {
    char *items;
    size_t count, capacity;
    struct job *job;
};

/* For one thread. It must not move, and must be ended before its job. */
struct printer {
    struct job *job;
    enum line_style style;
    bool takes_all; /* set it if every cycle is sure to give exactly one line */
    struct spelling spelling;
    struct judge judge;
    uint32_t *rotated;
    struct ways *ways;  /* by state, found when first needed */
    struct text joints; /* what they point into */
    ARRAY(char) opening;
};

/* What the lines that begin with the same steps have in common. Both parts may be given to copy_short. */
struct frame {
    jocus_bytes before, after;
};

/* Whether lines have a remark: the inverse, or how two jugglers share a four-handed pattern. */
static inline bool request_has_remarks(const struct pattern_request *request)
{
    return request->inverse || request->four_handed;
}

/* End it even if this fails. */
bool printer_begin(struct job *job, struct printer *printer, const struct space *space, size_t steps,
                   enum line_style style);
void printer_end(struct printer *printer);

/* Whether the cycle, started `first` steps later, is one of the lines that the request asks for. */
bool printer_shows(const struct printer *printer, const uint32_t *cycle, size_t first);

/* For one juggler's lines without remarks. The frame is borrowed until the printer is next used. */
bool printer_frame(struct printer *printer, const uint32_t *head, size_t steps, struct frame *frame);

/* Appends a cycle's line, started `first` steps later. Failure shows in the job of either. */
void printer_print(struct printer *printer, const uint32_t *cycle, size_t first, struct lines *lines);

/* Judges a cycle as judge_admits does, appends all its lines, and returns their number. */
size_t printer_take(struct printer *printer, const uint32_t *cycle, struct lines *lines);

#endif
