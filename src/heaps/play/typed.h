/* The move that a player means by what they typed. */
#ifndef JOCUS_HEAPS_PLAY_TYPED_H
#define JOCUS_HEAPS_PLAY_TYPED_H

#include "heaps/moves.h"

/*
 * Reads `2:7` or `2:7-8`, the row and the places to take, or in a single game the position that the move
 * leaves, in any order. Text of another form is just not `understood`; a move against the rules fails the
 * job.
 */
bool heap_move_read(struct job *job, const struct heap_position *position, const char *typed,
                    struct heap_move *move, bool *understood);

#endif
