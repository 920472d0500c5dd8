/* Counts the patterns of a request by the best method that applies. */
#ifndef JOCUS_JUGGLE_SEARCH_COUNT_COUNT_H
#define JOCUS_JUGGLE_SEARCH_COUNT_COUNT_H

#include "juggle/search/count/sum.h"

/*
 * Adds the request's shard of the count to a tally by period in steps. Unless `by_period`, some or all of it
 * may go to entry 0. The choice of method never depends on the machine, so all shards make the same.
 */
bool patterns_count(struct job *job, const struct pattern_request *request, bool by_period,
                    struct tally *tally);

#endif
