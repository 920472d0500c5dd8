/* --why: what one start is worth, and why it does or does not answer each question. */
#ifndef JOCUS_EXPLAIN_WHY_H
#define JOCUS_EXPLAIN_WHY_H

#include "explain/place.h"
#include "explain/tutor.h"

/*
 * The JSON gets "why": a list with an entry for each position that the place means (one value of S may give
 * several): {position, spelling, class, winner, winner_moves, line, moves: [{move, position, spelling, class,
 * outcome}], questions: {NAME: {is_start, fits, reason}}}. `outcome` is for the player who makes the move.
 * Where the game is too large to tell, `class`, `winner` and `outcome` are missing.
 */
bool why_report(struct tutor *tutor, const struct place *place);

#endif
