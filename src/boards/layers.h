/* The work behind a census: every position, solved a layer of equal marks at a time. */
#ifndef JOCUS_BOARDS_LAYERS_H
#define JOCUS_BOARDS_LAYERS_H

#include "boards/census.h"

/* Fills in a zeroed census, all but its `total`. */
bool layers_solve(struct job *job, const struct board *board, struct census *result);

static inline void census_tally_add(struct census_tally *sum, struct census_tally part)
{
    sum->wins += part.wins;
    sum->draws += part.draws;
    sum->losses += part.losses;
    sum->distinct += part.distinct;
}

#endif
