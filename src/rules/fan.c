/* What is linear in the variable is monotonic, so the ends of a range vouch for all that lies between. */
#include "rules/fan.h"

#include "core/number.h"
#include "rules/moves.h"

enum { CHOICE = SLOT_OF_FIRST_RANGE };

static bool reads_choice(const struct expression *expression)
{
    return expression->slots >> CHOICE & 1;
}

static bool is_linear(const struct expression *node)
{
    if (!reads_choice(node) || node->operation == OP_VARIABLE) {
        return true;
    }
    if (node->operation == OP_NEGATE) {
        return is_linear(node->left);
    }
    bool is_multiple =
        node->operation == OP_MULTIPLY && !(reads_choice(node->left) && reads_choice(node->right));
    return (is_multiple || node->operation == OP_ADD || node->operation == OP_SUBTRACT) &&
           is_linear(node->left) && is_linear(node->right);
}

/* Whether the choices that pass it are always consecutive. */
static bool is_interval(const struct expression *test)
{
    if (test->operation == OP_AND) {
        return is_interval(test->left) && is_interval(test->right);
    }
    return !reads_choice(test) ||
           (operation_is_inequality(test->operation) && is_linear(test->left) && is_linear(test->right));
}

bool move_is_fan(const struct move_rule *move)
{
    bool is_fan =
        move->selection.count == 1 && (!move->selection.filter || is_interval(move->selection.filter));
    for (size_t i = 0; is_fan && i < move->count; i++) {
        is_fan = is_linear(move->assignments[i].value);
    }
    return is_fan;
}

static int64_t value_at(const struct expression *expression, struct scope *scope, int64_t choice)
{
    scope->slots[CHOICE] = choice;
    return expression_value(expression, scope);
}

/* Narrows the choices to those that pass the test. False if none does. */
static bool narrow(const struct expression *test, struct scope *scope, int64_t *least, int64_t *most)
{
    if (test->operation == OP_AND) {
        return narrow(test->left, scope, least, most) && narrow(test->right, scope, least, most);
    }
    bool begins = value_at(test, scope, *least) != 0;
    if (begins == (value_at(test, scope, *most) != 0)) {
        return begins;
    }
    int64_t low = *least;
    int64_t high = *most;
    while (high - low > 1) {
        int64_t middle = low + (high - low) / 2;
        *((value_at(test, scope, middle) != 0) == begins ? &low : &high) = middle;
    }
    *(begins ? most : least) = begins ? low : high;
    return true;
}

bool fan_from(const struct rules *rules, const struct move_rule *move, const int64_t *from, struct fan *fan)
{
    struct scope scope;
    scope_enter(&scope, rules, from);
    int64_t least = expression_value(move->selection.ranges[0].least, &scope);
    int64_t most = expression_value(move->selection.ranges[0].most, &scope);
    if (least <= most && (uint64_t)most - (uint64_t)least >= RULES_MOST_CHOICES) {
        return false;
    }
    bool has_any =
        least <= most && (!move->selection.filter || narrow(move->selection.filter, &scope, &least, &most));
    fan->count = has_any ? most - least + 1 : 0;
    for (size_t i = 0; i < rules->count; i++) {
        fan->first[i] = from[i];
        fan->step[i] = 0;
    }
    for (size_t i = 0; has_any && i < move->count; i++) {
        const struct assignment *assignment = &move->assignments[i];
        int64_t first = value_at(assignment->value, &scope, least);
        int64_t reach = 0;
        if (!checked_subtract(value_at(assignment->value, &scope, most), first, &reach)) {
            return false;
        }
        fan->first[assignment->slot] = first;
        fan->step[assignment->slot] = most > least ? reach / (most - least) : 0;
    }
    return scope.fault.kind == FAULT_NONE;
}
