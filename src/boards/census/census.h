/* Solves and counts every position of a small board. */
#ifndef JOCUS_BOARDS_CENSUS_CENSUS_H
#define JOCUS_BOARDS_CENSUS_CENSUS_H

#include "boards/board.h"
#include "boards/census/counts.h"

/* Needs board->cells <= CENSUS_MOST_CELLS. False when the job's budget runs out. */
bool board_census_take(struct job *job, const struct board *board, struct census *result);

#endif
