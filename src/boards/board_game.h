/*
 * A board behind the game interface. A position is two numbers, the crosses and the noughts; a move's label
 * is its cell.
 */
#ifndef JOCUS_BOARDS_BOARD_GAME_H
#define JOCUS_BOARDS_BOARD_GAME_H

#include "boards/search/search.h"

/* Must not be moved once it has begun. */
struct board_game {
    struct board board;
    struct board_search *search;
    int64_t start[2];
    struct game game; /* Its first player is whoever moves from the start. */
};

/* `game->board` must be set. In play, the JSON gets "cells" ("x.o......") and "columns". */
bool board_game_begin(struct job *job, struct board_game *game, struct board_position start);

static inline struct position board_game_start(const struct board_game *game)
{
    return (struct position){game->start, 2};
}

#endif
