/*
 * Picks a question's values out of a sieve: that of its unknown, or one that holds the values of a formula.
 */
#include "solve/answer.h"

#include "core/interner.h"
#include "core/number.h"
#include "solve/sieve.h"

#include <stdlib.h>

static bool fail_overflow(struct job *job)
{
    return job_fail(
        job, JOCUS_LIMIT,
        SAY("Overflow: the answer does not fit 64 bits", "Переполнение: ответ не умещается в 64 бита"));
}

static bool add_number(struct job *job, run_array *values, wide number)
{
    if (number >= RUN_ENDLESS || number < INT64_MIN) {
        return fail_overflow(job);
    }
    return array_push(job, values, (struct value_run){(int64_t)number, (int64_t)number});
}

static bool add_sum(struct job *job, const run_array *terms, run_array *values)
{
    /* The terms are distinct numbers of 64 bits, so no partial sum can leave 128. */
    wide sum = 0;
    for (size_t i = 0; i < terms->count; i++) {
        wide ends = (wide)terms->items[i].first + terms->items[i].last;
        wide count = (wide)terms->items[i].last - terms->items[i].first + 1;
        sum += count % 2 == 0 ? count / 2 * ends : ends / 2 * count;
    }
    return add_number(job, values, sum);
}

static bool add_product(struct job *job, const run_array *factors, run_array *values)
{
    for (size_t i = 0; i < factors->count; i++) {
        if (factors->items[i].first <= 0 && factors->items[i].last >= 0) {
            return add_number(job, values, 0);
        }
    }
    int64_t product = 1;
    for (size_t i = 0; i < factors->count; i++) {
        for (int64_t factor = factors->items[i].first; factor <= factors->items[i].last; factor++) {
            if (!checked_multiply(product, factor, &product)) {
                return fail_overflow(job);
            }
        }
    }
    return add_number(job, values, product);
}

static bool add_difference(struct job *job, const run_array *ascending, run_array *values)
{
    return add_number(job, values,
                      (wide)ascending->items[ascending->count - 1].last - ascending->items[0].first);
}

/* Replaces the values from `first` on by one. */
static bool total_up(struct job *job, enum total_kind total, run_array *values, size_t first)
{
    run_array parts = {values->items + first, values->count - first, 0};
    values->count = first;
    return (total == TOTAL_SUM       ? add_sum
            : total == TOTAL_PRODUCT ? add_product
                                     : add_difference)(job, &parts, values);
}

static bool pick_ascending(struct sieve *sieve, const struct pick *pick, run_array *values)
{
    wide count = 0;
    switch (pick->kind) {
    case PICK_MIN:
        return sieve_least(sieve, 1, values);
    case PICK_MAX:
        return sieve_greatest(sieve, 1, values);
    case PICK_MINMAX:
        return sieve_least(sieve, 1, values) && sieve_greatest(sieve, 1, values);
    case PICK_SMALLEST:
        return sieve_least(sieve, pick->how_many, values);
    case PICK_LARGEST:
        return sieve_greatest(sieve, pick->how_many, values);
    case PICK_COUNT:
        return sieve_count(sieve, &count) && add_number(solver_job(sieve->solver), values, count);
    default:
        return sieve_least(sieve, SIEVE_ALL, values);
    }
}

static bool pick_from(struct sieve *sieve, const struct pick *pick, struct answer *answer)
{
    bool needs_top = pick->kind != PICK_MIN && pick->kind != PICK_SMALLEST &&
                     (pick->kind != PICK_ALL || pick->descending || pick->total != TOTAL_NONE);
    if (needs_top && sieve_is_infinite(sieve)) {
        return job_fail_at(
            solver_job(sieve->solver), JOCUS_BAD_INPUT, &solver_rules(sieve->solver)->source,
            answer->question->span,
            SAY("Infinitely many starts fit, so this has no answer; give the range an end",
                "Подходящих позиций бесконечно много, так что ответа нет; ограничьте диапазон"));
    }
    size_t first = answer->values.count;
    if (!pick_ascending(sieve, pick, &answer->values)) {
        return false;
    }
    if (needs_top && sieve_runs_on(sieve)) {
        return job_fail_at(
            solver_job(sieve->solver), JOCUS_LIMIT, &solver_rules(sieve->solver)->source,
            answer->question->span,
            SAY("Starts go on fitting as far as the search went, to {0}; give the range an end",
                "Подходящие позиции не кончаются до самого конца перебора, до {0}; ограничьте диапазон",
                NUMBER(sieve->extent.limit)));
    }
    enum total_kind total = pick->kind == PICK_SUM       ? TOTAL_SUM
                            : pick->kind == PICK_PRODUCT ? TOTAL_PRODUCT
                                                         : pick->total;
    if (total != TOTAL_NONE && answer->values.count > first &&
        !total_up(solver_job(sieve->solver), total, &answer->values, first)) {
        return false;
    }
    if (pick->descending) {
        runs_reverse(&answer->values, first);
    }
    /* The least values are the least however the rest of the range turns out. */
    bool is_settled = (pick->kind == PICK_MIN || pick->kind == PICK_SMALLEST) && sieve_is_open(sieve) &&
                      sieve->extent.kind != EXTENT_SEARCHED;
    if (!is_settled && sieve->extent.kind > answer->extent.kind) {
        answer->extent = sieve->extent;
    }
    return true;
}

struct collector {
    struct solver *solver;
    const struct expression *formula;
    struct interner values;
};

static bool collect(void *context, const struct start *start)
{
    struct collector *collector = context;
    struct job *job = solver_job(collector->solver);
    int64_t value = 0;
    uint32_t number = 0;
    return start_value(collector->solver, start, collector->formula, &value) &&
           interner_add(job, &collector->values, &value, sizeof value, &number);
}

enum growth { FIXED, LINEAR, CURVED };

/* As the last unknown goes up. */
static enum growth growth_of(const struct expression *node, const struct starts *starts)
{
    if (!node || operation_is_claim(node->operation)) {
        return node ? CURVED : FIXED;
    }
    if (node->operation == OP_VARIABLE) {
        return node->value < SLOT_OF_FIRST_RANGE ? growth_of(starts->numbers[node->value], starts)
               : expression_is_slot(node, SLOT_OF_FIRST_RANGE + starts->selection.count - 1) ? LINEAR
                                                                                             : FIXED;
    }
    enum growth left = growth_of(node->left, starts);
    enum growth right = growth_of(node->right, starts);
    enum growth either = left > right ? left : right;
    bool is_linear = node->operation == OP_ADD || node->operation == OP_SUBTRACT ||
                     (node->operation == OP_MULTIPLY && (left == FIXED || right == FIXED));
    return is_linear ? either : either == FIXED && growth_of(node->test, starts) == FIXED ? FIXED : CURVED;
}

/* A linear formula takes its extreme values at the ends of a run of starts. */
static int64_t margin_for(const struct pick *pick, const struct starts *starts)
{
    if (pick->kind == PICK_ALL || pick->kind > PICK_LARGEST || growth_of(pick->value, starts) == CURVED) {
        return 0;
    }
    return pick->kind == PICK_SMALLEST || pick->kind == PICK_LARGEST ? pick->how_many : 1;
}

/* For several unknowns, or a formula of one: visits the starts that fit. */
static bool pick_by_visiting(struct solver *solver, const struct pick *pick, struct answer *answer)
{
    struct job *job = solver_job(solver);
    const struct question *question = answer->question;
    if (pick->kind == PICK_COUNT) {
        int64_t count = 0;
        return starts_count(solver, question->starts, question->condition, &count, &answer->extent) &&
               add_number(job, &answer->values, count);
    }
    struct collector collector = {.solver = solver, .formula = pick->value};
    struct sieve sieve = {.solver = solver};
    if (!starts_visit_ends(solver, question->starts, question->condition, margin_for(pick, question->starts),
                           collect, &collector, &sieve.extent) ||
        !array_reserve(job, &sieve.pieces, (size_t)collector.values.count + 1)) {
        return false;
    }

    for (uint32_t i = 0; i < collector.values.count; i++) {
        int64_t value = *(const int64_t *)interner_key(&collector.values, i, NULL);
        sieve.pieces.items[sieve.pieces.count++] = (struct sifted){{value, value, 1}, true};
    }
    qsort(sieve.pieces.items, sieve.pieces.count, sizeof *sieve.pieces.items, sifted_compare);
    bool ok = pick_from(&sieve, pick, answer);
    interner_free(job, &collector.values);
    job_free(job, sieve.pieces.items);
    return ok;
}

bool pick_is_of_unknown(const struct question *question, const struct pick *pick)
{
    const struct expression *value = pick->value;
    if (value && value->operation == OP_VARIABLE && value->value < SLOT_OF_FIRST_RANGE) {
        value = question->starts->numbers[value->value];
    }
    return question->starts->selection.count == 1 && (!value || value->operation == OP_VARIABLE);
}

static bool find_values(struct solver *solver, struct answer *answer)
{
    const struct question *question = answer->question;
    struct sieve sieve = {.solver = solver, .starts = question->starts, .condition = question->condition};
    bool is_filled = false;
    for (size_t i = 0; i < question->pick_count; i++) {
        const struct pick *pick = &question->picks[i];
        if (!pick_is_of_unknown(question, pick)) {
            if (!pick_by_visiting(solver, pick, answer)) {
                return false;
            }
            continue;
        }
        is_filled = is_filled || sieve_fill(&sieve, WIDE_ENDLESS);
        if (!is_filled || !pick_from(&sieve, pick, answer)) {
            return false;
        }
    }
    return true;
}

static bool find_winner(struct solver *solver, struct answer *answer)
{
    struct job *job = solver_job(solver);
    const struct rules *rules = solver_rules(solver);
    const struct starts *starts = answer->question->starts;
    const int64_t *position = answer->start.position;
    bool counts = false;
    enum ending ending = GOES_ON;
    if (!start_place(solver, starts, &answer->start, &counts) ||
        !rules_ending(job, rules, position, &ending)) {
        return false;
    }
    if (ending != GOES_ON) {
        return job_fail_at(
            job, JOCUS_BAD_INPUT, &rules->source, starts->span,
            SAY("The game is already over in this position", "В этой позиции игра уже окончена"));
    }
    return solver_judge(solver, position, &answer->verdict) &&
           (answer->verdict.outcome != OUTCOME_WIN ||
            solver_sort_moves(solver, position, &answer->winning_moves, &answer->unproved_moves));
}

bool answer_find(struct solver *solver, const struct question *question, struct answer *answer)
{
    struct job *job = solver_job(solver);
    *answer = (struct answer){.question = question, .error = question->error};
    if (!job_ok(job) || question->error ||
        (question_asks_winner(question) ? find_winner : find_values)(solver, answer)) {
        return job_ok(job);
    }
    if (job->error.status == JOCUS_INTERRUPTED) {
        return false;
    }
    solver_forget(solver);
    *answer = (struct answer){.question = question, .error = error_set_aside(job)};
    return answer->error != NULL;
}

bool solution_find(struct job *job, const struct rules *rules, struct solution *solution)
{
    *solution =
        (struct solution){.rules = rules,
                          .solver = solver_new(job, rules),
                          .answers = job_alloc(job, rules->questions.count + 1, sizeof *solution->answers)};
    while (job_ok(job) && solution->count < rules->questions.count &&
           answer_find(solution->solver, &rules->questions.items[solution->count],
                       &solution->answers[solution->count])) {
        solution->count++;
    }
    return job_ok(job);
}

jocus_status solution_status(const struct solution *solution)
{
    for (size_t i = 0; i < solution->count; i++) {
        if (solution->answers[i].error) {
            return solution->answers[i].error->status;
        }
    }
    return JOCUS_DONE;
}

int64_t answer_count(const struct answer *answer)
{
    wide count = 0;
    for (size_t i = 0; i < answer->values.count; i++) {
        struct value_run run = answer->values.items[i];
        wide length = (wide)run.last - run.first;
        count += run.last == RUN_ENDLESS ? INT64_MAX : (length < 0 ? -length : length) + 1;
    }
    return count < INT64_MAX ? (int64_t)count : INT64_MAX;
}

bool answer_list(struct job *job, const struct answer *answer, number_array *values)
{
    for (size_t i = 0; i < answer->values.count; i++) {
        struct value_run run = answer->values.items[i];
        for (; run.first != run.last; run.first += run.last < run.first ? -1 : 1) {
            if (!array_push(job, values, run.first)) {
                return false;
            }
        }
        if (!array_push(job, values, run.last)) {
            return false;
        }
    }
    return true;
}
