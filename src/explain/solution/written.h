/* --explain: the written solution that an examiner wants. */
#ifndef JOCUS_EXPLAIN_SOLUTION_WRITTEN_H
#define JOCUS_EXPLAIN_SOLUTION_WRITTEN_H

#include "explain/tutor.h"

/*
 * Follows the statement of the game and its questions, which it does not repeat. Tells the notation; then for
 * each `start` line, the classes and the questions about it. The JSON gets "explanation": for each such line
 * {starts, classes, period}, as far as it has them.
 */
bool written_report(struct tutor *tutor);

#endif
