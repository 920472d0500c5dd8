/* The part of an ending that says who has won. */
#ifndef JOCUS_EXAM_READER_GAME_VERDICTS_H
#define JOCUS_EXAM_READER_GAME_VERDICTS_H

#include "exam/reader/problem.h"

/* The rival in "его соперник считается победителем"; if there is none, the verdict itself. */
struct token *verdict_subject(struct clause clause, struct token *verdict);

/* What becomes of the player who moved last, if the clause says. `is_stuck` if it is of having no move. */
bool result_read(struct problem *problem, struct clause clause, bool is_stuck, bool has_condition,
                 enum result *result);

#endif
