/*
 * The options that explain a rule file's game, for every command that has one:
 *
 *     if (call_wants_answers(call)) {
 *         solution_report(call->report, &solution);
 *     }
 *     return call_explain(call, &solution);
 *
 * The command lists PLAY_PARAMETERS and TREE_PARAMETERS (commands/playing.h) beside these.
 */
#ifndef JOCUS_COMMANDS_EXAM_EXPLAINING_H
#define JOCUS_COMMANDS_EXAM_EXPLAINING_H

#include "commands/playing.h"
#include "explain/mistakes/attempt.h"
#include "solve/answer.h"

/* --explain, --why START, --python, --answer "NAME: VALUES" (repeated), --tree START, --from START. */
extern const struct parameter EXPLAIN_PARAMETERS[];

/* Fails if an option asks for words, and the format holds only a picture or tables. */
bool call_check_format(const struct call *call);

/*
 * False where the result must stand alone: a program to save, a game in progress, a tree, a pupil's attempt.
 * Write no prose then. In JSON the answers are always wanted, except in play.
 */
bool call_wants_answers(const struct call *call);

/*
 * Does what these options ask, which may be nothing. The JSON gets "why", "python", "check", "tree" and
 * "play". A wrong --answer sets the call's status to JOCUS_SAYS_NO.
 */
bool call_explain(struct call *call, const struct solution *solution);

/* The position that an option's START means. */
bool call_position(const struct call *call, struct solver *solver, const char *option, int64_t *position);

/*
 * call_explain for a game of words. A START is a question's name, and perhaps the letters so far: "2: ПАР".
 */
struct exam;
bool call_explain_words(struct call *call, const struct exam *exam);

/* What those two share. */

/* Fails if another of these options comes with --play. */
bool call_plays_alone(const struct call *call);
/* Each --answer, owned by the job; NULL on failure. */
const struct attempt *call_attempts(const struct call *call, const struct solution *solution, size_t *count);
/* Alone and as text, the program is all that is printed, so that it can be saved and run. */
void call_report_program(const struct call *call, const struct text *program);

#endif
