#include "rules/signs.h"

static uint32_t changed_slots(const struct move_rule *move)
{
    uint32_t slots = 0;
    for (size_t i = 0; i < move->count; i++) {
        slots |= UINT32_C(1) << move->assignments[i].slot;
    }
    return slots;
}

uint32_t rules_played_slots(const struct rules *rules)
{
    uint32_t played = (UINT32_C(1) << rules->heaps) - 1;
    uint32_t changed = 0;
    played |= (rules->end ? rules->end->slots : 0) | (rules->lose ? rules->lose->slots : 0);
    for (size_t round = 0; round < rules->count; round++) {
        for (const struct move_rule *move = rules->moves.items;
             move < rules->moves.items + rules->moves.count; move++) {
            changed |= changed_slots(move);
            for (const struct assignment *to = move->assignments; to < move->assignments + move->count;
                 to++) {
                /* With no ending to go by, memory is what is only ever overwritten. */
                played |= rules->end ? 0 : to->value->slots & UINT32_C(1) << to->slot;
                played |= played >> to->slot & 1 ? to->value->slots : 0;
            }
        }
    }
    return played & changed ? played & changed : changed;
}

bool move_is_pass(const struct rules *rules, const struct move_rule *move)
{
    uint32_t played = rules_played_slots(rules);
    size_t idle = 0;
    for (size_t i = 0; i < rules->moves.count; i++) {
        idle += (changed_slots(&rules->moves.items[i]) & played) == 0;
    }
    return idle == 1 && (changed_slots(move) & played) == 0 && move->selection.count == 0;
}

bool move_is_swap(const struct move_rule *move)
{
    const struct assignment *to = move->assignments;
    return move->count >= 2 && expression_is_slot(to[0].value, to[1].slot) &&
           expression_is_slot(to[1].value, to[0].slot);
}

bool assignment_is_update(const struct assignment *assignment)
{
    const struct expression *dividend = expression_rounded_up(assignment->value);
    return expression_is_slot(dividend ? dividend : assignment->value->left, assignment->slot);
}

void move_sign_spell(struct text *text, const struct rules *rules, const struct move_rule *move,
                     change_speller spell, const void *context)
{
    if (move_is_pass(rules, move)) {
        text_say(text, SAY("pass", "пас"));
        return;
    }
    uint32_t played = rules_played_slots(rules);
    uint32_t shown = changed_slots(move) & played ? played : changed_slots(move);
    bool needs_names = shown != played || (played & (played - 1)) != 0;
    size_t begin = text->size;
    size_t first = move_is_swap(move) ? 2 : 0;
    if (first > 0) {
        text_format(text, "%s↔%s", rules->names[move->assignments[0].slot],
                    rules->names[move->assignments[1].slot]);
    }
    for (const struct assignment *to = move->assignments + first; to < move->assignments + move->count;
         to++) {
        if (shown >> to->slot & 1) {
            text_format(text, "%s%s", text->size > begin ? ", " : "",
                        needs_names ? rules->names[to->slot] : "");
            spell(text, to, context);
        }
    }
}
