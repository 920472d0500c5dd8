/* A binary heap, with its least item first. An ascending array is one. */
#ifndef JOCUS_CORE_PRIORITY_H
#define JOCUS_CORE_PRIORITY_H

#include "core/number.h"

/* Ordered by rank, and then by number. */
struct ranked {
    wide rank;
    size_t number;
};

static inline bool ranks_before(struct ranked one, struct ranked other)
{
    return one.rank != other.rank ? one.rank < other.rank : one.number < other.number;
}

/* `heap` has room for one item even if `count` is 0. */
static inline void priority_replace_least(struct ranked *heap, size_t count, struct ranked item)
{
    size_t place = 0;
    for (size_t child = 1; child < count; place = child, child = 2 * child + 1) {
        child += child + 1 < count && ranks_before(heap[child + 1], heap[child]);
        if (ranks_before(item, heap[child])) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = item;
}

#endif
