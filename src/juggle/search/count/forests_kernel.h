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
 */
#ifndef JOCUS_JUGGLE_SEARCH_COUNT_FORESTS_KERNEL_H
#define JOCUS_JUGGLE_SEARCH_COUNT_FORESTS_KERNEL_H

#include "core/kernel.h"

enum { FOREST_MOST_VERTICES = 48, FOREST_MOST_LOAD = 254, FOREST_PRIMES = 4 };

/* AVX2 multiplies the low halves of 64-bit lanes; WebAssembly, packed words. */
#ifdef __wasm_simd128__
typedef uint32_t residue;
#else
typedef uint64_t residue;
#endif

/* A number modulo each of the primes, which are below 2^31, times 2^32 (Montgomery's form). */
struct residues {
    _Alignas(FOREST_PRIMES * sizeof(residue)) residue of[FOREST_PRIMES];
};

/* Vertex 0 changes only the loads, so each set is worked on without it and with it at once. */
struct twins {
    struct residues without, with;
};

struct moduli {
    struct residues primes;
    struct residues inverses; /* minus the inverse of each prime modulo 2^32; these two are plain numbers */
    struct residues small[FOREST_MOST_LOAD + 2];
};

struct forest_graph {
    unsigned size;
    uint8_t hops_into[FOREST_MOST_VERTICES][FOREST_MOST_VERTICES]; /* by target, then source; no loops */
    uint64_t final_rows[FOREST_MOST_VERTICES];                     /* those that wait for this vertex last */
};

/* What is known once some vertices have been decided. */
struct forest_level {
    /* Every entry of the matrix stands multiplied by the scale, so that nothing is divided. */
    struct twins scale;
    /* The factors of the term so far are above * scale / below. */
    struct twins above, below;
    uint8_t loads[FOREST_MOST_VERTICES]; /* without vertex 0 */
    uint64_t columns;                    /* the vertices in S whose rows are not final */
    /* Minus M, without the loads on its diagonal. It is `own`, or an earlier level's. */
    struct twins (*matrix)[FOREST_MOST_VERTICES];
    struct twins own[FOREST_MOST_VERTICES][FOREST_MOST_VERTICES];
};

struct forest_unit {
    const struct forest_graph *graph;
    const struct moduli *moduli;
    unsigned fixed;              /* so many vertices after vertex 0 are the same in all the unit's sets */
    uint64_t choice;             /* a bit for each of them: whether it is in S */
    struct forest_level *levels; /* scratch: one more than the vertices */
    /* Two fractions that make the sum. If a pivot was a multiple of a prime, so is a denominator. */
    struct twins numerator, denominator;
};

KERNEL_DECLARE(void, forest_sum, (struct forest_unit * unit));

#endif
