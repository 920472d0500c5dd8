/* A sequence's values, period and tally in the store. */
#ifndef JOCUS_HEAPS_GRUNDY_SAVED_H
#define JOCUS_HEAPS_GRUNDY_SAVED_H

#include "heaps/grundy/sequence.h"

/* A zeroed one has not looked yet. */
struct grundy_saving {
    bool looked;
    size_t values;  /* how many the store is known to hold */
    bool has_more;  /* it may hold more still, and a shorter part must not replace a longer one */
    int64_t window; /* the heap that its checkpoint of a sequence with a dropped middle has reached */
    bool period;
};

/*
 * Goes on from the store wherever that is further, but not past the request. The caller brings the tally and
 * the rare heaps up to the table. With `forget` it takes only a helping of the values, so call it again if
 * the store has more and nothing could be dropped. Fails only for memory.
 */
bool grundy_load(struct job *job, const struct grundy_request *request, struct grundy_sequence *sequence,
                 struct grundy_saving *saving);
/* Adds what the store lacks. */
void grundy_save(struct job *job, const struct grundy_sequence *sequence, struct grundy_saving *saving);

#endif
