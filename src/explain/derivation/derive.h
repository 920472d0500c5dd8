/* The steps of a ladder: for each class and each move, the inequality under which the move does its part. */
#ifndef JOCUS_EXPLAIN_DERIVATION_DERIVE_H
#define JOCUS_EXPLAIN_DERIVATION_DERIVE_H

#include "explain/derivation/ladder.h"

/* Fills in the steps of each rung that has neat ones. A game that has none is no failure. */
bool ladder_derive(struct job *job, const struct rules *rules, struct ladder *ladder);

#endif
