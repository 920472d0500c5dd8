/* Sends each question to the search, if it is shallow, or else to the oracle. */
#include "solve/solver.h"

#include "solve/oracle.h"
#include "solve/search.h"

#include <stdlib.h>

struct solver {
    struct job *job;
    const struct rules *rules;
    struct search search;
    struct oracle oracle;
    struct move_list options, winning; /* scratch */
    ARRAY(struct move) sorted;
    struct error unproved;
};

struct solver *solver_new(struct job *job, const struct rules *rules)
{
    if (rules->splits.count > 0) {
        job_fail_at(
            job, JOCUS_BAD_INPUT, &rules->source, rules->splits.items[0].span,
            SAY("`split` makes a game of many heaps: give this file to `heaps`, `grundy` or `quotient`",
                "«split» задаёт игру со многими кучами: такой файл решают команды heaps, grundy и quotient"));
        return NULL;
    }
    struct solver *solver = job_alloc(job, 1, sizeof *solver);
    if (solver) {
        solver->job = solver->search.job = solver->oracle.job = job;
        solver->rules = solver->search.rules = solver->oracle.rules = rules;
        solver->oracle.folding = folding_find(rules);
    }
    return solver;
}

struct job *solver_job(const struct solver *solver)
{
    return solver->job;
}

const struct rules *solver_rules(const struct solver *solver)
{
    return solver->rules;
}

uint64_t solver_work(const struct solver *solver)
{
    return solver->search.moves.work + solver->oracle.work;
}

void solver_forget(struct solver *solver)
{
    search_forget(&solver->search);
    oracle_forget(&solver->oracle);
}

static bool consult(struct solver *solver, const int64_t *position, int64_t need, struct verdict *verdict)
{
    return oracle_judge(&solver->oracle, position, need, verdict, &solver->unproved) &&
           (solver->unproved.status == JOCUS_DONE || job_fail_with(solver->job, &solver->unproved));
}

bool solver_goes_on(struct solver *solver, const int64_t *position, bool *goes_on)
{
    enum ending ending = GOES_ON;
    *goes_on = false;
    return rules_ending(solver->job, solver->rules, position, &ending) &&
           (ending != GOES_ON ||
            rules_has_move(solver->job, solver->rules, position, goes_on, &solver->search.moves.work));
}

bool solver_judge(struct solver *solver, const int64_t *position, struct verdict *verdict)
{
    return consult(solver, position, NEED_LENGTH, verdict);
}

bool solver_judge_within(struct solver *solver, const int64_t *position, int64_t plies,
                         struct verdict *verdict)
{
    const struct verdict undecided = {OUTCOME_DRAW, PLIES_UNKNOWN};
    if (plies > SEARCH_MOST_PLIES) {
        bool ok = consult(solver, position, plies, verdict);
        if (ok && (verdict->outcome == OUTCOME_DRAW || verdict->plies > plies)) {
            *verdict = undecided;
        }
        return ok;
    }
    for (verdict->plies = 0; verdict->plies <= plies; verdict->plies++) {
        for (verdict->outcome = OUTCOME_WIN; verdict->outcome <= OUTCOME_LOSS; verdict->outcome++) {
            bool forces = false;
            if (!search_forces(&solver->search, position, verdict->outcome, verdict->plies, &forces) ||
                forces) {
                return job_ok(solver->job);
            }
        }
    }
    *verdict = undecided;
    return true;
}

bool solver_may_end(struct solver *solver, const int64_t *position, int64_t ply, bool *may)
{
    return search_may_end(&solver->search, position, ply, may);
}

static int compare_moves(const void *left, const void *right)
{
    const struct move *one = left;
    const struct move *other = right;
    for (size_t i = 0; i < one->to.count; i++) {
        if (one->to.numbers[i] != other->to.numbers[i]) {
            return one->to.numbers[i] < other->to.numbers[i] ? -1 : 1;
        }
    }
    return (one->label > other->label) - (one->label < other->label);
}

/* Leaves in `sorted` the moves to distinct positions, ascending. A finished position has none. */
static bool sort_options(struct solver *solver, const int64_t *position)
{
    enum ending ending = GOES_ON;
    move_list_clear(&solver->options);
    solver->sorted.count = 0;
    if (!rules_ending(solver->job, solver->rules, position, &ending) ||
        (ending == GOES_ON && !rules_moves(solver->job, solver->rules, position, &solver->options)) ||
        !array_reserve(solver->job, &solver->sorted, move_count(&solver->options) + 1)) {
        return false;
    }
    struct move *sorted = solver->sorted.items;
    for (size_t i = 0; i < move_count(&solver->options); i++) {
        sorted[i] = move_at(&solver->options, i);
    }
    qsort(sorted, move_count(&solver->options), sizeof *sorted, compare_moves);
    for (size_t i = 0; i < move_count(&solver->options); i++) {
        if (i == 0 || !position_equal(sorted[i].to, sorted[solver->sorted.count - 1].to)) {
            sorted[solver->sorted.count++] = sorted[i];
        }
    }
    return true;
}

bool solver_sort_moves(struct solver *solver, const int64_t *position, struct move_list *winning,
                       struct move_list *unproved)
{
    bool ok = sort_options(solver, position);
    for (size_t i = 0; ok && i < solver->sorted.count; i++) {
        struct move move = solver->sorted.items[i];
        struct verdict after = {0};
        ok = oracle_judge(&solver->oracle, move.to.numbers, NEED_OUTCOME, &after, &solver->unproved);
        if (ok && solver->unproved.status != JOCUS_DONE) {
            ok = unproved ? move_list_add(solver->job, unproved, move.to, move.label)
                          : job_fail_with(solver->job, &solver->unproved);
        } else if (ok && after.outcome == OUTCOME_LOSS) {
            ok = move_list_add(solver->job, winning, move.to, move.label);
        }
    }
    return ok;
}

bool solver_winning_moves(struct solver *solver, const int64_t *position, struct move_list *moves)
{
    return solver_sort_moves(solver, position, moves, NULL);
}

static bool meets(struct solver *solver, const int64_t *position, struct demand demand, bool *holds)
{
    if (demand.by_any_play) {
        return solver_may_end(solver, position, demand.plies, holds);
    }
    if (demand.plies > SEARCH_MOST_PLIES) {
        struct verdict verdict = {0};
        bool ok = solver_judge_within(solver, position, demand.plies, &verdict);
        *holds = verdict.outcome == demand.outcome && verdict.plies > demand.not_by;
        return ok;
    }
    bool sooner = false;
    return search_forces(&solver->search, position, demand.outcome, demand.not_by, &sooner) &&
           (sooner || search_forces(&solver->search, position, demand.outcome, demand.plies, holds));
}

bool solver_claim(struct solver *solver, const int64_t *position, const struct expression *claim,
                  int64_t *value)
{
    bool ok = true;
    if (claim->operation == OP_WINNING_MOVES) {
        move_list_clear(&solver->winning);
        ok = solver_winning_moves(solver, position, &solver->winning);
        *value = (int64_t)move_count(&solver->winning);
    } else if (claim->value == ANY_LENGTH) {
        struct verdict verdict = {0};
        ok = consult(solver, position, NEED_OUTCOME, &verdict);
        *value = verdict.outcome == (claim->operation == OP_FIRST ? OUTCOME_WIN : OUTCOME_LOSS);
    } else {
        bool holds = false;
        ok = meets(solver, position, claim_demand(solver->rules, claim), &holds);
        *value = holds;
    }
    return ok;
}
