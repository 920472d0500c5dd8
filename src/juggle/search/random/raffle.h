/* Samples by drawing from a set that can be counted, and rejecting what the filters refuse. */
#ifndef JOCUS_JUGGLE_SEARCH_RANDOM_RAFFLE_H
#define JOCUS_JUGGLE_SEARCH_RANDOM_RAFFLE_H

#include "juggle/search/random/lottery.h"

/*
 * Draws from urns until there are enough winners, or it is plain that too few draws pass the filters, or that
 * the set is so small that it is better listed.
 */
bool raffle_hold(struct lottery *lottery);

#endif
