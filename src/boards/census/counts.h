/* What a census counts. */
#ifndef JOCUS_BOARDS_CENSUS_COUNTS_H
#define JOCUS_BOARDS_CENSUS_COUNTS_H

#include <stdint.h>

/* A board of n cells has at most n! games, and 20! is the last factorial below 2^62. */
enum { CENSUS_MOST_CELLS = 20 };

/* Positions that play can reach, finished ones included, by their value for the player to move. */
struct census_tally {
    uint64_t wins, draws, losses;
    uint64_t distinct; /* All of them, counting turned and mirrored copies once. */
};

struct census {
    struct census_tally by_marks[CENSUS_MOST_CELLS + 1];
    struct census_tally total;
    uint64_t games; /* Sequences of moves from the empty board to the end. */
};

static inline void census_tally_add(struct census_tally *sum, struct census_tally part)
{
    sum->wins += part.wins;
    sum->draws += part.draws;
    sum->losses += part.losses;
    sum->distinct += part.distinct;
}

#endif
