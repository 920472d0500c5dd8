/*
 * Positions are counted outwards from the end of the game: index 0 is the nearest finished one. Far enough
 * out, every move is allowed and none ends the game, so an outcome depends only on the `reach` outcomes
 * before it. Once such a window of outcomes comes round again, all that follows it must do so too.
 */
#ifndef JOCUS_EXPLAIN_DERIVATION_REPETITION_H
#define JOCUS_EXPLAIN_DERIVATION_REPETITION_H

#include "explain/line.h"
#include "explain/tutor.h"

enum { PERIOD_MOST_POSITIONS = 4096 };

struct period {
    int64_t steps[LINE_MOST_BRANCHES]; /* how many places each move goes towards the end */
    size_t step_count;
    int64_t reach;   /* the longest step */
    int64_t outward; /* 1 if the moves shrink the number, -1 if they grow it */
    int64_t origin;  /* the position of index 0 */
    int64_t uniform; /* from this index on, every move is allowed and the game is not over */
    bool lost[PERIOD_MOST_POSITIONS];
    int64_t window, length; /* the windows at `window` and at `window + length` are equal */
    int64_t first;          /* the least index from which the outcomes repeat */
};

static inline int64_t period_position(const struct period *period, int64_t index)
{
    return period->origin + period->outward * index;
}

/* Owned by the job. NULL if the game is not of this kind, if no window repeats in time, or on failure. */
const struct period *period_find(struct tutor *tutor);

#endif
