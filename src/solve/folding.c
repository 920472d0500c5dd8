/*
 * Finds the numbers that must be known in full; sums and products of the others can be taken modulo one
 * number.
 */
#include "solve/folding.h"

#include "core/number.h"

struct need {
    uint32_t exact; /* slots */
    int64_t modulus;
};

static void need_remainder(struct need *need, const struct expression *node);

/* False, with the modulus as it was, unless the divisor is a positive constant and their multiple fits. */
static bool widen_modulus(struct need *need, const struct expression *divisor)
{
    if (!divisor->is_constant || divisor->value <= 0) {
        return false;
    }
    int64_t common = (int64_t)common_divisor((uint64_t)need->modulus, (uint64_t)divisor->value);
    int64_t widened = 0;
    bool fits = checked_multiply(need->modulus, divisor->value / common, &widened);
    need->modulus = fits ? widened : need->modulus;
    return fits;
}

/* `node` may be NULL. */
static void need_value(struct need *need, const struct expression *node)
{
    if (!node || node->operation == OP_VARIABLE) {
        need->exact |= node ? node->slots : 0;
    } else if (node->operation == OP_REMAINDER && widen_modulus(need, node->right)) {
        need_remainder(need, node->left);
    } else {
        need_value(need, node->left);
        need_value(need, node->right);
        need_value(need, node->test);
    }
}

static void need_remainder(struct need *need, const struct expression *node)
{
    if (node->operation == OP_ADD || node->operation == OP_SUBTRACT || node->operation == OP_MULTIPLY) {
        need_remainder(need, node->left);
        need_remainder(need, node->right);
    } else if (node->operation != OP_VARIABLE) {
        need_value(need, node);
    }
}

static void need_move(struct need *need, const struct move_rule *move)
{
    need_value(need, move->selection.filter);
    for (size_t i = 0; i < move->selection.count; i++) {
        need_value(need, move->selection.ranges[i].least);
        need_value(need, move->selection.ranges[i].most);
    }
    for (size_t i = 0; i < move->count; i++) {
        const struct assignment *assignment = &move->assignments[i];
        (need->exact >> assignment->slot & 1 ? need_value : need_remainder)(need, assignment->value);
    }
}

struct folding folding_find(const struct rules *rules)
{
    struct need need = {.modulus = 1};
    uint32_t before = 0;
    need_value(&need, rules->end);
    need_value(&need, rules->lose);
    do {
        before = need.exact;
        for (size_t i = 0; i < rules->moves.count; i++) {
            need_move(&need, &rules->moves.items[i]);
        }
    } while (need.exact != before);
    return (struct folding){~need.exact, need.modulus};
}

void folding_apply(struct folding folding, struct position position, int64_t *folded)
{
    for (size_t i = 0; i < position.count; i++) {
        folded[i] = position.numbers[i];
        if (folding.slots >> i & 1) {
            operation_apply(OP_REMAINDER, position.numbers[i], folding.modulus, &folded[i]);
        }
    }
}
