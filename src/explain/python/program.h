/* --python: a short program for this very problem, of the kind that a pupil could write in the exam. */
#ifndef JOCUS_EXPLAIN_PYTHON_PROGRAM_H
#define JOCUS_EXPLAIN_PYTHON_PROGRAM_H

#include "solve/answer.h"

/*
 * Appends a Python 3.9 program, commented in the text's language, that prints "NAME: answer" for each
 * question that has no error. It works the answers out itself; the solution only tells it how far to search.
 * Appends nothing if the game is too large for such a program.
 */
bool python_write(struct text *program, const struct solution *solution);

#endif
