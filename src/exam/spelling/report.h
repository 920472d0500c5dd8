/* The answers and explanations of a game of words. `index` is that of a question that has a `spelling`. */
#ifndef JOCUS_EXAM_SPELLING_REPORT_H
#define JOCUS_EXAM_SPELLING_REPORT_H

#include "exam/exam.h"

/* The JSON gets "players" and "answers". */
void spelling_answers_report(struct report *report, const struct exam *exam);
/* Who finishes each word, the winner's choices, and the plays that they allow. */
bool spelling_strategy_report(struct report *report, const struct exam *exam, size_t index);
/* Each question's strategy, with its tree unless that is too deep to read. The JSON gets "explanation". */
bool spelling_solution_report(struct report *report, const struct exam *exam);
/* Who wins once this state is written, and what each next letter is worth. The JSON gets "why". */
bool spelling_why_report(struct report *report, const struct exam *exam, size_t index, uint32_t state);
/* Appends a program that prints "NAME: winner [first letters]" for each question. */
void spelling_python_write(struct text *program, const struct exam *exam);

/* Borrows the exam. */
struct game spelling_game_of(const struct exam *exam, size_t index);

#endif
