/* Samples by listing the whole set, and keeping a reservoir of its lines. */
#ifndef JOCUS_JUGGLE_SEARCH_RANDOM_RESERVOIR_H
#define JOCUS_JUGGLE_SEARCH_RANDOM_RESERVOIR_H

#include "juggle/search/random/lottery.h"

/*
 * Replaces the winners, unless some period takes too long to list: then `is_whole` is false. The longest
 * primes are listed however long they take, and `last_steps` gets their period.
 */
bool reservoir_fill(struct lottery *lottery, bool *is_whole, uint32_t *last_steps);

#endif
