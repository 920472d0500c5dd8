/*
 * Games of one number, and perhaps some memory, whose moves add or take fixed amounts: their losing positions
 * repeat, provably.
 */
#ifndef JOCUS_EXPLAIN_DERIVATION_PERIOD_H
#define JOCUS_EXPLAIN_DERIVATION_PERIOD_H

#include "explain/tutor.h"

/*
 * Proves the period and states the rule of play; for any other game it does nothing. `line` gives the memory,
 * and `starts` the values of the number that matter: a period that they do not span twice is not told. The
 * JSON gets "period": {length, from, growing, losing_remainders}, where `from` is the position nearest the
 * end that keeps it.
 */
bool period_report(struct tutor *tutor, const struct starts *line, const char *name, run_array starts);

#endif
