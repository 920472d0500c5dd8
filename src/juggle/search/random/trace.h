/* Draws primes uniformly: the table of a count by subsets is kept, and cycles are traced back through it. */
#ifndef JOCUS_JUGGLE_SEARCH_RANDOM_TRACE_H
#define JOCUS_JUGGLE_SEARCH_RANDOM_TRACE_H

#include "core/random.h"
#include "juggle/search/count/layers.h"

/* Paths, each with a running total for its count. */
typedef ARRAY(struct source_path) source_paths;

/* Owned by a job. Threads may share it. */
struct path_table {
    const struct subsets *subsets;
    uint32_t start;
    struct layer layers[SUBSETS_MOST_GROUPS + 1];
    source_paths closings; /* one for each set that has any */
};

/* For the cycles whose least vertex is `start`. NULL, with no error, if there are none. */
const struct path_table *path_table_new(struct job *job, const struct subsets *subsets, uint32_t start);

/*
 * Puts a cycle, in any rotation, at the end of `room`, which is for the stretch's most steps. Returns its
 * steps, or 0 on failure. `sources` is scratch.
 */
uint32_t path_table_draw(struct job *job, const struct path_table *table, struct random *random,
                         source_paths *sources, uint32_t *room);

#endif
