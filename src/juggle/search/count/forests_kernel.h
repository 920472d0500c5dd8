/*
 * The sieve's sum, for the cycles through vertex 0.
 *
 * Let vertex 0 choose a hop, and every other vertex a hop or itself. If each vertex is chosen exactly once,
 * and the hops make no cycle that avoids vertex 0, they are one cycle through it. "Each is chosen" is met by
 * inclusion and exclusion, over the set S of vertices that may be. "No other cycle" is met by the matrix-tree
 * theorem. So with load(v) the hops from v into S, each S gives the term
 *
 *     (-1)^(vertices outside S) * (product of load(v), for v outside S and for v = 0) * det M,
 *
 * where M has a row and a column for each other vertex of S: 1 + load(v) on the diagonal, less the hops.
 *
 * Vertices are put in or out of S in order. A row is final once its vertex and all its successors are, and is
 * then eliminated, so the many sets that differ only in the last vertices share nearly all of that work.
 * The first few vertices are in and out at once, one way in each lane of a vector.
 */
#ifndef JOCUS_JUGGLE_SEARCH_COUNT_FORESTS_KERNEL_H
#define JOCUS_JUGGLE_SEARCH_COUNT_FORESTS_KERNEL_H

#include "core/kernel.h"

enum {
    FOREST_MOST_VERTICES = 48,
    FOREST_ROW = FOREST_MOST_VERTICES + 1, /* odd, so that a column is spread over the whole cache */
    FOREST_LANE_VERTICES = 6,
    FOREST_LANES = 1 << FOREST_LANE_VERTICES /* a lane's number has a bit for each of them that is in S */
};

/* A number in each lane, modulo a prime below 2^31, times 2^32 (Montgomery's form). */
struct residues {
    _Alignas(64) uint32_t of[FOREST_LANES];
};

/* A graph modulo one prime. It has at least the lanes' vertices, and no loops. */
struct forest_graph {
    unsigned size;
    uint32_t prime;
    uint32_t inverse; /* minus that of the prime, modulo 2^32 */
    struct residues one;
    struct residues lane_loads[FOREST_MOST_VERTICES]; /* the hops into the lanes' part of S */
    struct residues lane_masks[FOREST_LANE_VERTICES]; /* all ones where the vertex is in S */
    _Alignas(64) uint32_t hops_into[FOREST_MOST_VERTICES][FOREST_MOST_VERTICES]; /* by target, then source */
    uint64_t final_rows[FOREST_MOST_VERTICES]; /* those that wait for this vertex last */
    uint64_t lane_sources;                     /* the vertices with a hop to one of the lanes' */
};

/* What is known once some vertices have been decided. */
struct forest_level {
    /* Every entry of the matrix stands multiplied by the scale, so that nothing is divided. */
    struct residues scale;
    /* The factors of the term so far, without its sign, are above * scale / below. */
    struct residues above, below;
    _Alignas(64) uint32_t loads[FOREST_MOST_VERTICES]; /* into the rest of S */
    uint64_t columns;                                  /* the vertices in S whose rows are not final */
    /* Minus M, without the loads on its diagonal. It is `own`, or an earlier level's. */
    struct residues (*matrix)[FOREST_ROW];
    struct residues own[FOREST_MOST_VERTICES][FOREST_ROW];
};

struct forest_unit {
    const struct forest_graph *graph;
    unsigned fixed;              /* so many vertices after the lanes' are the same in all the unit's sets */
    uint64_t choice;             /* a bit for each of them: whether it is in S */
    struct forest_level *levels; /* scratch: one more than the vertices */
    /*
     * Each lane's sum, without the sign that the lane's own vertices give it. If a pivot was a multiple of
     * the prime, so is a denominator.
     */
    struct residues numerator, denominator;
};

KERNEL_DECLARE(void, forest_sum, (struct forest_unit * unit));

/* The first vertex of a set that is not empty. */
static inline unsigned lowest(uint64_t set)
{
    return (unsigned)__builtin_ctzll(set);
}

#endif
