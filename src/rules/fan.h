/*
 * A move such as `a -= k for k in 1..a` leads to evenly spaced positions: a fan. Two of them give all the
 * rest, so there is no need to work each choice out.
 */
#ifndef JOCUS_RULES_FAN_H
#define JOCUS_RULES_FAN_H

#include "rules/rules.h"

/* The positions first + j * step, for j below `count`, in the order of the choices. */
struct fan {
    int64_t first[RULES_MOST_NUMBERS], step[RULES_MOST_NUMBERS];
    int64_t count;
};

/* Whether the move has one range, and its results and its condition are linear in that variable. */
bool move_is_fan(const struct move_rule *move);
/* For such a move. False if it meets a fault or a limit, which rules_moves would name. */
bool fan_from(const struct rules *rules, const struct move_rule *move, const int64_t *from, struct fan *fan);

static inline void fan_place(const struct fan *fan, size_t numbers, int64_t index, int64_t *position)
{
    for (size_t i = 0; i < numbers; i++) {
        position[i] = fan->first[i] + index * fan->step[i];
    }
}

#endif
