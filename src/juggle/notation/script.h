/*
 * The steps of reading, private to this folder. The text is folded to one byte a character; a scanner turns
 * that into a script, which is each juggler's throws as written, with repeats written out; and arranging a
 * script decides the hands and the timing, which gives a pattern.
 */
#ifndef JOCUS_JUGGLE_NOTATION_SCRIPT_H
#define JOCUS_JUGGLE_NOTATION_SCRIPT_H

#include "core/number.h"
#include "juggle/notation/marks.h"
#include "juggle/notation/read.h"

struct folded {
    const struct source *source;
    char *marks;       /* ASCII, with a NUL after it */
    uint32_t *offsets; /* of each mark in the source, and of the end */
};

enum cue_kind {
    CUE_TOSS,      /* by the hand whose turn it is */
    CUE_PAIR_TOSS, /* by `hand`, as half of a synchronous pair */
    CUE_HAND       /* R or L: this beat is the turn of `hand` */
};

enum { CUE_KEEPS = 0, CUE_PASSES_ON = UINT8_MAX };

struct cue {
    enum cue_kind kind;
    enum hand hand;
    uint32_t beat;
    uint32_t ticks;   /* the height as written */
    uint32_t mirrors; /* if not 0, `*` made this cue from the one so many before it */
    uint8_t catcher;  /* a juggler, from 1; or CUE_KEEPS, or CUE_PASSES_ON to the next */
    bool crosses, is_blank;
    struct span span;
};

typedef ARRAY(struct cue) cue_array;

struct script {
    const struct source *source;
    unsigned dialect;
    unsigned jugglers;
    uint32_t beats;
    cue_array parts[JUGGLE_MOST_JUGGLERS];
    bool has_delays, has_modifiers;
    uint32_t delays[JUGGLE_MOST_JUGGLERS]; /* in ticks, whole beats included */
};

bool script_scan(struct job *job, const struct folded *text, unsigned dialect, struct script *script);
/* Changes the script as it goes. `sharers` is pattern_read's `jugglers`. */
bool script_arrange(struct job *job, struct script *script, unsigned sharers, struct pattern *pattern);

static inline bool refuse_height(struct job *job, const struct source *source, struct span span)
{
    return job_fail_at(job, JOCUS_LIMIT, source, span,
                       SAY("The highest throw allowed is {0}.", "Самый высокий допустимый бросок — {0}.",
                           NUMBER(JUGGLE_MOST_HEIGHT)));
}

#endif
