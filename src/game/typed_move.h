/* Finds the move that a person means. */
#ifndef JOCUS_GAME_TYPED_MOVE_H
#define JOCUS_GAME_TYPED_MOVE_H

#include "game/game.h"

/* Appends it to `found`, which is empty; or fails with JOCUS_BAD_INPUT. */
bool typed_move_read(struct job *job, const struct game *game, struct position from, const char *typed,
                     struct move_list *found);

#endif
