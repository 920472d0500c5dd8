/* Strategy trees and game trees of any game. */
#ifndef JOCUS_GAME_TREE_H
#define JOCUS_GAME_TREE_H

#include "game/game.h"

struct tree_request {
    struct position start;
    bool full;     /* every move of both players, not one for the winner and all for the loser */
    bool is_part;  /* of a longer text, under a heading of that */
    int64_t depth; /* in plies; 0 for all the way (a drawn line then stops where a position repeats) */
};

enum { TREE_MOST_NODES = 200000 };

/*
 * Writes the tree as an indented table and a picture, with the number of plays and the only moves.
 * In a draw, the first player's strategy is shown. Under `key`, the JSON gets {winner, plays, nodes}, the
 * nodes in depth-first order: {parent, ply, player, move, position, spelling, winner, only, over, cut}.
 */
bool tree_report(struct report *report, const char *key, const struct game *game,
                 const struct tree_request *request);

#endif
