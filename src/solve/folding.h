/*
 * A game that looks only at the remainders of its growing numbers, such as one that ends on a last digit, is
 * infinite but has finitely many different positions. Folding takes each position to the one that stands for
 * it.
 */
#ifndef JOCUS_SOLVE_FOLDING_H
#define JOCUS_SOLVE_FOLDING_H

#include "game/game.h"
#include "rules/rules.h"

/* Zeroed, it folds nothing. */
struct folding {
    uint32_t slots; /* bit s is set if number s matters only by its remainder */
    int64_t modulus;
};

struct folding folding_find(const struct rules *rules);
/* Writes a position with the same verdict, whose folded numbers are below the modulus. */
void folding_apply(struct folding folding, struct position position, int64_t *folded);

#endif
