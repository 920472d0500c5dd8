/* Draws walks along a corridor, all equally likely to within the 53 bits of a double. */
#ifndef JOCUS_JUGGLE_SEARCH_RANDOM_ODDS_H
#define JOCUS_JUGGLE_SEARCH_RANDOM_ODDS_H

#include "core/random.h"
#include "juggle/search/tree/corridor.h"

/* Owned by a job. Threads may share it. */
struct odds {
    struct corridor corridor;
    double *bounds; /* by door: the share of its stop's ways that go through it or an earlier one */
};

/* For the walks of so many steps from `start`. False, with no error, if there are none. */
bool odds_begin(struct job *job, struct odds *odds, const struct space *space, uint32_t start,
                uint32_t steps);

/* Fills `walk` with edges. */
void odds_draw(const struct odds *odds, struct random *random, uint32_t *walk);

#endif
