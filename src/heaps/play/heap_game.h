/*
 * A heap position behind the game interface, for play, reviews and trees.
 *
 * Its numbers are the sizes of the heaps, in order. In a sum, -1 - g says that those after it are of game g.
 */
#ifndef JOCUS_HEAPS_PLAY_HEAP_GAME_H
#define JOCUS_HEAPS_PLAY_HEAP_GAME_H

#include "game/game.h"
#include "heaps/valuation.h"

/* All the moves of a position are listed only up to this many stones. A review lists none. */
enum { HEAP_GAME_MOST_STONES = 100000 };

/*
 * The game and its `start` are owned by the job, and borrow the valuation and the position's rules.
 * With `every_place`, moves that mirror each other or lie in equal heaps are all listed, as a player sees
 * them.
 */
bool heap_game_make(struct job *job, const struct valuation *valuation, const struct heap_position *position,
                    bool every_place, struct game *game, struct position *start);

#endif
