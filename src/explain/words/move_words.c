/* The usual changes of a number have verbs of their own; any other is said as a replacement. */
#include "explain/words/move_words.h"

#include "explain/algebra/formula.h"
#include "explain/words/notation.h"
#include "rules/signs.h"

/* The only heap, and then each of several. */
static const struct heap_name {
    struct phrase object, into, out_of;
} HEAP_NAMES[] = {
    {{"the heap", "кучу"}, {"", ""}, {"", ""}},
    {{"the first heap", "первую кучу"},
     {" to the first heap", " в первую кучу"},
     {" from the first heap", " из первой кучи"}},
    {{"the second heap", "вторую кучу"},
     {" to the second heap", " во вторую кучу"},
     {" from the second heap", " из второй кучи"}},
    {{"the third heap", "третью кучу"},
     {" to the third heap", " в третью кучу"},
     {" from the third heap", " из третьей кучи"}},
};

/* Whether the move is allowed only when this division leaves no remainder. */
static bool divides_exactly(const struct expression *filter, const struct expression *division)
{
    int64_t divisor = 0;
    int64_t modulus = 0;
    int64_t remainder = 0;
    if (filter != NULL && filter->operation == OP_AND) {
        return divides_exactly(filter->left, division) || divides_exactly(filter->right, division);
    }
    return filter != NULL && filter->operation == OP_EQUAL && filter->left->operation == OP_REMAINDER &&
           expression_is_slot(filter->left->left, (size_t)division->left->value) &&
           expression_constant(division->right, &divisor) &&
           expression_constant(filter->left->right, &modulus) &&
           expression_constant(filter->right, &remainder) && modulus == divisor && remainder == 0;
}

enum verb { VERB_ADD, VERB_TAKE, VERB_MULTIPLY, VERB_DIVIDE, VERB_ROUND_DOWN, VERB_ROUND_UP, VERB_SET };

/*
 * {0} is what changes and {1} the other operand. For heaps that is a number, and {2} and {3} name the place.
 */
static const struct {
    struct phrase of_number, of_heap;
} VERBS[] = {
    [VERB_ADD] = {{"add {1} to {0}", "увеличить {0} на {1}"},
                  {"add {1} {1|stone|stones}{2}", "добавить{2} {1} {1|камень|камня|камней}"}},
    [VERB_TAKE] = {{"take {1} from {0}", "уменьшить {0} на {1}"},
                   {"take {1} {1|stone|stones}{3}", "убрать{3} {1} {1|камень|камня|камней}"}},
    [VERB_MULTIPLY] = {{"multiply {0} by {1}", "умножить {0} на {1}"},
                       {"multiply {0} by {1}", "увеличить {0} в {1} {1|раз|раза|раз}"}},
    [VERB_DIVIDE] = {{"divide {0} by {1}", "разделить {0} на {1}"},
                     {"divide {0} by {1}", "уменьшить {0} в {1} {1|раз|раза|раз}"}},
    [VERB_ROUND_DOWN] = {{"divide {0} by {1}, rounding down", "разделить {0} на {1} с округлением вниз"},
                         {"divide {0} by {1}, rounding down",
                          "уменьшить {0} в {1} {1|раз|раза|раз} с округлением вниз"}},
    [VERB_ROUND_UP] = {{"divide {0} by {1}, rounding up", "разделить {0} на {1} с округлением вверх"},
                       {"divide {0} by {1}, rounding up",
                        "уменьшить {0} в {1} {1|раз|раза|раз} с округлением вверх"}},
    [VERB_SET] = {{"set {0} to {1}", "сделать {0} равным {1}"}, {NULL, NULL}},
};

static enum verb verb_of(const struct assignment *assignment, const struct expression *filter)
{
    const struct expression *value = assignment->value;
    if (expression_is_slot(expression_rounded_up(value), assignment->slot)) {
        return VERB_ROUND_UP;
    }
    switch (expression_is_slot(value->left, assignment->slot) ? value->operation : OP_NUMBER) {
    case OP_ADD:
        return VERB_ADD;
    case OP_SUBTRACT:
        return VERB_TAKE;
    case OP_MULTIPLY:
        return VERB_MULTIPLY;
    case OP_DIVIDE:
        return divides_exactly(filter, value) ? VERB_DIVIDE : VERB_ROUND_DOWN;
    default:
        return VERB_SET;
    }
}

static void say_assignment(struct text *text, const struct rules *rules, const struct assignment *assignment,
                           const struct expression *filter)
{
    enum verb verb = verb_of(assignment, filter);
    const struct expression *operand = verb == VERB_SET ? assignment->value : assignment->value->right;
    int64_t amount = 0;
    if (verb != VERB_SET && rules_have_heaps(rules) && assignment->slot < rules->heaps &&
        expression_constant(operand, &amount)) {
        const struct heap_name *heap = &HEAP_NAMES[assignment->slot + (rules->heaps > 1)];
        text_say(text, &(struct message){VERBS[verb].of_heap,
                                         {PHRASE(&heap->object), NUMBER(amount), PHRASE(&heap->into),
                                          PHRASE(&heap->out_of)}});
        return;
    }
    if (verb == VERB_ADD && rules->heaps == 2 && assignment->slot < 2 &&
        expression_is_slot(operand, 1 - assignment->slot)) {
        text_say(text, SAY("add{0} as many stones as the other holds",
                           "добавить{0} столько камней, сколько в другой",
                           PHRASE(&HEAP_NAMES[assignment->slot + 1].into)));
        return;
    }
    text_say(text, &(struct message){
                       VERBS[verb].of_number,
                       {STRING(rules->names[assignment->slot]), STRING(formula_words(text->job, operand))}});
}

void selection_say(struct text *text, const struct selection *selection)
{
    for (size_t i = 0; i < selection->count; i++) {
        const struct range *range = &selection->ranges[i];
        text_say(text, i == 0 ? SAY(", where ", ", где ") : VERBATIM(", "));
        if (range->most == NULL) {
            text_format(text, "%s ≥ ", range->name);
            formula_say(text, range->least);
        } else {
            formula_say(text, range->least);
            text_format(text, " ≤ %s ≤ ", range->name);
            formula_say(text, range->most);
        }
    }
    if (selection->filter != NULL) {
        text_say(text, selection->count > 0 ? SAY(" and ", " и ") : SAY(", if ", ", если "));
        formula_say_condition(text, selection->filter, true);
    }
}

bool move_is_single_pass(const struct rules *rules, const struct move_rule *move)
{
    const struct assignment *spent = move->assignments;
    const struct expression *filter = move->selection.filter;
    bool is_single = move->count == 1 && spent->value->is_constant && spent->value->value == 1 &&
                     filter != NULL && filter->operation == OP_EQUAL &&
                     expression_is_slot(filter->left, spent->slot) && filter->right->is_constant &&
                     filter->right->value == 0 && move_is_pass(rules, move);
    for (const struct move_rule *other = rules->moves.items;
         other < rules->moves.items + rules->moves.count && is_single; other++) {
        for (size_t i = 0; i < other->count; i++) {
            is_single &= other == move || other->assignments[i].slot != spent->slot;
        }
    }
    return is_single;
}

void move_rule_say(struct text *text, const struct rules *rules, const struct move_rule *move)
{
    bool only_bans = rules_ban_repeats(rules) ||
                     rules_ban_own_repeats(rules); /* which rules_report says once for all the moves */
    size_t count = only_bans ? 1 : move->count;
    struct selection selection = move->selection;
    if (move_is_single_pass(rules, move)) {
        text_say(text, SAY("pass, unless either player already has",
                           "пропустить ход, если этого ещё не делал ни один из игроков"));
        return;
    }
    size_t first = move_is_swap(move) ? 2 : 0;
    if (first > 0) {
        text_say(text, SAY("swap {0} and {1}", "поменять {0} и {1} местами",
                           STRING(rules->names[move->assignments[0].slot]),
                           STRING(rules->names[move->assignments[1].slot])));
    }
    for (size_t i = first; i < count; i++) {
        if (i > 0) {
            text_say(text, i + 1 < count ? VERBATIM(", ") : SAY(" and ", " и "));
        }
        say_assignment(text, rules, &move->assignments[i], selection.filter);
    }
    selection.filter = only_bans ? NULL : move_needed_filter(rules, move);
    selection_say(text, &selection);
}

bool move_is_plain_step(const struct rules *rules, const struct move_rule *move)
{
    return move->count == 1 && move->selection.count == 0 && move_needed_filter(rules, move) == NULL &&
           verb_of(move->assignments, NULL) != VERB_SET && move->assignments->value->right->is_constant;
}
