/*
 * A space with most of its nodes contracted away, for work on primes.
 *
 * A node with one way out is used only together with its successor, and one with one way in only with its
 * predecessor. So a cycle repeats a node exactly when it repeats one of the nodes that remain, the vertices.
 * A hop is a path from one vertex to the next; two vertices may be joined by several.
 * The space must have one node a state.
 */
#ifndef JOCUS_JUGGLE_SEARCH_SKELETON_H
#define JOCUS_JUGGLE_SEARCH_SKELETON_H

#include "juggle/search/space.h"

struct hop {
    uint32_t from, to; /* vertices */
    uint32_t steps;
    uint32_t features; /* of all its edges */
    uint32_t trail;    /* its last edge */
};

/* Paths that begin alike share their trails. */
struct trail {
    uint32_t edge;
    uint32_t before; /* NO_NUMBER at the start */
};

/* Owned by a job. */
struct skeleton {
    const struct space *space;
    bool is_reversed; /* each hop goes against its edges */
    uint32_t vertex_count;
    uint32_t *node_of;
    uint32_t *first_hop;
    ARRAY(struct hop) hops; /* by source, then shortest first */
    ARRAY(struct trail) trails;
};

/* Among up to 64 vertices, the set of just this one. */
static inline uint64_t bit(uint32_t vertex)
{
    return UINT64_C(1) << vertex;
}

/* Contracts all that it can of the edges that are not banned. */
bool skeleton_least(struct job *job, struct skeleton *skeleton, const struct space *space, uint32_t banned);

/*
 * For a whole space with shift cycles, of more than one state. The vertices are the states with a ball to
 * throw and none at the top, by shift cycle. A hop is shifts, or shifts with one link among them.
 */
bool skeleton_of_shifts(struct job *job, struct skeleton *skeleton, const struct space *space,
                        uint32_t banned);

/*
 * Turns a skeleton of shifts into one whose hops each end with their one link.
 * Its cycles that visit no shift cycle twice are the superprimes.
 */
bool skeleton_join_shifts(struct job *job, struct skeleton *skeleton);

/*
 * Reverses a skeleton of shifts if it has more gaps than balls, which makes it that of the dual space.
 * Long cycles are then found up to ten times sooner.
 */
void skeleton_orient(struct skeleton *skeleton);

/*
 * In a skeleton of shifts, a vertex holds the states before it that have nothing at the top, and those after
 * it that have a ball there. A hop of shifts uses all of these; one with a link loses at least one in all.
 */
struct holding {
    uint32_t states_in, states_out;
    uint32_t before, after; /* its neighbours among the vertices of its shift cycle */
};

struct holding skeleton_holding(const struct skeleton *skeleton, uint32_t vertex);

/* Writes the edges of a hop that comes `steps` steps into a cycle to their places among the cycle's `period`.
 */
void cycle_lay_hop(const struct skeleton *skeleton, uint32_t hop, uint32_t steps, uint32_t period,
                   uint32_t *edges);
/* Writes the hop's `steps` edges. */
void hop_edges(const struct skeleton *skeleton, const struct hop *hop, uint32_t *edges);

#endif
