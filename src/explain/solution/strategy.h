/* A winning strategy as a list: each move of the loser with its reply, and each lost position only once. */
#ifndef JOCUS_EXPLAIN_SOLUTION_STRATEGY_H
#define JOCUS_EXPLAIN_SOLUTION_STRATEGY_H

#include "explain/tutor.h"

/*
 * Lists the strategy from `depth` on: from the start if it is lost, or after the best move if it is won.
 * A long one is cut after its first replies, and followed by one whole play. A draw has none.
 */
bool strategy_report(struct tutor *tutor, const struct standing *start, int depth);

#endif
