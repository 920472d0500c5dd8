/* The answer to "who wins, and how?" */
#ifndef JOCUS_HEAPS_ANSWER_H
#define JOCUS_HEAPS_ANSWER_H

#include "heaps/valuation.h"

enum { HEAP_MOST_MOVES = 10000 };

/*
 * The JSON gets "heaps", "winner", the valuation's own keys, "winning_moves", "more" if they were cut, and
 * "advice", the first of them in words. In a sum of games, each position is a list for each game.
 */
bool heap_answer_report(struct report *report, const struct valuation *valuation,
                        const struct heap_position *position);

#endif
