/* The usual changes of a number have verbs of their own; any other is said as a replacement. */
#include "explain/wording.h"

#include "explain/formula.h"

void position_names_say(struct text *text, const struct rules *rules)
{
    text_add(text, rules->count > 1 ? "(" : "");
    for (size_t i = 0; i < rules->count; i++) {
        text_add(text, i > 0 ? ", " : "");
        text_add(text, rules->names[i]);
    }
    text_add(text, rules->count > 1 ? ")" : "");
}

void position_formula_say(struct text *text, const struct rules *rules,
                          const struct expression *const *numbers)
{
    text_add(text, rules->count > 1 ? "(" : "");
    for (size_t i = 0; i < rules->count; i++) {
        text_add(text, i > 0 ? ", " : "");
        formula_say(text, numbers[i]);
    }
    text_add(text, rules->count > 1 ? ")" : "");
}

static bool is_slot(const struct expression *node, size_t slot)
{
    return node != NULL && node->operation == OP_VARIABLE && node->value == (int64_t)slot;
}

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
           is_slot(filter->left->left, (size_t)division->left->value) &&
           expression_constant(division->right, &divisor) &&
           expression_constant(filter->left->right, &modulus) &&
           expression_constant(filter->right, &remainder) && modulus == divisor && remainder == 0;
}

/* In each phrase {0} is the number that changes, and {1} the other operand. */
static struct phrase verb_of(const struct assignment *assignment, const struct expression *filter,
                             const struct expression **operand)
{
    const struct expression *value = assignment->value;
    *operand = value->right;
    if (is_slot(formula_rounded_up(value), assignment->slot)) {
        return (struct phrase){"divide {0} by {1}, rounding up", "разделить {0} на {1} с округлением вверх"};
    }
    switch (is_slot(value->left, assignment->slot) ? value->operation : OP_NUMBER) {
    case OP_ADD:
        return (struct phrase){"add {1} to {0}", "увеличить {0} на {1}"};
    case OP_SUBTRACT:
        return (struct phrase){"take {1} from {0}", "уменьшить {0} на {1}"};
    case OP_MULTIPLY:
        return (struct phrase){"multiply {0} by {1}", "умножить {0} на {1}"};
    case OP_DIVIDE:
        if (divides_exactly(filter, value)) {
            return (struct phrase){"divide {0} by {1}", "разделить {0} на {1}"};
        }
        return (struct phrase){"divide {0} by {1}, rounding down", "разделить {0} на {1} с округлением вниз"};
    default:
        *operand = value;
        return (struct phrase){"set {0} to {1}", "сделать {0} равным {1}"};
    }
}

static void say_selection(struct text *text, const struct selection *selection)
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

void move_rule_say(struct text *text, const struct rules *rules, const struct move_rule *move)
{
    for (size_t i = 0; i < move->count; i++) {
        const struct expression *operand = NULL;
        struct phrase verb = verb_of(&move->assignments[i], move->selection.filter, &operand);
        struct text amount = text_new(text->job);
        formula_say(&amount, operand);
        if (i > 0) {
            text_say(text, i + 1 < move->count ? VERBATIM(", ") : SAY(" and ", " и "));
        }
        text_say(text, SAY(verb.english, verb.russian, STRING(rules->names[move->assignments[i].slot]),
                           STRING(text_string(&amount))));
        text_free(&amount);
    }
    say_selection(text, &move->selection);
}

void ending_say(struct text *text, const struct rules *rules)
{
    if (rules->end == NULL) {
        text_say(text, SAY("A player who cannot move loses", "Проигрывает тот, кто не может сделать ход"));
        return;
    }
    text_say(text, SAY("The game ends as soon as ", "Игра заканчивается, как только "));
    formula_say_condition(text, rules->end, true);
    int64_t loses = 0;
    if (rules->lose == NULL || expression_constant(rules->lose, &loses)) {
        text_say(text, loses != 0
                           ? SAY("; the player who made that move loses", "; сделавший этот ход проигрывает")
                           : SAY("; the player who made that move wins", "; сделавший этот ход выигрывает"));
        return;
    }
    text_say(text, SAY(". The player who made that move wins if ", ". Сделавший этот ход выигрывает, если "));
    formula_say_condition(text, rules->lose, false);
    text_say(text, SAY(", and otherwise loses", ", а иначе проигрывает"));
}

void starts_say(struct text *text, const struct rules *rules, const struct starts *starts)
{
    position_formula_say(text, rules, starts->numbers);
    say_selection(text, &starts->selection);
}
