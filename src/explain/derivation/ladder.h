/*
 * The classes W1, L1, W2, L2... of starts with one unknown, each derived from the last.
 *
 * The members of a class are the solver's. The derivation is worked out apart, move by move, and is shown
 * only if it comes to the same set; an inequality is shown only if it picks out exactly the set that it
 * stands for.
 */
#ifndef JOCUS_EXPLAIN_DERIVATION_LADDER_H
#define JOCUS_EXPLAIN_DERIVATION_LADDER_H

#include "explain/reasons.h"

struct rung {
    enum operation claim; /* OP_WIN_CLASS, OP_LOSS_CLASS, or OP_SECOND_MAY for the unlucky move */
    int64_t moves;
    run_array candidates; /* the starts that no earlier class holds */
    run_array members;
    ARRAY(const char *) steps; /* a sentence for each move; none where they would not be neat */
};

/* Owned by the job. */
struct ladder {
    struct starts line; /* with an upper end, if `searched` */
    bool searched;      /* nothing is known beyond that end */
    const char *unknown;
    run_array starts;
    ARRAY(struct rung) rungs;
};

/* Finds the classes that `reach` needs, up to a depth that a reader can follow. */
bool ladder_find(struct tutor *tutor, const struct starts *starts, struct reach reach, struct ladder *ladder);

/* Tells the classes in turn. The JSON gets "classes": [{class, ranges, steps}]. */
bool ladder_report(struct tutor *tutor, const struct ladder *ladder);

/* "W1", "W1 or W2", "W1–W3": where every move must lead for class Lk. Owned by the job. */
const char *wins_up_to_words(struct job *job, int64_t moves);

#endif
