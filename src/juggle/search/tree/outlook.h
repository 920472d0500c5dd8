/*
 * Looks ahead in the search for long primes, to see whether the untouched rings can still be paid for.
 *
 * A ring comes free only if it is entered and left, at one vertex, by hops of one step to and from other
 * untouched rings or the ends of the path. A unit of slack can make up for one way in and one way out. With
 * no slack left, a vertex that lacks either is dead and supports no other, which is followed up to the end.
 *
 * A set of vertices is planes of bits, a bit for each ring: plane k holds the k-th vertex of every ring.
 */
#ifndef JOCUS_JUGGLE_SEARCH_TREE_OUTLOOK_H
#define JOCUS_JUGGLE_SEARCH_TREE_OUTLOOK_H

#include "core/kernel.h"
#include "juggle/search/tree/maze.h"

enum { OUTLOOK_BLOCK = 4 }; /* words that are worked on together */

/* For one thread. Owned by a job. */
struct outlook {
    size_t ring_words, planes;
    size_t words;     /* of a set of vertices, in whole blocks */
    uint32_t *bit_of; /* by vertex */
    /* By a vertex's bit, and by ring: the set that it can hop to, then the set that can hop to it. */
    uint64_t *vertex_rows, *ring_rows;
    uint64_t *support; /* scratch, the size of a row */
};

struct prospect {
    const uint64_t *untouched; /* rings */
    uint32_t at, origin, slack;
    const uint64_t *was_alive; /* vertices, if the slack was spent before the last hop; else NULL */
    uint64_t *alive;           /* filled if the slack is spent */
    uint32_t exits_owed;       /* filled: the untouched rings that cannot be left for free */
};

bool outlook_begin(struct job *job, struct outlook *outlook, const struct maze *maze);

/* False if the path cannot be completed. */
KERNEL_DECLARE(bool, outlook_check, (const struct outlook *outlook, struct prospect *prospect));

static inline bool has_bit(const uint64_t *set, uint32_t bit)
{
    return set[bit / 64] >> (bit % 64) & 1;
}

static inline void flip_bit(uint64_t *set, uint32_t bit)
{
    set[bit / 64] ^= UINT64_C(1) << (bit % 64);
}

#endif
