/*
 * The graph that a search walks. One edge is one step: a beat, or two in a synchronous pattern.
 *
 * States are numbered in their order: by greatest digit, then as numbers. The edges of a node go highest
 * throw first, so of a pattern's rotations, the one that is listed has the least sequence of edges.
 *
 * A node is nearly always a state. The exception comes from the rule against squeezes, which lets a 1 land
 * with a held 2 but with no other ball: a state then has a node for each choice of the lanes whose next
 * balls are all held. Closed walks through the nodes match those through the states one for one.
 *
 * Whatever a request demands of single steps is a feature, a bit on each edge. A pattern must have every
 * required feature and no banned one. Banned edges stay in the graph, so that it keeps its symmetry and so
 * that a count can ban more of them: that is how it counts the required ones.
 */
#ifndef JOCUS_JUGGLE_SEARCH_SPACE_H
#define JOCUS_JUGGLE_SEARCH_SPACE_H

#include "core/interner.h"
#include "juggle/search/request.h"

enum feature {
    FEATURE_FORBIDDEN = 1,
    FEATURE_GROUND = 2, /* it leaves the ground state */
    FEATURE_TRUE_MULTIPLEX = 4,
    FEATURE_LINK = 8,        /* only in a space with shift cycles */
    FEATURE_INNER_LINK = 16, /* a link within one shift cycle */
    FEATURE_ASKED = 32       /* the first of the required throws, which the required states follow */
};

/* The throws 0 and the height that are not forbidden. */
enum shifts { SHIFTS_SOME, SHIFTS_ALL, SHIFTS_NONE };

enum { SPACE_MOST_STATES = 5000000, SPACE_MOST_EDGES = 100000000, NO_NUMBER = INT32_MAX };

/* A ball's flight. A move is the flights of one step: by the lane that throws, then latest landing first. */
struct flight {
    uint8_t from, to; /* lanes */
    uint8_t steps;
};

struct space_edge {
    uint32_t from, to, move, features;
};

/* Owned by a job. Each `first_` array has one more entry than there are things, so it gives ranges. */
struct space {
    const struct pattern_request *request;
    unsigned lanes, depth; /* depth: the steps of the highest throw, and at least 1 */
    unsigned period;       /* if not 0, it holds only the states of patterns of this many steps */
    uint32_t required, banned;

    struct interner states; /* balls landing, by step and then lane */
    uint32_t *first_node;   /* by state */
    uint64_t *landings;     /* by state: a bit for each of its first 64 slots that holds a ball */

    uint32_t node_count;
    uint32_t ground_nodes; /* these come first; 0 if the ground state is too high */
    uint32_t *state_of;

    struct interner moves; /* arrays of struct flight */
    ARRAY(struct space_edge) edges;
    uint32_t *first_edge;
    struct space_edge *arrivals; /* the same edges, by target */
    uint32_t *first_arrival;

    /* Only for plain patterns, and only where superprimes or long primes may be sought; else NULL. */
    uint32_t *shift_cycle; /* by state, numbered by their least states */
    uint32_t shift_cycle_count;
    enum shifts shifts; /* SHIFTS_SOME unless the space has its shift cycles whole */
};

/* job_poll, on one turn of a quick loop in a thousand. */
static inline bool poll_at(struct job *job, size_t turn)
{
    return turn % 1024 != 1023 || job_poll(job);
}

/* The least space that holds the patterns of `steps` steps; with SEARCH_ANY, of all periods. */
bool space_build(struct job *job, struct space *space, const struct pattern_request *request, unsigned steps);
/* The space of just these states, each `depth` steps deep, end to end in any order. They may repeat. */
bool space_build_from(struct job *job, struct space *space, const struct pattern_request *request,
                      unsigned depth, const uint8_t *states, size_t count);

static inline size_t space_slots(const struct space *space)
{
    return (size_t)space->depth * space->lanes;
}

static inline const uint8_t *space_state(const struct space *space, uint32_t state)
{
    return interner_key(&space->states, state, NULL);
}

static inline const struct flight *space_move(const struct space *space, uint32_t move, size_t *count)
{
    size_t size = 0;
    const struct flight *flights = interner_key(&space->moves, move, &size);
    *count = size / sizeof *flights;
    return flights;
}

/* The first node whose state is greater than this node's. */
static inline uint32_t space_above(const struct space *space, uint32_t node)
{
    return space->first_node[space->state_of[node] + 1];
}

/* The landings that are still to come `steps` steps after these. Any state by then must have them. */
static inline uint64_t landings_after(const struct space *space, uint64_t landings, size_t steps)
{
    return steps * space->lanes < 64 ? landings >> (steps * space->lanes) : 0;
}

/* The lanes of this node whose next balls are all held. */
uint32_t space_held_lanes(const struct space *space, uint32_t node);
/* The node of a state with these held lanes. */
uint32_t space_node(const struct space *space, uint32_t state, uint32_t held_lanes);

/* Whether a walk from the node can come back through edges that are not banned and lead to no less a node. */
bool space_may_start(const struct space *space, uint32_t node, uint32_t banned);

/* The longest period that whole shift cycles allow a prime with a link. */
uint32_t space_prime_bound(const struct space *space);
/* A bound on the steps of any prime. */
uint32_t space_longest_prime(const struct space *space);

/* For plain spaces. The node must have such an edge. */
unsigned space_edge_height(const struct space *space, uint32_t edge);
uint32_t space_edge_of_height(const struct space *space, uint32_t node, unsigned height);

/* The state in beats, as the rest of the library has it. */
void space_unfold(const struct space *space, uint32_t state, struct juggling_state *unfolded);
/* The flight as a toss on beat 0. */
struct toss flight_toss(const struct pattern_request *request, struct flight flight);

#endif
