/*
 * All the ways from one node back to it in exactly so many steps, through no lesser node.
 *
 * A stop is a node at a time. Only the stops that lie on such a way are kept, so a walk along the corridor
 * meets no dead end. They are found backwards from the end, where few edges arrive, and pruned by the balls
 * that were already in the air at the start.
 */
#ifndef JOCUS_JUGGLE_SEARCH_TREE_CORRIDOR_H
#define JOCUS_JUGGLE_SEARCH_TREE_CORRIDOR_H

#include "juggle/search/space.h"

struct stop {
    uint32_t node, time;
    uint32_t first, count; /* its doors, lowest throw first; none at the end */
};

/* An edge at a time. */
struct door {
    uint32_t edge, stop;
};

/* Owned by a job. Stops go by time; the first is the start. */
struct corridor {
    const struct space *space;
    uint32_t steps;
    ARRAY(struct stop) stops;
    ARRAY(struct door) doors;
    ARRAY(size_t) reached; /* the places in `stop_at` that are not 0 */
    uint32_t *stop_at;     /* by time, then node */
};

bool corridor_begin(struct job *job, struct corridor *corridor, const struct space *space, uint32_t steps);

/* Replaces the corridor by that of `start`. Unless all patterns are sought, its state does not recur. */
bool corridor_dig(struct job *job, struct corridor *corridor, uint32_t start);

#endif
