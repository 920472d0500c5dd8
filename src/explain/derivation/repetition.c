#include "explain/derivation/repetition.h"

#include "core/number.h"
#include "explain/formula.h"

enum { LONGEST_STEP = 64 }; /* a window of outcomes is one word */

/* Moves `edge` outwards past each point where a comparison in the condition changes. False if one is not
 * linear. */
static bool pass_thresholds(struct job *job, const struct expression *node, int64_t outward, int64_t *edge)
{
    struct linear_form form;
    if (node == NULL || node->slots == 0) {
        return true;
    }
    if (node->operation == OP_NOT || node->operation == OP_AND || node->operation == OP_OR) {
        return pass_thresholds(job, node->left, outward, edge) &&
               pass_thresholds(job, node->right, outward, edge);
    }
    if (node->operation < OP_LESS || node->operation > OP_UNEQUAL ||
        !formula_linear(formula_join(job, OP_SUBTRACT, node->right, node->left), &form) ||
        form.constant < -INT64_MAX / 2 || form.constant > INT64_MAX / 2) {
        return false;
    }
    int64_t factor = form.factors[SLOT_OF_FIRST_RANGE];
    if (factor != 0) {
        int64_t beyond = -form.constant / factor + outward;
        *edge = outward > 0 ? greatest_of(*edge, beyond) : least_of(*edge, beyond);
    }
    return true;
}

static bool read_steps(const branch_array *branches, struct period *period)
{
    for (size_t i = 0; i < branches->count; i++) {
        struct linear_form form;
        if (!formula_linear(branches->items[i].to.numbers[0], &form) ||
            form.factors[SLOT_OF_FIRST_RANGE] != 1 || form.constant < -LONGEST_STEP ||
            form.constant > LONGEST_STEP) {
            return false;
        }
        period->outward = i > 0 ? period->outward : form.constant < 0 ? 1 : -1;
        period->steps[period->step_count++] = -form.constant * period->outward;
        period->reach = greatest_of(period->reach, period->steps[i]);
        if (period->steps[i] <= 0) {
            return false;
        }
    }
    return branches->count > 0;
}

static bool holds_at(const struct expression *condition, int64_t number)
{
    struct scope scope = {.slots[SLOT_OF_FIRST_RANGE] = number};
    return condition != NULL && expression_value(condition, &scope) != 0;
}

static size_t allowed_moves(const branch_array *branches, const struct expression *end, int64_t number)
{
    size_t count = 0;
    for (size_t i = 0; i < branches->count && !holds_at(end, number); i++) {
        count += holds_at(branches->items[i].guard, number);
    }
    return count;
}

/* Finds the steps, the origin and the uniform part. False if the game is not of this kind. */
static bool read_game(struct job *job, const struct rules *rules, struct period *period)
{
    struct starts line = {.numbers = {formula_variable(job, SLOT_OF_FIRST_RANGE, rules->names[0])}};
    branch_array branches;
    if (rules->count != 1 || !job_ok(job) || !line_branches(job, rules, &line, &branches) ||
        !read_steps(&branches, period)) {
        return false;
    }
    const struct expression *end = line_substitute(job, rules, &line, rules->end);
    int64_t unset = period->outward > 0 ? INT64_MIN : INT64_MAX;
    int64_t edge = unset;
    bool settles = pass_thresholds(job, end, period->outward, &edge);
    for (size_t i = 0; i < branches.count; i++) {
        settles = settles && pass_thresholds(job, branches.items[i].guard, period->outward, &edge);
    }
    if (!settles || edge == unset || allowed_moves(&branches, end, edge) != branches.count) {
        return false;
    }
    int64_t all_allowed = 0;
    for (int64_t inward = 1; inward < PERIOD_MOST_POSITIONS / 2; inward++) {
        period->origin = edge - period->outward * inward;
        size_t allowed = allowed_moves(&branches, end, period->origin);
        all_allowed += allowed == branches.count && all_allowed == inward - 1;
        if (allowed == 0) {
            period->uniform = inward - all_allowed;
            return true;
        }
    }
    return false;
}

/* Marks positions until a window repeats. False if none does in time, or a position is not decided. */
static bool find_repeat(struct tutor *tutor, struct period *period)
{
    struct interner windows = {0};
    int64_t first_window = greatest_of(period->uniform - period->reach, 0);
    uint64_t window = 0;
    for (int64_t index = 0; index < PERIOD_MOST_POSITIONS; index++) {
        int64_t position = period_position(period, index);
        struct standing standing;
        if (!tutor_judge(tutor, &position, 0, &standing) || standing.verdict.outcome == OUTCOME_DRAW) {
            return false;
        }
        period->lost[index] = standing.verdict.outcome == OUTCOME_LOSS;
        window = (window << 1 | period->lost[index]) & (UINT64_MAX >> (LONGEST_STEP - period->reach));
        int64_t begin = index + 1 - period->reach;
        uint32_t number = 0;
        if (begin < first_window) {
            continue;
        }
        if (!interner_add(tutor->job, &windows, &window, sizeof window, &number)) {
            return false;
        }
        period->window = first_window + number;
        period->length = begin - period->window;
        if (period->length > 0) {
            break;
        }
    }
    period->first = period->window;
    while (period->first > 0 &&
           period->lost[period->first - 1] == period->lost[period->first - 1 + period->length]) {
        period->first--;
    }
    return period->length > 0;
}

const struct period *period_find(struct tutor *tutor)
{
    struct period *period = job_alloc(tutor->job, 1, sizeof *period);
    return period != NULL && read_game(tutor->job, tutor->rules, period) && find_repeat(tutor, period)
               ? period
               : NULL;
}
