/*
 * A corridor made ready to be walked: each door becomes a turn, with all that a step needs in one place.
 *
 * A prime takes a token for each state that it could visit twice, and a superprime also one for each shift
 * cycle that it enters by a link. No token may be taken twice.
 *
 * A count need not see every throw. So a turn absorbs the next where that is forced, and near the end of the
 * corridor a turn leads not to others but to a flat list of tails: the tokens of each way on from there.
 * Testing a tail takes a few loads and no branch, where walking it would take several that are mispredicted.
 */
#ifndef JOCUS_JUGGLE_SEARCH_TREE_TURNS_H
#define JOCUS_JUGGLE_SEARCH_TREE_TURNS_H

#include "juggle/search/tree/corridor.h"

enum { NO_TOKEN = 0, TAIL_TOKENS = 6 };

struct turn {
    uint32_t first; /* of the turns that follow, or of the tails */
    uint32_t count;
    uint32_t state_token, cycle_token;
    uint32_t edge;
    bool is_last; /* only tails follow */
};

struct tail {
    uint32_t tokens[TAIL_TOKENS]; /* any NO_TOKEN comes last */
};

/* Owned by a job. */
struct turns {
    struct corridor corridor;
    bool only_counts;
    struct turn entrance;
    ARRAY(struct turn) all;  /* by door */
    ARRAY(struct turn) into; /* by stop: what follows a turn that leads there */
    ARRAY(struct tail) tails;
    uint32_t *stops_in; /* by state; all 0 between calls */
};

/* Tokens are below this. */
static inline size_t space_token_count(const struct space *space)
{
    return (size_t)space->states.count + space->shift_cycle_count + 1;
}

bool turns_begin(struct job *job, struct turns *turns, const struct space *space, uint32_t steps,
                 bool only_counts);

/* Replaces the turns by those from `start`. */
bool turns_lay(struct job *job, struct turns *turns, uint32_t start);

#endif
