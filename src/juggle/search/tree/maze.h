/*
 * The fixed tables of the search for long primes.
 *
 * The states that a prime leaves out lie in runs along the shift cycles: its holes. A link leaves just before
 * one hole and lands just after another. Read backwards, the states of the holes are therefore themselves
 * cycles of the same space, called loops here, in which each link t of the prime appears as height - t.
 * A prime with a link has a hole in every shift cycle, or misses that cycle whole. So a long prime is
 * a few short loops that between them touch every shift cycle, and those are what the search looks for.
 *
 * A superprime without shifts is itself such a loop. A direct maze finds those: its hops are single links,
 * and missing a shift cycle shortens the pattern by one.
 */
#ifndef JOCUS_JUGGLE_SEARCH_TREE_MAZE_H
#define JOCUS_JUGGLE_SEARCH_TREE_MAZE_H

#include "juggle/search/space.h"

/* A hop of a loop. */
struct maze_hop {
    uint32_t to, ring; /* the vertex, and its shift cycle */
    uint32_t steps;
    uint32_t link; /* the prime's edge, or NO_NUMBER if the hop only shifts */
};

/* Owned by a job. The vertices are those of skeleton_of_shifts, and a ring is a shift cycle. */
struct maze {
    bool is_direct;
    uint32_t vertex_count, ring_count;
    uint32_t *ring_of;      /* by vertex */
    uint32_t *first_vertex; /* by ring */
    uint32_t *spare;        /* by ring: what missing it whole costs */
    uint32_t *first_hop;
    ARRAY(struct maze_hop) hops; /* shortest first; none whose link is banned */
};

/* For a whole space with shift cycles, of more than one state. */
bool maze_build(struct job *job, struct maze *maze, const struct space *space);

#endif
