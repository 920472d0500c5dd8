/* The short signs of moves and positions, and the parts of the rules that can go without saying. */
#ifndef JOCUS_EXPLAIN_WORDS_NOTATION_H
#define JOCUS_EXPLAIN_WORDS_NOTATION_H

#include "rules/rules.h"

/* Whether every move changes one number, and leaves a constant mark in the position's last. */
bool rules_mark_moves(const struct rules *rules);
/* Of a move of such rules. */
int64_t move_mark(const struct move_rule *move);
/* Whether the marks do nothing but forbid the opponent's last move. */
bool rules_ban_repeats(const struct rules *rules);
/* Whether the last two numbers hold the marks of the last two moves, only to forbid a player his own. */
bool rules_ban_own_repeats(const struct rules *rules);

/* The move's filter without a bound that holds wherever the game is not over; NULL if nothing is left. */
const struct expression *move_needed_filter(const struct rules *rules, const struct move_rule *move);

/* "+1", "b×2", "a→a + b". `values`, which may be NULL, are put in for the variables of its ranges. */
void move_sign_say(struct text *text, const struct rules *rules, const struct move_rule *move,
                   const struct expression *const values[SLOT_COUNT]);

/* Where repeats are banned: "after +1", or "at the start" for a number that no move leaves. */
void mark_say(struct text *text, const struct rules *rules, int64_t mark);

/*
 * "S" or "(7, 2S)". Where repeats are banned, the mark is said as "S + 1 (after +1)"; or not at all if the
 * reader has just been told of the move.
 */
void position_formula_say(struct text *text, const struct rules *rules,
                          const struct expression *const *numbers, bool move_is_known);
void position_say(struct text *text, const struct rules *rules, const int64_t *numbers, bool move_is_known);

#endif
