/* The part of a written solution that settles one question. */
#ifndef JOCUS_EXPLAIN_SOLUTION_ARGUMENT_H
#define JOCUS_EXPLAIN_SOLUTION_ARGUMENT_H

#include "explain/derivation/ladder.h"

/*
 * Tells which starts fit, the strategy from each start of the answer, why no other is the answer, and the
 * answer, which must have no error. It is called inside an array of the JSON, where it may add a tree.
 */
bool argument_report(struct tutor *tutor, const struct answer *answer);

#endif
