/*
 * Each expression is shown to be `slope * heap + c` for large heaps, where c may depend on the `for`
 * variables but not on the heap, and has a known bound. Two such lines cannot cross beyond the sum of their
 * bounds, so from there on every comparison, min and max has made up its mind.
 */
#include "heaps/rules/horizon.h"

#include "core/number.h"

enum { MOST_BOUND = 4000 };

struct line {
    int64_t slope, bound;
};

struct analysis {
    int64_t bounds[SLOT_COUNT]; /* of the `for` variables */
    int64_t last_crossing;
    bool failed;
};

static struct line combine(struct analysis *analysis, enum operation operation, struct line left,
                           struct line right)
{
    int64_t sum = left.bound + right.bound;
    bool level = left.slope == 0 && right.slope == 0;
    analysis->last_crossing = greatest_of(analysis->last_crossing, sum);
    switch (operation) {
    case OP_ADD:
        return (struct line){left.slope + right.slope, sum};
    case OP_SUBTRACT:
        return (struct line){left.slope - right.slope, sum};
    case OP_MIN:
        return (struct line){least_of(left.slope, right.slope), greatest_of(left.bound, right.bound)};
    case OP_MAX:
        return (struct line){greatest_of(left.slope, right.slope), greatest_of(left.bound, right.bound)};
    case OP_LESS:
    case OP_AT_MOST:
    case OP_GREATER:
    case OP_AT_LEAST:
    case OP_EQUAL:
    case OP_UNEQUAL:
    case OP_NOT:
        return (struct line){0, 1};
    case OP_MULTIPLY:
        analysis->failed |= !level;
        return (struct line){0, left.bound * right.bound};
    case OP_AND:
    case OP_OR:
    case OP_NEGATE:
    case OP_ABS:
    case OP_PRIME:
    case OP_DIVIDE:
    case OP_REMAINDER:
    case OP_GCD:
        analysis->failed |= !level;
        return (struct line){0, sum + 1};
    default:
        analysis->failed = true;
        return (struct line){0};
    }
}

static struct line line_of(struct analysis *analysis, const struct expression *expression)
{
    struct line line = {0};
    int64_t constant = 0;
    if (!expression || analysis->failed) {
        return line;
    }
    if (expression_constant(expression, &constant)) {
        line.bound = constant < -MOST_BOUND ? INT64_MAX : greatest_of(constant, -constant);
    } else if (expression->operation == OP_VARIABLE) {
        line = (struct line){expression->value == 0, analysis->bounds[expression->value]};
    } else {
        struct line left = line_of(analysis, expression->left);
        line = combine(analysis, expression->operation, left, line_of(analysis, expression->right));
    }
    analysis->failed |= line.bound > MOST_BOUND;
    return analysis->failed ? (struct line){0} : line;
}

/* Returns a bound on what the move takes. */
static int64_t check_move(struct analysis *analysis, const struct selection *selection,
                          const struct expression *rest)
{
    for (size_t i = 0; i < selection->count; i++) {
        struct line least = line_of(analysis, selection->ranges[i].least);
        struct line most = line_of(analysis, selection->ranges[i].most);
        analysis->failed |= least.slope != 0 || most.slope != 0;
        analysis->bounds[SLOT_OF_FIRST_RANGE + i] = greatest_of(least.bound, most.bound);
    }
    struct line filter = line_of(analysis, selection->filter);
    struct line left = line_of(analysis, rest);
    analysis->failed |= filter.slope != 0 || left.slope != 1;
    return left.bound;
}

int64_t heap_file_horizon(const struct rules *rules)
{
    struct analysis analysis = {0};
    int64_t taken = 0;
    for (size_t i = 0; i < rules->moves.count; i++) {
        const struct move_rule *move = &rules->moves.items[i];
        taken = greatest_of(taken, check_move(&analysis, &move->selection, move->assignments[0].value));
    }
    for (size_t i = 0; i < rules->splits.count; i++) {
        const struct split_rule *split = &rules->splits.items[i];
        taken = greatest_of(taken, check_move(&analysis, &split->selection, split->total));
    }
    analysis.failed |= line_of(&analysis, rules->end).slope != 0;
    return analysis.failed ? 0 : analysis.last_crossing + 2 * taken + 4;
}
