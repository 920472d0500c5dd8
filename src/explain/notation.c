#include "explain/notation.h"

#include "core/number.h"
#include "explain/formula.h"

int64_t move_mark(const struct move_rule *move)
{
    return move->assignments[1].value->value;
}

bool rules_mark_moves(const struct rules *rules)
{
    bool marks = rules->moves.count > 0;
    for (size_t i = 0; i < rules->moves.count && marks; i++) {
        const struct move_rule *move = &rules->moves.items[i];
        marks = move->count == 2 && move->assignments[1].slot == rules->count - 1 &&
                move->assignments[1].value->is_constant;
    }
    return marks;
}

/* Whether the node compares a number of the position with a constant. */
static bool compares(const struct expression *node, enum operation comparison, int64_t slot)
{
    return node != NULL && node->operation == comparison && node->left->operation == OP_VARIABLE &&
           node->left->value == slot && node->right->is_constant;
}

bool rules_ban_repeats(const struct rules *rules)
{
    bool bans = rules->heaps > 0 && rules->count == rules->heaps + 1 && rules_mark_moves(rules);
    for (size_t i = 0; i < rules->moves.count && bans; i++) {
        const struct expression *filter = rules->moves.items[i].selection.filter;
        bans = compares(filter, OP_UNEQUAL, (int64_t)rules->heaps) &&
               filter->right->value == move_mark(&rules->moves.items[i]);
    }
    return bans;
}

static bool always_holds(const struct expression *filter, const struct expression *end, int64_t slot)
{
    if (!(compares(filter, OP_AT_LEAST, slot) || compares(filter, OP_GREATER, slot)) ||
        !(compares(end, OP_AT_MOST, slot) || compares(end, OP_LESS, slot))) {
        return false;
    }
    int64_t slack = 0; /* from the least number allowed up to the least in play */
    return checked_subtract(end->right->value, filter->right->value, &slack) &&
           slack >= (filter->operation == OP_GREATER) - (end->operation == OP_AT_MOST);
}

const struct expression *move_needed_filter(const struct rules *rules, const struct move_rule *move)
{
    const struct expression *filter = move->selection.filter;
    int64_t slot = (int64_t)move->assignments[0].slot;
    if (filter != NULL && filter->operation == OP_AND && always_holds(filter->left, rules->end, slot)) {
        return filter->right;
    }
    return always_holds(filter, rules->end, slot) ? NULL : filter;
}

static void say_change(struct text *text, const struct assignment *assignment,
                       const struct expression *const *values)
{
    static const char *const SIGNS[OP_DIVIDE + 1] = {
        [OP_ADD] = "+", [OP_SUBTRACT] = "−", [OP_MULTIPLY] = "×", [OP_DIVIDE] = "÷"};
    const struct expression *value = assignment->value;
    const struct expression *changed =
        formula_rounded_up(value) != NULL ? formula_rounded_up(value) : value->left;
    bool has_sign = value->operation <= OP_DIVIDE && SIGNS[value->operation] != NULL &&
                    changed->operation == OP_VARIABLE && changed->value == (int64_t)assignment->slot &&
                    value->right->left == NULL;
    const struct expression *shown = has_sign ? value->right : value;
    text_add(text, has_sign ? SIGNS[value->operation] : "→");
    formula_say(text, values != NULL ? formula_substitute(text->job, shown, values) : shown);
}

void move_sign_say(struct text *text, const struct rules *rules, const struct move_rule *move,
                   const struct expression *const values[SLOT_COUNT])
{
    bool hides_marks = rules_mark_moves(rules);
    for (size_t i = 0; i < (hides_marks ? 1 : move->count); i++) {
        text_add(text, i > 0 ? ", " : "");
        text_add(text, rules->count - hides_marks > 1 ? rules->names[move->assignments[i].slot] : "");
        say_change(text, &move->assignments[i], values);
    }
}

void position_formula_say(struct text *text, const struct rules *rules,
                          const struct expression *const *numbers, bool move_is_known)
{
    bool says_marks =
        rules_ban_repeats(rules) && numbers[rules->heaps] != NULL && numbers[rules->heaps]->is_constant;
    size_t count = rules->count - says_marks;
    text_add(text, count > 1 ? "(" : "");
    for (size_t i = 0; i < count; i++) {
        text_add(text, i > 0 ? ", " : "");
        formula_say(text, numbers[i]);
    }
    text_add(text, count > 1 ? ")" : "");
    for (size_t i = 0; i < rules->moves.count && says_marks && !move_is_known; i++) {
        if (move_mark(&rules->moves.items[i]) == numbers[count]->value) {
            text_say(text, SAY(" (after ", " (после "));
            move_sign_say(text, rules, &rules->moves.items[i], NULL);
            text_add(text, ")");
            break;
        }
    }
}

void position_say(struct text *text, const struct rules *rules, const int64_t *numbers, bool move_is_known)
{
    const struct expression *formulas[RULES_MOST_NUMBERS] = {0};
    for (size_t i = 0; i < rules->count; i++) {
        formulas[i] = formula_number(text->job, numbers[i]);
    }
    position_formula_say(text, rules, formulas, move_is_known);
}
