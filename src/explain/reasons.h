/* Why one start does or does not meet a condition. */
#ifndef JOCUS_EXPLAIN_REASONS_H
#define JOCUS_EXPLAIN_REASONS_H

#include "explain/tutor.h"

/* How far the claims of a condition look. */
struct reach {
    int64_t win_class, loss_class; /* the highest k of first(k) or Wk, and of second(k) or Lk; else -1 */
    bool any_length;               /* first(), second() or winning_moves */
    bool unlucky_move;             /* second_may(1) */
};

#define NO_REACH ((struct reach){.win_class = -1, .loss_class = -1})

/* Widens `reach` by the claims of the question. A `winner` question is of any length. */
void reach_add(struct reach *reach, const struct question *question);
/* Whether the claims are about what a player can force, and not only about what may happen. */
bool reach_is_of_strategy(struct reach reach);
/* The plies to look ahead for that reach, or TO_THE_END. */
int64_t reach_plies(const struct rules *rules, struct reach reach);

/* "Petya wins in 2 moves", of a known standing with Petya to move. Owned by the job. */
const char *verdict_words(const struct tutor *tutor, const struct standing *standing);

/*
 * Appends, without a capital or a final stop, the facts that decide the condition at this start, each with
 * the move or the play that shows it.
 */
bool reasons_say(struct text *text, struct tutor *tutor, const struct start *start,
                 const struct expression *condition);

/* The claim whose reasons explain the answer to a `winner` question. NULL on failure. */
const struct expression *winner_claim(struct job *job, const struct answer *answer);

#endif
