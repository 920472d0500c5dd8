/*
 * Makes random primes where they can be neither counted nor listed, with no claim that all are equally
 * likely.
 *
 * A long walk that only avoids itself soon cuts off its way home. So before each step the distances home are
 * measured afresh, through the states that are still free.
 */
#ifndef JOCUS_JUGGLE_SEARCH_RANDOM_WANDER_H
#define JOCUS_JUGGLE_SEARCH_RANDOM_WANDER_H

#include "juggle/search/space.h"

/* Owned by a job. */
struct wanderer {
    const struct space *space;
    uint32_t steps;
    uint32_t *cycle;
    bool *is_used;      /* by state */
    uint32_t *distance; /* by node */
    uint32_t *queue;
};

bool wanderer_begin(struct job *job, struct wanderer *wanderer, const struct space *space, uint32_t steps);

/* One try. If it returns true, `cycle` is a prime in some rotation, and has no banned edge. */
bool wander(struct job *job, struct wanderer *wanderer, struct random *random);

#endif
