/* Counts the primes of a space, in time that doubles with each vertex but in almost no memory. */
#ifndef JOCUS_JUGGLE_SEARCH_COUNT_FORESTS_H
#define JOCUS_JUGGLE_SEARCH_COUNT_FORESTS_H

#include "juggle/search/count/sum.h"
#include "juggle/search/skeleton.h"

bool forests_apply(const struct skeleton *skeleton);

/* How many sets the sieve goes through, where it applies. */
double forests_cost(const struct census *census, const struct skeleton *skeleton);

/* Adds the cycles of the skeleton, by period or to entry 0. A shard adds a term, which may be negative. */
bool forests_count(struct job *job, const struct census *census, const struct skeleton *skeleton,
                   struct tally *tally);

#endif
