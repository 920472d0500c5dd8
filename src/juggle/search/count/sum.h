/* A count as a sum over numbered units, which threads and shards share out and the store remembers. */
#ifndef JOCUS_JUGGLE_SEARCH_COUNT_SUM_H
#define JOCUS_JUGGLE_SEARCH_COUNT_SUM_H

#include "juggle/search/count/tally.h"
#include "juggle/search/stretch.h"

/* One count among the several that a request may need. */
struct census {
    struct stretch stretch;
    uint32_t banned;    /* in place of the space's own features */
    bool by_period;     /* otherwise a method may add to entry 0 of the tally */
    struct shard shard; /* in place of the request's */
};

/* Names a count by this method for the store. The part of its key is `by_period`. */
void census_name(struct text *subject, const struct census *census, const char *method);

struct sum {
    const struct census *census;
    const char *method; /* with the census, it names the sum in the store; NULL if it is not to be kept */
    uint64_t units;
    size_t starts; /* if the tally goes by start and then by period; else 0 */
    /* Adds one unit to `part`. `job` is the thread's own, and lasts for at least this call. */
    bool (*work)(struct job *job, void *context, uint64_t unit, int thread, struct tally *part);
    void *context;
};

/* Adds the sum to the tally. */
bool sum_units(struct job *job, const struct sum *sum, struct tally *tally);

#endif
