/*
 * Positions are counted outwards from the end of the game: index 0 is the nearest finished one. Far enough
 * out, no move ends the game, and which are allowed depends only on the memory and on a remainder. So the
 * outcomes at an index follow from the `reach` before them, and once such a window comes round again at the
 * same remainder, all that follows it must do so too.
 */
#ifndef JOCUS_EXPLAIN_DERIVATION_REPETITION_H
#define JOCUS_EXPLAIN_DERIVATION_REPETITION_H

#include "explain/line.h"
#include "explain/tutor.h"

enum { PERIOD_MOST_POSITIONS = 4096, PERIOD_MOST_MEMORIES = 8 };

/* The positions that share their memory. The first number is the one in play. */
struct track {
    struct starts line;
    branch_array branches;
};

struct period {
    struct track tracks[PERIOD_MOST_MEMORIES]; /* the first is that of the starts */
    size_t track_count;
    int64_t steps[LINE_MOST_BRANCHES]; /* how many places each move of the first track goes towards the end */
    size_t step_count;
    int64_t reach;                       /* the longest step */
    int64_t cycle;                       /* the moves look at the remainder on division by this */
    int64_t outward;                     /* 1 if the moves shrink the number, -1 if they grow it */
    int64_t origin;                      /* the position of index 0 */
    int64_t uniform;                     /* "far enough out" begins at this index */
    uint8_t lost[PERIOD_MOST_POSITIONS]; /* a bit for each track */
    int64_t window, length;              /* the windows at `window` and at `window + length` are equal */
    int64_t first;                       /* the least index from which the outcomes repeat */
};

static inline int64_t period_position(const struct period *period, int64_t index)
{
    return period->origin + period->outward * index;
}

/* Whether every move is allowed everywhere far enough out. */
static inline bool period_is_plain(const struct period *period)
{
    return period->track_count == 1 && period->cycle == 1;
}

/*
 * All but the first number of `starts` give the memory. Owned by the job. NULL if the game is not of this
 * kind, if no window repeats in time, or on failure.
 */
const struct period *period_find(struct tutor *tutor, const struct starts *starts);

#endif
