/* The rules of a game in words, in the job's language. What is added to a text has no final stop. */
#ifndef JOCUS_EXPLAIN_WORDS_WORDING_H
#define JOCUS_EXPLAIN_WORDS_WORDING_H

#include "explain/words/move_words.h"
#include "report/report.h"
#include "rules/rules.h"

/* The position, the moves and the ending, as whole sentences. */
void rules_report(struct report *report, const struct rules *rules);

/* "a" or "(a, b)". */
void position_names_say(struct text *text, const struct rules *rules);
/* "The game ends as soon as a ≥ 45. The player who made that move wins if a ≤ 112, and otherwise loses". */
void ending_say(struct text *text, const struct rules *rules);
/* "A position is written (a, last), where last tells the previous move: 1 — add 1 to a; ...". */
void positions_convention_say(struct text *text, const struct rules *rules);
/* "(7, S), where 1 ≤ S ≤ 69". */
void starts_say(struct text *text, const struct rules *rules, const struct starts *starts);

#endif
