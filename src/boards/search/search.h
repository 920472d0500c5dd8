/* The exact value of any one position, by a search that remembers what it has proved. */
#ifndef JOCUS_BOARDS_SEARCH_SEARCH_H
#define JOCUS_BOARDS_SEARCH_SEARCH_H

#include "boards/board.h"
#include "game/game.h"

struct board_search;

/* The job owns the search, which borrows the board. NULL when memory runs out. */
struct board_search *board_search_new(struct job *job, const struct board *board);

/* The position must be reachable. A draw has PLIES_UNKNOWN, unless the board is full. */
bool board_search_judge(struct board_search *search, struct board_position position, struct verdict *verdict);

/* A move that keeps the value of an open position: of several, the one on the most lines. */
bool board_search_best(struct board_search *search, struct board_position position, int *cell);

#endif
