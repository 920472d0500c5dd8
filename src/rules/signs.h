/* What a move is called: by what it does to the numbers in play, whatever it notes in the memory. */
#ifndef JOCUS_RULES_SIGNS_H
#define JOCUS_RULES_SIGNS_H

#include "rules/rules.h"

/*
 * The numbers that moves are named by, as bits: those that some move changes, without the memory, which only
 * decides what moves are allowed.
 */
uint32_t rules_played_slots(const struct rules *rules);
/* Whether the move changes nothing but memory, and is the only one of that kind. */
bool move_is_pass(const struct rules *rules, const struct move_rule *move);
bool move_is_swap(const struct move_rule *move);

/* Whether the assignment is `a = a OP operand`, or a division of `a` that rounds up. */
bool assignment_is_update(const struct assignment *assignment);

/* Appends what one assignment does, without the number's name: "+1". */
typedef void (*change_speller)(struct text *text, const struct assignment *assignment, const void *context);
/* The short sign of a move: "+1", "b×2", "a↔b", "pass". */
void move_sign_spell(struct text *text, const struct rules *rules, const struct move_rule *move,
                     change_speller spell, const void *context);

#endif
