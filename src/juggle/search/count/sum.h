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

/* One thread's share of a round, and the unit that it has in hand. */
struct stint {
    struct job job; /* for that work */
    int number;     /* below job_threads */
    uint64_t unit;
    struct tally part;  /* of the sum */
    struct tally found; /* for a unit that may pause, to gather its counts in */
    double until;       /* in job_seconds */
    bool is_paused;
};

struct sum {
    const struct census *census;
    const char *method; /* with the census, it names the sum in the store; NULL if it is not to be kept */
    uint64_t units;
    size_t starts; /* if the tally goes by start and then by period; else 0 */
    /*
     * Adds the stint's unit to its part. A long unit may instead pause, once `until` is past or job_poll
     * fails, and is then given again to go on with.
     */
    bool (*work)(void *context, struct stint *stint);
    /* For units that pause: all that one has done, or nothing if that is too large to save. */
    void (*put)(void *context, const struct stint *stint, struct text *value);
    /* Goes on from such a value, if it is sound and further. */
    void (*take)(void *context, struct stint *stint, jocus_bytes value);
    void *context;
};

/* Adds the sum to the tally. */
bool sum_units(struct job *job, const struct sum *sum, struct tally *tally);

#endif
