/* The options of play and of trees, for every command that has a game. */
#ifndef JOCUS_COMMANDS_PLAYING_H
#define JOCUS_COMMANDS_PLAYING_H

#include "commands/command.h"
#include "game/game.h"

/* --play, --side PLAYER, --move MOVE (repeated), --hint. */
extern const struct parameter PLAY_PARAMETERS[];
/* --full, --depth N. The command declares --tree itself, since only it can read a start. */
extern const struct parameter TREE_PARAMETERS[];

/* The person's: 0 for the first player, which is the default, and 1 for the second. */
bool call_side(const struct call *call, const struct game *game, int *side);
bool call_play(struct call *call, const struct game *game, struct position start);
/* The JSON gets "tree". */
bool call_tree(struct call *call, const struct game *game, struct position start);

#endif
