/* One of several parts of a piece of work, each done by its own process, perhaps on its own machine. */
#ifndef JOCUS_CORE_SHARD_H
#define JOCUS_CORE_SHARD_H

#include "core/random.h"

#include <stdbool.h>

enum { MOST_SHARDS = 100000 };

/* Zeroed, it is the whole. */
struct shard {
    uint32_t index, count; /* the index runs from 1 */
};

/*
 * Each run of `count` units is dealt round the shards from a random one, so that a regular rise and fall
 * in the units' costs cannot favour any of them.
 */
static inline bool shard_owns(struct shard shard, uint64_t unit)
{
    if (shard.count <= 1) {
        return true;
    }
    struct random dealer = {unit / shard.count};
    return (unit + (random_next(&dealer) >> 32)) % shard.count == shard.index - 1;
}

#endif
