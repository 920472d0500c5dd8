/* Reads a game from a table of moves. */
#ifndef JOCUS_GAME_MOVE_TABLE_H
#define JOCUS_GAME_MOVE_TABLE_H

#include "game/graph_game.h"

/*
 * Each row is a move, `from,to`. A header that names the two columns ("from" and "to",
 * "source" and "target", "откуда" and "куда"...) may have a title above it, and other columns beside them.
 */
bool move_table_read(struct job *job, const struct source *source, struct graph_game *game);

/* Fails if a name seems to mean "no move", or two differ only as a slip of typing would make them. */
bool move_table_check_names(struct job *job, const struct graph_game *game);

#endif
