/* Misère play as a valuation, so that winners, moves, tables and play need not know which kind it is. */
#ifndef JOCUS_HEAPS_MISERE_VALUATION_H
#define JOCUS_HEAPS_MISERE_VALUATION_H

#include "heaps/valuation.h"

/*
 * Uses Bouton's rule for Nim, and otherwise whichever is ready first: a quotient that covers the position,
 * or an exact search. The valuation is owned by the job, and borrows the position's rules.
 */
bool misere_valuation(struct job *job, const struct heap_position *position, struct valuation *valuation);

#endif
