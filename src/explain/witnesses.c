#include "explain/witnesses.h"

#include "core/number.h"
#include "explain/algebra/sets.h"
#include "explain/line.h"
#include "explain/reasons.h"

#include <stdlib.h>

enum { LEAST_ROUND_NUMBER = 100 };

bool question_has_pick(const struct question *question, enum pick_kind kind)
{
    bool has = false;
    for (size_t i = 0; i < question->pick_count; i++) {
        has |= question->picks[i].kind == kind;
    }
    return has;
}

/* Whether the answer is made from all the starts that fit. */
static bool is_aggregate(const struct question *question)
{
    bool is_any = false;
    for (size_t i = 0; i < question->pick_count; i++) {
        is_any |= !pick_lists_values(&question->picks[i]);
    }
    return is_any;
}

bool lists_the_unknown(const struct question *question)
{
    bool lists = question->starts->selection.count == 1 && !is_aggregate(question);
    for (size_t i = 0; i < question->pick_count && lists; i++) {
        lists = pick_is_of_unknown(question, &question->picks[i]);
    }
    return lists;
}

int64_t round_beyond(int64_t number)
{
    int64_t unit = LEAST_ROUND_NUMBER;
    int64_t round = 0;
    while (unit <= number / 10) {
        unit *= 10;
    }
    return checked_multiply(greatest_of(number, 0) / unit + 1, unit, &round) ? round : number;
}

bool answer_is_early(const struct answer *answer, int64_t *enough)
{
    const struct question *question = answer->question;
    const struct pick *pick = &question->picks[0];
    if (question->pick_count != 1 || !lists_the_unknown(question) ||
        question->starts->selection.ranges[0].most != NULL ||
        (pick->kind != PICK_MIN && pick->kind != PICK_SMALLEST) || answer->values.count == 0 ||
        answer_count(answer) < (pick->kind == PICK_MIN ? 1 : pick->how_many)) {
        return false;
    }
    *enough = round_beyond(
        greatest_of(answer->values.items[0].first, answer->values.items[answer->values.count - 1].last));
    return true;
}

bool fitting_find(struct solver *solver, const struct answer *answer, run_array *fitting,
                  struct extent *extent)
{
    const struct question *question = answer->question;
    struct reach reach = NO_REACH;
    int64_t enough = 0;
    bool is_early = answer_is_early(answer, &enough);
    reach_add(&reach, question);
    /* Only claims of bounded depth can have a bound that is proved. */
    if (!is_early || !reach.any_length) {
        if (!starts_where(solver, question->starts, question->condition, fitting, extent)) {
            return false;
        }
        if (!is_early || extent->kind != EXTENT_SEARCHED) {
            return true;
        }
    }
    const struct starts *line = line_up_to(solver_job(solver), question->starts, enough);
    *fitting = (run_array){0};
    if (line == NULL || !starts_where(solver, line, question->condition, fitting, extent)) {
        return false;
    }
    *extent = (struct extent){EXTENT_SEARCHED, enough};
    return true;
}

run_array answer_set(struct job *job, const struct answer *answer)
{
    run_array runs = {0};
    run_array set = {0};
    for (size_t i = 0; i < answer->values.count; i++) {
        struct value_run run = answer->values.items[i];
        if (!array_push(
                job, &runs,
                (struct value_run){least_of(run.first, run.last), greatest_of(run.first, run.last)})) {
            return set;
        }
    }
    if (runs.count > 0) {
        qsort(runs.items, runs.count, sizeof *runs.items, number_compare); /* A run begins with its first. */
    }
    for (size_t i = 0; i < runs.count; i++) {
        set_append(job, &set, runs.items[i]);
    }
    return set;
}

struct search {
    struct tutor *tutor;
    const struct question *question;
    run_array unwitnessed; /* values of the answer */
    size_t wanted;
    struct witnesses *found;
};

static bool visit(void *context, const struct start *start)
{
    struct search *search = context;
    struct job *job = search->tutor->job;
    bool is_new = is_aggregate(search->question);
    for (size_t i = 0; i < search->question->pick_count && !is_aggregate(search->question); i++) {
        int64_t value = 0;
        if (!start_value(search->tutor->solver, start, search->question->picks[i].value, &value)) {
            return false;
        }
        if (set_contains(search->unwitnessed, value)) {
            search->unwitnessed = set_difference(job, search->unwitnessed, set_between(job, value, value));
            is_new = true;
        }
    }
    if (is_new) {
        search->found->starts[search->found->count++] = *start;
    }
    return search->found->count < search->wanted && search->unwitnessed.count > 0;
}

bool witnesses_find(struct tutor *tutor, const struct answer *answer, struct witnesses *found)
{
    const struct question *question = answer->question;
    struct search search = {tutor, question, answer_set(tutor->job, answer), MOST_WITNESSES, found};
    found->count = 0;
    if (search.unwitnessed.count == 0) {
        return job_ok(tutor->job);
    }
    if (is_aggregate(question) || set_size(search.unwitnessed) > MOST_WITNESSES) {
        search.wanted = 2;
    }
    if (!lists_the_unknown(question)) {
        struct extent extent;
        starts_visit(tutor->solver, question->starts, question->condition, visit, &search, &extent);
        return job_ok(tutor->job);
    }
    /* These need no search, which matters when millions fit. */
    struct start start = {0};
    bool counts = false;
    do {
        start.unknowns[0] = search.unwitnessed.items[0].first;
    } while (start_place(tutor->solver, question->starts, &start, &counts) && visit(&search, &start));
    return job_ok(tutor->job);
}
