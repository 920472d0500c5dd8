#include "solve/ranges/evaluate.h"

#include "rules/moves.h"

#include <string.h>

/* A move with more choices than this is covered by one loose estimate. */
enum { MOST_LISTED_CHOICES = 1000, MOST_EXPONENT = 8 };

/* No finer stretch mends a loose estimate, so it counts as this many moves, and a proof gives up sooner. */
enum { WORK_OF_A_GUESS = 32 };

static struct estimate estimate_of_truth(enum truth truth)
{
    return estimate_between(truth == YES, truth != NO);
}

static enum truth differs(const struct estimate *x, wide number, struct stretch *stretch)
{
    enum truth is_above = estimate_reaches(x, number + 1, stretch);
    return is_above == YES ? YES : truth_or(is_above, truth_not(estimate_reaches(x, number, stretch)));
}

/* Most operands are leaves, which need not be copied. Others are worked out into `room`. */
static inline const struct estimate *operand(const struct expression *expression,
                                             const struct estimate_scope *scope, struct estimate *room)
{
    if (expression->operation == OP_VARIABLE) {
        return expression->value < SLOT_OF_FIRST_RANGE
                   ? &scope->position[expression->value]
                   : &scope->variables[expression->value - SLOT_OF_FIRST_RANGE];
    }
    *room = expression->is_constant ? estimate_line(0, expression->value) : estimate_of(expression, scope);
    return room;
}

static enum truth compare(const struct expression *comparison, const struct estimate_scope *scope)
{
    struct estimate rooms[2];
    const struct estimate *x = operand(comparison->left, scope, &rooms[0]);
    wide number = comparison->right->is_constant ? comparison->right->value : 0;
    if (!comparison->right->is_constant) {
        rooms[1] = estimate_subtract(x, operand(comparison->right, scope, &rooms[1]));
        x = &rooms[1];
    }
    switch (comparison->operation) {
    case OP_LESS:
        return truth_not(estimate_reaches(x, number, scope->stretch));
    case OP_AT_MOST:
        return truth_not(estimate_reaches(x, number + 1, scope->stretch));
    case OP_GREATER:
        return estimate_reaches(x, number + 1, scope->stretch);
    case OP_AT_LEAST:
        return estimate_reaches(x, number, scope->stretch);
    case OP_EQUAL:
        return truth_not(differs(x, number, scope->stretch));
    default:
        return differs(x, number, scope->stretch);
    }
}

static bool is_test(enum operation operation)
{
    return operation == OP_NOT || operation_is_comparison(operation) || claim_is_test(operation);
}

enum truth truth_of(const struct expression *expression, const struct estimate_scope *scope)
{
    enum operation operation = expression->operation;
    if (expression->is_constant) {
        return expression->value ? YES : NO;
    }
    if (operation == OP_AND) {
        enum truth left = truth_of(expression->left, scope);
        return left == NO ? NO : truth_and(left, truth_of(expression->right, scope));
    }
    if (operation == OP_OR) {
        enum truth left = truth_of(expression->left, scope);
        return left == YES ? YES : truth_or(left, truth_of(expression->right, scope));
    }
    if (operation == OP_NOT) {
        return truth_not(truth_of(expression->left, scope));
    }
    if (is_test(operation)) {
        return operation_is_claim(operation) ? scope->claim(scope->context, expression)
                                             : compare(expression, scope);
    }
    struct estimate value = estimate_of(expression, scope);
    return differs(&value, 0, scope->stretch);
}

/* Powers, primes and common divisors: exact on constants, and otherwise mostly unknown. */
static struct estimate apply_irregular(enum operation operation, const struct estimate *left,
                                       const struct estimate *right, struct stretch *stretch)
{
    int64_t x = 0;
    int64_t y = 0;
    int64_t result = 0;
    bool knows_right = estimate_is_constant(right, &y);
    if (knows_right && estimate_is_constant(left, &x) &&
        operation_apply(operation, x, y, &result) == FAULT_NONE) {
        return estimate_line(0, result);
    }
    stretch->work += operation == OP_POWER ? 0 : WORK_OF_A_GUESS;
    if (operation != OP_POWER) {
        return estimate_between(0, operation == OP_PRIME ? 1 : WIDE_ENDLESS);
    }
    if (!knows_right || y < 0 || y > MOST_EXPONENT) {
        stretch->may_fail = true;
        return (struct estimate){0};
    }
    struct estimate power = estimate_line(0, 1);
    for (int64_t i = 0; i < y; i++) {
        power = estimate_multiply(&power, left, stretch);
    }
    return power;
}

static struct estimate least_estimate(const struct estimate *x, const struct estimate *y,
                                      struct stretch *stretch)
{
    struct estimate minus_x = estimate_negate(x);
    struct estimate minus_y = estimate_negate(y);
    struct estimate greatest = estimate_max(&minus_x, &minus_y, stretch);
    return estimate_negate(&greatest);
}

static struct estimate apply(enum operation operation, const struct estimate *left,
                             const struct estimate *right, struct stretch *stretch)
{
    switch (operation) {
    case OP_NEGATE:
        return estimate_negate(left);
    case OP_ADD:
        return estimate_add(left, right);
    case OP_SUBTRACT:
        return estimate_subtract(left, right);
    case OP_MULTIPLY:
        return estimate_multiply(left, right, stretch);
    case OP_DIVIDE:
        return estimate_divide(left, right, stretch);
    case OP_REMAINDER:
        return estimate_remainder(left, right, stretch);
    case OP_ABS:
        return estimate_max(left, &(struct estimate){left->negated, left->below}, stretch);
    case OP_MAX:
        return estimate_max(left, right, stretch);
    case OP_MIN:
        return least_estimate(left, right, stretch);
    default:
        return apply_irregular(operation, left, right, stretch);
    }
}

/* As in Python, `and` and `or` yield one of their operands. */
static struct estimate choose(const struct expression *choice, const struct estimate_scope *scope)
{
    struct estimate left = {0};
    enum truth takes_left = MAYBE;
    if (choice->test) {
        takes_left = truth_of(choice->test, scope);
        left = takes_left == NO ? left : estimate_of(choice->left, scope);
    } else {
        left = estimate_of(choice->left, scope);
        takes_left = differs(&left, 0, scope->stretch);
        takes_left = choice->operation == OP_OR ? takes_left : truth_not(takes_left);
    }
    if (takes_left == YES) {
        return left;
    }
    struct estimate right = estimate_of(choice->right, scope);
    return takes_left == NO ? right : estimate_either(&left, &right);
}

struct estimate estimate_of(const struct expression *expression, const struct estimate_scope *scope)
{
    enum operation operation = expression->operation;
    struct estimate rooms[2];
    if (expression->is_constant || operation == OP_VARIABLE) {
        return *operand(expression, scope, &rooms[0]);
    }
    if (operation_is_junction(operation) || operation == OP_CHOICE) {
        return choose(expression, scope);
    }
    if (operation == OP_WINNING_MOVES) {
        return estimate_between(0, WIDE_ENDLESS);
    }
    if (is_test(operation)) {
        return estimate_of_truth(truth_of(expression, scope));
    }
    const struct estimate *left = operand(expression->left, scope, &rooms[0]);
    const struct estimate *right = expression->right ? operand(expression->right, scope, &rooms[1]) : left;
    return apply(operation, left, right, scope->stretch);
}

enum truth truth_at(const struct expression *test, const struct estimate *position, struct stretch *stretch)
{
    return test ? truth_of(test, &(struct estimate_scope){.stretch = stretch, .position = position}) : NO;
}

void estimate_ranges(const struct selection *selection, size_t first, wide open_end,
                     struct estimate *variables, struct stretch *stretch)
{
    struct estimate_scope scope = {.stretch = stretch, .variables = variables};
    for (size_t i = first; i < selection->count; i++) {
        const struct range *range = &selection->ranges[i];
        struct estimate most =
            range->most ? estimate_of(range->most, &scope) : estimate_between(open_end, open_end);
        variables[i] = (struct estimate){estimate_of(range->least, &scope).below, most.negated};
    }
}

struct mover {
    const struct rules *rules;
    const struct move_rule *move;
    struct estimate_scope scope;
    struct estimate *variables;
    estimate_visitor visit;
    void *context;
};

static bool visit_move(const struct mover *mover, enum truth exists)
{
    const struct move_rule *move = mover->move;
    mover->scope.stretch->work++;
    if (move->selection.filter) {
        exists = truth_and(exists, truth_of(move->selection.filter, &mover->scope));
    }
    if (exists == NO) {
        return true;
    }
    struct estimate to[RULES_MOST_NUMBERS];
    memcpy(to, mover->scope.position, mover->rules->count * sizeof *to);
    for (size_t i = 0; i < move->count; i++) {
        to[move->assignments[i].slot] = estimate_of(move->assignments[i].value, &mover->scope);
    }
    return mover->visit(mover->context, to, exists);
}

/* `room` is how many choices the ranges from `index` on may still list. */
static bool visit_choices(const struct mover *mover, size_t index, enum truth exists, int64_t room)
{
    const struct selection *selection = &mover->move->selection;
    if (index == selection->count) {
        return visit_move(mover, exists);
    }
    struct estimate least = estimate_of(selection->ranges[index].least, &mover->scope);
    struct estimate most = estimate_of(selection->ranges[index].most, &mover->scope);
    struct estimate spread = estimate_subtract(&most, &least);
    int64_t last = 0;
    if (estimate_is_constant(&spread, &last) && last < room) {
        for (int64_t i = 0; i <= last; i++) {
            struct estimate shift = estimate_line(0, i);
            mover->variables[index] = estimate_add(&least, &shift);
            if (!visit_choices(mover, index + 1, exists, room / (last + 1))) {
                return false;
            }
        }
        return true;
    }
    /* The two ends are sure moves if there are any; one loose estimate covers those between. */
    exists = truth_and(exists, estimate_reaches(&spread, 0, mover->scope.stretch));
    mover->scope.stretch->work += WORK_OF_A_GUESS;
    const struct estimate choices[] = {least, most, {least.below, most.negated}};
    for (size_t i = 0; i < COUNT_OF(choices) && exists != NO; i++) {
        mover->variables[index] = choices[i];
        if (!visit_choices(mover, index + 1, i < 2 ? exists : MAYBE, room / 3)) {
            return false;
        }
    }
    return true;
}

bool estimate_moves_of_line(const struct rules *rules, size_t line, const struct estimate *from,
                            struct stretch *stretch, estimate_visitor visit, void *context)
{
    struct estimate variables[RULES_MOST_RANGES];
    struct mover mover = {.rules = rules,
                          .move = &rules->moves.items[line],
                          .scope = {.stretch = stretch, .position = from, .variables = variables},
                          .variables = variables,
                          .visit = visit,
                          .context = context};
    return visit_choices(&mover, 0, YES, MOST_LISTED_CHOICES);
}

bool estimate_moves(const struct rules *rules, const struct estimate *from, struct stretch *stretch,
                    estimate_visitor visit, void *context)
{
    for (size_t line = 0; line < rules->moves.count; line++) {
        if (!estimate_moves_of_line(rules, line, from, stretch, visit, context)) {
            return false;
        }
    }
    return true;
}

static bool note_move(void *context, const struct estimate *to, enum truth exists)
{
    enum truth *any = context;
    (void)to;
    *any = truth_or(*any, exists);
    return *any != YES;
}

enum truth estimate_has_move(const struct rules *rules, const struct estimate *from, struct stretch *stretch)
{
    if (rules_always_move(rules)) {
        return YES;
    }
    enum truth any = NO;
    estimate_moves(rules, from, stretch, note_move, &any);
    return any;
}
