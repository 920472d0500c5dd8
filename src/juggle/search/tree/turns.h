/*
 * A corridor made ready to be walked: each door becomes a turn, with all that a step needs in one place.
 *
 * A prime takes a token for each state that it could visit twice, and a superprime also one for each shift
 * cycle that it enters by a link. No token may be taken twice.
 */
#ifndef JOCUS_JUGGLE_SEARCH_TREE_TURNS_H
#define JOCUS_JUGGLE_SEARCH_TREE_TURNS_H

#include "juggle/search/tree/corridor.h"

enum { NO_TOKEN = 0 };

struct turn {
    uint32_t first, count; /* the turns that follow; none at the end */
    uint32_t state_token, cycle_token;
    uint32_t edge;
    uint32_t stop; /* where it leads */
};

/* What is known of a stop. The numbers of walks are cut off at UINT32_MAX. */
struct junction {
    struct turn into; /* as if by no edge */
    uint32_t walks_in, walks_out;
};

/* Owned by a job. */
struct turns {
    struct corridor corridor;
    uint32_t start;                   /* NO_NUMBER until they are first laid */
    ARRAY(struct turn) all;           /* by door */
    ARRAY(struct junction) junctions; /* by stop */
    uint32_t *stops_in;               /* by state; all 0 between calls */
};

/* By token: whether it is taken. Not bytes, whose stores the compiler must take to change anything. */
typedef uint16_t token_mark;

/* Tokens are below this. */
static inline size_t space_token_count(const struct space *space)
{
    return (size_t)space->states.count + space->shift_cycle_count + 1;
}

static inline void add_walks(uint32_t *walks, uint32_t more)
{
    *walks = *walks + more < more ? UINT32_MAX : *walks + more;
}

static inline bool turn_is_barred(const token_mark *taken, const struct turn *turn)
{
    return taken[turn->state_token] | taken[turn->cycle_token];
}

static inline void turn_mark(token_mark *taken, const struct turn *turn, bool is_taken)
{
    taken[turn->state_token] = is_taken && turn->state_token != NO_TOKEN;
    taken[turn->cycle_token] = is_taken && turn->cycle_token != NO_TOKEN;
}

bool turns_begin(struct job *job, struct turns *turns, const struct space *space, uint32_t steps);

/* Replaces the turns by those from `start`. */
bool turns_lay(struct job *job, struct turns *turns, uint32_t start);

/* Moves `node` on to the first at which a pattern may start. False if there is none. */
bool find_start(const struct space *space, uint32_t *node);

#endif
