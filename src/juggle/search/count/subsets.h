/*
 * Counts cycles by dynamic programming over the sets of vertices that a path has visited, as Held and Karp
 * did for the travelling salesman. It tells periods apart and can draw cycles at random, but its memory
 * doubles with each vertex. For superprimes the sets are of shift cycles, which are far fewer.
 */
#ifndef JOCUS_JUGGLE_SEARCH_COUNT_SUBSETS_H
#define JOCUS_JUGGLE_SEARCH_COUNT_SUBSETS_H

#include "juggle/search/count/sum.h"
#include "juggle/search/skeleton.h"

enum { SUBSETS_MOST_GROUPS = 64 };

/* A cycle may visit one vertex of each group. Owned by a job. */
struct subsets {
    struct census census;
    struct skeleton skeleton;
    uint32_t *group_of; /* ascending */
    uint32_t group_count;
};

/* Whether the space is small and simple enough to have its skeleton made. */
bool subsets_may_apply(const struct space *space);
bool subsets_begin(struct job *job, struct subsets *subsets, const struct census *census);

/* Adds the cycles to the tally: by period or to entry 0, or else by their least vertex. */
bool subsets_count(struct job *job, const struct subsets *subsets, bool by_start, struct tally *tally);

#endif
