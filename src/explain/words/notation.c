#include "explain/words/notation.h"

#include "core/number.h"
#include "explain/algebra/formula.h"
#include "rules/signs.h"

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
static bool compares(const struct expression *node, enum operation comparison, size_t slot)
{
    return node != NULL && node->operation == comparison && expression_is_slot(node->left, slot) &&
           node->right->is_constant;
}

/* Whether each move is barred by its own mark in this number, and by nothing else of the memory. */
static bool bars_by_mark(const struct rules *rules, size_t slot, size_t assignments)
{
    /* Whoever wrote the rules himself knows his numbers, and types them in --why. */
    bool bars = source_is_generated(rules->source.name) && rules->moves.count > 0 &&
                rules->count >= assignments &&
                rules_played_slots(rules) >> (rules->count + 1 - assignments) == 0;
    for (size_t i = 0; i < rules->moves.count && bars; i++) {
        const struct move_rule *move = &rules->moves.items[i];
        bars = move->count == assignments && move->assignments[1].value->is_constant &&
               move->assignments[1].slot == rules->count + 1 - assignments &&
               compares(move->selection.filter, OP_UNEQUAL, slot) &&
               move->selection.filter->right->value == move_mark(move);
    }
    return bars;
}

bool rules_ban_repeats(const struct rules *rules)
{
    return bars_by_mark(rules, rules->count - 1, 2);
}

bool rules_ban_own_repeats(const struct rules *rules)
{
    bool bans = bars_by_mark(rules, rules->count - 1, 3);
    for (size_t i = 0; i < rules->moves.count && bans; i++) {
        const struct assignment *shift = &rules->moves.items[i].assignments[2];
        bans = shift->slot == rules->count - 1 && expression_is_slot(shift->value, rules->count - 2);
    }
    return bans;
}

/*
 * The least value of the number at which the test can come out as `holds`; INT64_MIN if it sets no such
 * bound.
 */
static int64_t least_where(const struct expression *test, bool holds, size_t slot)
{
    if (test == NULL || !operation_is_inequality(test->operation) || !test->right->is_constant ||
        test->right->value == INT64_MAX) {
        return INT64_MIN;
    }
    const struct expression *side = test->left;
    bool bounds = expression_is_slot(side, slot) ||
                  (side->operation == OP_MIN &&
                   (expression_is_slot(side->left, slot) || expression_is_slot(side->right, slot)));
    bool is_strict = test->operation == OP_GREATER || test->operation == OP_AT_MOST;
    return bounds && holds == (test->operation >= OP_GREATER) ? test->right->value + is_strict : INT64_MIN;
}

/* Whether the test only asks for a least size that the number has anyway. */
static bool goes_without_saying(const struct expression *test, size_t slot, int64_t least)
{
    int64_t asked = least_where(test, true, slot);
    return asked != INT64_MIN && asked <= least && expression_is_slot(test->left, slot);
}

const struct expression *move_needed_filter(const struct rules *rules, const struct move_rule *move)
{
    const struct expression *filter = move->selection.filter;
    size_t slot = move->assignments[0].slot;
    int64_t least = least_where(rules->end, false, slot);
    if (filter == NULL || filter->operation != OP_AND) {
        return goes_without_saying(filter, slot, least) ? NULL : filter;
    }
    if (goes_without_saying(filter->left, slot, greatest_of(least, least_where(filter->right, true, slot)))) {
        return filter->right;
    }
    return goes_without_saying(filter->right, slot, least) ? filter->left : filter;
}

static void say_change(struct text *text, const struct assignment *assignment, const void *context)
{
    const struct expression *const *values = context;
    static const char *const SIGNS[OP_DIVIDE + 1] = {
        [OP_ADD] = "+", [OP_SUBTRACT] = "−", [OP_MULTIPLY] = "×", [OP_DIVIDE] = "÷"};
    const struct expression *value = assignment->value;
    bool has_sign = value->operation <= OP_DIVIDE && SIGNS[value->operation] != NULL &&
                    assignment_is_update(assignment) && value->right->left == NULL;
    const struct expression *shown = has_sign ? value->right : value;
    text_add(text, has_sign ? SIGNS[value->operation] : "→");
    formula_say(text, values != NULL ? formula_substitute(text->job, shown, values) : shown);
}

void move_sign_say(struct text *text, const struct rules *rules, const struct move_rule *move,
                   const struct expression *const values[SLOT_COUNT])
{
    move_sign_spell(text, rules, move, say_change, (const void *)values);
}

static bool is_mark(const struct rules *rules, int64_t mark)
{
    bool is_any = false;
    for (size_t i = 0; i < rules->moves.count; i++) {
        is_any |= move_mark(&rules->moves.items[i]) == mark;
    }
    return is_any;
}

void mark_say(struct text *text, const struct rules *rules, int64_t mark)
{
    size_t said = 0;
    for (size_t i = 0; i < rules->moves.count; i++) {
        if (move_mark(&rules->moves.items[i]) == mark) {
            text_say(text, said++ > 0 ? SAY(" or ", " или ") : SAY("after ", "после "));
            move_sign_say(text, rules, &rules->moves.items[i], NULL);
        }
    }
    if (said == 0) {
        text_say(text, SAY("at the start", "в начале"));
    }
}

void position_formula_say(struct text *text, const struct rules *rules,
                          const struct expression *const *numbers, bool move_is_known)
{
    bool says_marks = rules_ban_repeats(rules) && numbers[rules->count - 1] != NULL &&
                      numbers[rules->count - 1]->is_constant;
    size_t count = rules->count - says_marks;
    text_add(text, count > 1 ? "(" : "");
    for (size_t i = 0; i < count; i++) {
        text_add(text, i > 0 ? ", " : "");
        formula_say(text, numbers[i]);
    }
    text_add(text, count > 1 ? ")" : "");
    if (says_marks && !move_is_known && is_mark(rules, numbers[count]->value)) {
        text_add(text, " (");
        mark_say(text, rules, numbers[count]->value);
        text_add(text, ")");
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
