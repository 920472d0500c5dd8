/* Solves and counts every position of a small board. */
#ifndef JOCUS_BOARDS_CENSUS_H
#define JOCUS_BOARDS_CENSUS_H

#include "boards/board.h"
#include "core/job.h"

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

/* Needs board->cells <= CENSUS_MOST_CELLS. False when the job's budget runs out. */
bool board_census_take(struct job *job, const struct board *board, struct census *result);

#endif
