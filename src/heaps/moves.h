/* Moves in a position, and the winning ones under any valuation. */
#ifndef JOCUS_HEAPS_MOVES_H
#define JOCUS_HEAPS_MOVES_H

#include "heaps/valuation.h"

/* The stones taken lie between `left` and `right`, so both orders are moves, with one worth. */
struct heap_move {
    size_t heap; /* an index into the position's heaps */
    struct heap_option leaves;
};

typedef ARRAY(struct heap_move) heap_move_array;

/* Replaces the heaps of `after` with what the move leaves, in place of the old one. It borrows the games. */
bool heap_move_make(struct job *job, const struct heap_position *position, struct heap_move move,
                    struct heap_position *after);

/* Appends the winning moves that lead to distinct positions, until `moves` has `most`. */
bool heap_winning_moves(struct job *job, const struct valuation *valuation,
                        const struct heap_position *position, size_t most, heap_move_array *moves);

/* In words that a player can act on: "knock down the 7th bottle, leaving 6 and 18". */
void heap_move_say(struct text *text, const struct heap_position *position, struct heap_move move);

#endif
