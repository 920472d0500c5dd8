#include "explain/derivation/repetition.h"

#include "core/number.h"
#include "explain/algebra/formula.h"
#include "rules/signs.h"

#include <string.h>

enum { LONGEST_STEP = 64, LONGEST_CYCLE = 60 };

/* `S % 3 == 1` and the like. False if it is no such test, or makes the cycle too long. */
static bool note_remainder(const struct expression *test, struct period *period)
{
    const struct expression *remainder = test->left;
    struct linear_form form;
    if (remainder->operation != OP_REMAINDER || !test->right->is_constant || !remainder->right->is_constant ||
        remainder->right->value < 1 || remainder->right->value > LONGEST_CYCLE ||
        !formula_linear(remainder->left, &form)) {
        return false;
    }
    int64_t common = (int64_t)common_divisor((uint64_t)period->cycle, (uint64_t)remainder->right->value);
    period->cycle *= remainder->right->value / common;
    return period->cycle <= LONGEST_CYCLE;
}

/* Moves `edge` outwards past each point where a comparison changes. False if one is of no known form. */
static bool pass_thresholds(struct job *job, const struct expression *node, struct period *period,
                            int64_t *edge)
{
    struct linear_form form;
    if (node == NULL || node->slots == 0) {
        return true;
    }
    if (node->operation == OP_NOT || operation_is_junction(node->operation)) {
        return pass_thresholds(job, node->left, period, edge) &&
               pass_thresholds(job, node->right, period, edge);
    }
    if (!operation_is_comparison(node->operation)) {
        return false;
    }
    if (!formula_linear(formula_join(job, OP_SUBTRACT, node->right, node->left), &form)) {
        return note_remainder(node, period);
    }
    if (form.constant < -INT64_MAX / 2 || form.constant > INT64_MAX / 2) {
        return false;
    }
    int64_t factor = form.factors[SLOT_OF_FIRST_RANGE];
    if (factor != 0) {
        int64_t beyond = -form.constant / factor + period->outward;
        *edge = period->outward > 0 ? greatest_of(*edge, beyond) : least_of(*edge, beyond);
    }
    return true;
}

/* Finds or adds the track with the memory of this line. False if that is not fixed, or there are too many. */
static bool add_track(struct job *job, const struct rules *rules, const struct starts *line,
                      struct period *period)
{
    for (size_t slot = 1; slot < rules->count; slot++) {
        if (!line->numbers[slot]->is_constant) {
            return false;
        }
    }
    for (const struct track *track = period->tracks; track < period->tracks + period->track_count; track++) {
        size_t slot = 1;
        while (slot < rules->count && track->line.numbers[slot]->value == line->numbers[slot]->value) {
            slot++;
        }
        if (slot == rules->count) {
            return true;
        }
    }
    if (period->track_count == PERIOD_MOST_MEMORIES) {
        return false;
    }
    struct track *track = &period->tracks[period->track_count++];
    memcpy((void *)track->line.numbers, (const void *)line->numbers, sizeof line->numbers);
    track->line.numbers[0] = formula_variable(job, SLOT_OF_FIRST_RANGE, rules->names[0]);
    return job_ok(job) && line_branches(job, rules, &track->line, &track->branches) &&
           track->branches.count > 0;
}

static bool read_step(const struct branch *branch, bool is_of_starts, struct period *period)
{
    struct linear_form form;
    if (!formula_linear(branch->to.numbers[0], &form) || form.factors[SLOT_OF_FIRST_RANGE] != 1 ||
        form.constant < -LONGEST_STEP || form.constant > LONGEST_STEP) {
        return false;
    }
    period->outward = period->outward != 0 ? period->outward : form.constant < 0 ? 1 : -1;
    int64_t step = -form.constant * period->outward;
    period->reach = greatest_of(period->reach, step);
    if (is_of_starts) {
        period->steps[period->step_count++] = step;
    }
    return step > 0;
}

static bool read_tracks(struct job *job, const struct rules *rules, const struct starts *starts,
                        struct period *period)
{
    bool fits = rules_played_slots(rules) == 1 && add_track(job, rules, starts, period);
    for (size_t track = 0; fits && track < period->track_count; track++) {
        const branch_array *branches = &period->tracks[track].branches;
        for (size_t i = 0; fits && i < branches->count; i++) {
            fits = read_step(&branches->items[i], track == 0, period) &&
                   add_track(job, rules, &branches->items[i].to, period);
        }
    }
    return fits;
}

static bool holds_at(const struct expression *condition, int64_t number)
{
    struct scope scope = {.slots[SLOT_OF_FIRST_RANGE] = number};
    return condition != NULL && expression_value(condition, &scope) != 0;
}

/* On all the tracks together. */
static size_t allowed_moves(const struct period *period, const struct expression *end, int64_t number)
{
    size_t count = 0;
    for (const struct track *track = period->tracks; track < period->tracks + period->track_count; track++) {
        for (size_t i = 0; i < track->branches.count && !holds_at(end, number); i++) {
            count += holds_at(track->branches.items[i].guard, number);
        }
    }
    return count;
}

/* Finds the origin and the uniform part. False if the rules never settle down. */
static bool find_origin(struct job *job, const struct rules *rules, struct period *period)
{
    const struct expression *end = line_substitute(job, rules, &period->tracks[0].line, rules->end);
    int64_t unset = period->outward > 0 ? INT64_MIN : INT64_MAX;
    int64_t edge = unset;
    bool settles = pass_thresholds(job, end, period, &edge) && period->cycle == 1;
    for (const struct track *track = period->tracks; track < period->tracks + period->track_count; track++) {
        for (size_t i = 0; i < track->branches.count; i++) {
            settles = settles && pass_thresholds(job, track->branches.items[i].guard, period, &edge);
        }
    }
    if (!settles || edge == unset || holds_at(end, edge) ||
        (period_is_plain(period) && allowed_moves(period, end, edge) != period->step_count)) {
        return false;
    }
    int64_t all_allowed = 0;
    for (int64_t inward = 1; inward < PERIOD_MOST_POSITIONS / 2; inward++) {
        period->origin = edge - period->outward * inward;
        size_t allowed = allowed_moves(period, end, period->origin);
        all_allowed += period_is_plain(period) && allowed == period->step_count && all_allowed == inward - 1;
        if (allowed == 0) {
            period->uniform = inward - all_allowed;
            return true;
        }
    }
    return false;
}

/* False if a position is not decided. */
static bool mark(struct tutor *tutor, struct period *period, int64_t index)
{
    for (size_t track = 0; track < period->track_count; track++) {
        int64_t position[RULES_MOST_NUMBERS] = {period_position(period, index)};
        struct standing standing;
        for (size_t slot = 1; slot < tutor->rules->count; slot++) {
            position[slot] = period->tracks[track].line.numbers[slot]->value;
        }
        if (!tutor_judge(tutor, position, 0, &standing) || standing.verdict.outcome == OUTCOME_DRAW) {
            return false;
        }
        period->lost[index] |= (uint8_t)((standing.verdict.outcome == OUTCOME_LOSS) << track);
    }
    return true;
}

/* Marks positions until a window repeats. False if none does in time. */
static bool find_repeat(struct tutor *tutor, struct period *period)
{
    struct interner windows = {0};
    int64_t first_window = greatest_of(period->uniform - period->reach, 0);
    for (int64_t index = 0; index < PERIOD_MOST_POSITIONS && period->length == 0; index++) {
        int64_t begin = index + 1 - period->reach;
        if (!mark(tutor, period, index)) {
            return false;
        }
        if (begin < first_window) {
            continue;
        }
        uint8_t window[LONGEST_STEP + 1] = {(uint8_t)(begin % period->cycle)};
        uint32_t number = 0;
        memcpy(window + 1, period->lost + begin, (size_t)period->reach);
        if (!interner_add(tutor->job, &windows, window, (size_t)period->reach + 1, &number)) {
            return false;
        }
        period->window = first_window + number;
        period->length = begin - period->window;
    }
    period->first = period->window;
    while (period->first > 0 &&
           period->lost[period->first - 1] == period->lost[period->first - 1 + period->length]) {
        period->first--;
    }
    return period->length > 0;
}

const struct period *period_find(struct tutor *tutor, const struct starts *starts)
{
    struct period *period = job_alloc(tutor->job, 1, sizeof *period);
    if (period == NULL) {
        return NULL;
    }
    period->cycle = 1;
    bool is_found = read_tracks(tutor->job, tutor->rules, starts, period) &&
                    find_origin(tutor->job, tutor->rules, period) && find_repeat(tutor, period);
    return is_found ? period : NULL;
}
