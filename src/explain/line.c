#include "explain/line.h"

#include "explain/algebra/formula.h"
#include "explain/words/notation.h"

#include <string.h>

const struct expression *line_substitute(struct job *job, const struct rules *rules,
                                         const struct starts *line, const struct expression *expression)
{
    const struct expression *values[SLOT_COUNT] = {0};
    memcpy((void *)values, (const void *)line->numbers, rules->count * sizeof(const struct expression *));
    return formula_substitute(job, expression, values);
}

const struct starts *line_up_to(struct job *job, const struct starts *line, int64_t last)
{
    struct starts *closed = job_alloc(job, 1, sizeof *closed);
    struct range *range = job_alloc(job, 1, sizeof *range);
    if (closed == NULL || range == NULL) {
        return NULL;
    }
    *range = line->selection.ranges[0];
    range->most = formula_number(job, last);
    *closed = *line;
    closed->selection.ranges = range;
    return range->most != NULL ? closed : NULL;
}

/* `values` has the line's numbers, and a constant for each of the move's ranges. */
static bool add_branch(struct job *job, const struct rules *rules, const struct starts *line,
                       const struct move_rule *move, const struct expression *const *values,
                       branch_array *branches)
{
    const struct expression *never = formula_truth(job, false);
    struct branch branch = {.to = *line, .guard = formula_truth(job, true)};
    int64_t allowed = 0;
    if (move_needed_filter(rules, move) != NULL) {
        branch.guard = formula_substitute(job, move_needed_filter(rules, move), values);
    }
    if (!job_ok(job)) {
        return false;
    }
    if (!expression_constant(branch.guard, &allowed)) {
        const struct expression *filter = line->selection.filter;
        branch.to.selection.filter =
            filter != NULL ? formula_join(job, OP_AND, filter, branch.guard) : branch.guard;
    } else if (allowed == 0) {
        return true;
    }
    for (size_t i = 0; i < move->count; i++) {
        branch.to.numbers[move->assignments[i].slot] =
            formula_substitute(job, move->assignments[i].value, values);
    }
    struct text sign = text_new(job);
    const struct expression *ranges[SLOT_COUNT] = {0};
    for (size_t slot = SLOT_OF_FIRST_RANGE; slot < SLOT_COUNT; slot++) {
        ranges[slot] = values[slot];
    }
    move_sign_say(&sign, rules, move, ranges);
    branch.sign = text_string(&sign);
    const struct expression *ends = line_substitute(job, rules, &branch.to, rules->end ? rules->end : never);
    const struct expression *loses =
        line_substitute(job, rules, &branch.to, rules->lose ? rules->lose : never);
    branch.wins = formula_join(job, OP_AND, ends, formula_not(job, loses));
    branch.loses = formula_join(job, OP_AND, ends, loses);
    return job_ok(job) && array_push(job, branches, branch);
}

/* Clears `listable` if the move's ranges are not fixed and few. */
static bool add_move(struct job *job, const struct rules *rules, const struct starts *line,
                     const struct move_rule *move, branch_array *branches, bool *listable)
{
    struct selection ranges = {move->selection.ranges, move->selection.count, NULL};
    const struct expression *values[SLOT_COUNT] = {0};
    struct scope scope = {0};
    uint32_t varying = 0;
    for (size_t slot = 0; slot < rules->count; slot++) {
        values[slot] = line->numbers[slot];
        varying |= (uint32_t)!expression_constant(values[slot], &scope.slots[slot]) << slot;
    }
    for (size_t i = 0; i < ranges.count; i++) {
        *listable &= ((ranges.ranges[i].least->slots | ranges.ranges[i].most->slots) & varying) == 0;
    }
    struct selector selector = selector_new(&ranges, &scope);
    for (enum selected step; *listable && (step = selector_next(&selector)) != SELECTION_OVER;) {
        for (size_t slot = SLOT_OF_FIRST_RANGE; slot < SLOT_OF_FIRST_RANGE + ranges.count; slot++) {
            values[slot] = formula_number(job, scope.slots[slot]);
        }
        if (step == SELECTED && !add_branch(job, rules, line, move, values, branches)) {
            return false;
        }
        *listable = branches->count <= LINE_MOST_BRANCHES && selector.tried <= RULES_MOST_MOVES;
    }
    *listable &= scope.fault.kind == FAULT_NONE;
    return true;
}

bool line_branches(struct job *job, const struct rules *rules, const struct starts *line,
                   branch_array *branches)
{
    bool listable = true;
    *branches = (branch_array){0};
    for (size_t i = 0; i < rules->moves.count && listable; i++) {
        if (!add_move(job, rules, line, &rules->moves.items[i], branches, &listable)) {
            return false;
        }
    }
    branches->count = listable ? branches->count : 0;
    return true;
}
