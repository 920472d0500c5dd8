/* --answer: marks a pupil's answer, names the likely slip, and shows the play that refutes it. */
#ifndef JOCUS_EXPLAIN_MISTAKES_MARKING_H
#define JOCUS_EXPLAIN_MISTAKES_MARKING_H

#include "explain/mistakes/attempt.h"
#include "explain/tutor.h"

/*
 * The open object of the JSON gets, under the question's name, {right}; and for a wrong answer also
 * slips: [{id, words}], the likeliest first, and refutation: a list of sentences.
 */
bool marking_report(struct tutor *tutor, const struct attempt *attempt, bool *right);

#endif
