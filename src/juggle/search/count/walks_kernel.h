/* One step of counting walks backwards, for several starts at once. */
#ifndef JOCUS_JUGGLE_SEARCH_COUNT_WALKS_KERNEL_H
#define JOCUS_JUGGLE_SEARCH_COUNT_WALKS_KERNEL_H

#include "core/kernel.h"
#include "juggle/search/space.h"

enum { FRONT_STARTS = 8 };

/*
 * For each node that has any, the walks from it to each start, in so many steps. A count is limbs of `bits`
 * bits in 64-bit words: the spare bits let a node add up all its edges before it carries.
 */
struct front {
    uint64_t *words; /* by node, then limb, then start */
    uint32_t *nodes;
    uint32_t node_count;
    size_t stride; /* the limbs that a node has room for */
};

struct sweep {
    const struct space *space;
    uint32_t banned;
    uint32_t floor; /* no lesser node is visited */
    uint64_t due;   /* landings that a node must have */
    int bits;
    size_t limbs;
    uint32_t *stamps; /* by node: equal to `stamp` if it is in `now` */
    uint32_t stamp;
    struct front now, spare;
};

KERNEL_DECLARE(void, sweep_back, (struct sweep * sweep));

static inline uint64_t *front_words(const struct front *front, uint32_t node)
{
    return front->words + (size_t)node * front->stride * FRONT_STARTS;
}

#endif
