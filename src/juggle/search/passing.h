/* What can be asked only of a whole passing pattern: who passes with whom, and who is who. */
#ifndef JOCUS_JUGGLE_SEARCH_PASSING_H
#define JOCUS_JUGGLE_SEARCH_PASSING_H

#include "juggle/search/space.h"

/* Whether passes join all the jugglers into one group. */
bool cycle_is_connected(const struct space *space, const uint32_t *cycle, size_t steps);

/* By move, then juggler: equal where the throws are the same but for who catches the passes. Job-owned. */
uint32_t *space_find_roles(struct job *job, const struct space *space);

/* Whether every juggler does what the first does, perhaps some steps later. */
bool cycle_is_symmetric(const struct space *space, const uint32_t *roles, const uint32_t *cycle,
                        size_t steps);

/* By juggler, then edge: the edge that results when the juggler and the next trade places. Job-owned. */
uint32_t *space_find_trades(struct job *job, const struct space *space);

/* The juggler who trades with the next on turns 1 to jugglers! - 1, so that every order arises once. */
unsigned trader_on_turn(unsigned jugglers, unsigned turn);

#endif
