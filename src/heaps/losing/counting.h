/* Counts the positions of one game by total without going through them. */
#ifndef JOCUS_HEAPS_LOSING_COUNTING_H
#define JOCUS_HEAPS_LOSING_COUNTING_H

#include "heaps/valuation.h"

enum { COUNTING_MOST_TOTAL = 350 }; /* the positions of all totals up to this are fewer than 2^63 */

/*
 * Adds to `all` and `lost`, at each total from 0, the number of its positions, and of those that the player
 * to move loses. The valuation is one for a single heap of the greatest total.
 */
bool count_positions(struct job *job, const struct valuation *valuation, int64_t total, int64_t *all,
                     int64_t *lost);

#endif
