/* A `move` line in words, in the text's language and without a final stop. */
#ifndef JOCUS_EXPLAIN_WORDS_MOVE_WORDS_H
#define JOCUS_EXPLAIN_WORDS_MOVE_WORDS_H

#include "rules/rules.h"

enum { MOST_NAMED_HEAPS = 3 };

/* Whether the numbers are spoken of as heaps of stones. */
static inline bool rules_have_heaps(const struct rules *rules)
{
    return rules->heaps > 0 && rules->heaps <= MOST_NAMED_HEAPS;
}

/* "multiply a by 2, if a is odd"; or for heaps, "add 1 stone to the first heap". */
void move_rule_say(struct text *text, const struct rules *rules, const struct move_rule *move);

/* ", where 1 ≤ k ≤ 3 and k is odd"; nothing for an empty selection. */
void selection_say(struct text *text, const struct selection *selection);

/* `move used = 1 if used == 0`, where no other move touches `used`. */
bool move_is_single_pass(const struct rules *rules, const struct move_rule *move);

/* Whether it is said as one verb and a fixed number, with no condition. */
bool move_is_plain_step(const struct rules *rules, const struct move_rule *move);

#endif
