/* With several unknowns, all but the last are gone through one by one, and the last is sifted. */
#include "solve/starts.h"

#include "core/number.h"
#include "solve/ranges/evaluate.h"
#include "solve/sieve.h"

#include <string.h>

enum {
    STEPS_BETWEEN_POLLS = 1 << 10,
    /* How far each open unknown is searched, where no bound is proved. */
    SEARCHED_OF_TWO = 1000,
    SEARCHED_OF_MORE = 30
};

static bool check_scope(struct solver *solver, const struct scope *scope, const int64_t *position)
{
    return scope->fault.kind == FAULT_NONE ||
           rules_fail(solver_job(solver), solver_rules(solver), scope->fault, position);
}

static bool is_selected(const struct selection *selection, struct scope *scope)
{
    for (size_t i = 0; i < selection->count; i++) {
        const struct range *range = &selection->ranges[i];
        int64_t value = scope->slots[SLOT_OF_FIRST_RANGE + i];
        if (value < expression_value(range->least, scope) ||
            (range->most && value > expression_value(range->most, scope))) {
            return false;
        }
    }
    return !selection->filter || expression_value(selection->filter, scope);
}

bool start_place(struct solver *solver, const struct starts *starts, struct start *start, bool *counts)
{
    const struct rules *rules = solver_rules(solver);
    struct scope scope = {0};
    memcpy(scope.slots + SLOT_OF_FIRST_RANGE, start->unknowns, sizeof start->unknowns);
    *counts = is_selected(&starts->selection, &scope);
    struct fault fault = scope.fault;
    for (size_t i = 0; i < rules->count; i++) {
        start->position[i] = expression_value(starts->numbers[i], &scope);
    }
    /* The filter may be there to keep out the very values at which the numbers cannot be worked out. */
    scope.fault = *counts ? scope.fault : fault;
    if (!check_scope(solver, &scope, NULL) || !*counts) {
        return job_ok(solver_job(solver));
    }
    return solver_goes_on(solver, start->position, counts);
}

struct claimant {
    struct solver *solver;
    const int64_t *position;
};

static int64_t answer_claim(void *context, const struct expression *claim)
{
    const struct claimant *claimant = context;
    int64_t value = 0;
    bool ok = job_ok(solver_job(claimant->solver)) &&
              solver_claim(claimant->solver, claimant->position, claim, &value);
    return ok ? value : 0;
}

bool start_value(struct solver *solver, const struct start *start, const struct expression *expression,
                 int64_t *value)
{
    struct claimant claimant = {solver, start->position};
    struct scope scope = {.claim = answer_claim, .context = &claimant};
    memcpy(scope.slots, start->position, solver_rules(solver)->count * sizeof *start->position);
    memcpy(scope.slots + SLOT_OF_FIRST_RANGE, start->unknowns, sizeof start->unknowns);
    *value = expression_value(expression, &scope);
    return job_ok(solver_job(solver)) && check_scope(solver, &scope, start->position);
}

bool start_fits(struct solver *solver, const struct starts *starts, const struct expression *condition,
                struct start *start, bool *fits)
{
    int64_t holds = 1;
    bool ok = start_place(solver, starts, start, fits) &&
              (!*fits || !condition || start_value(solver, start, condition, &holds));
    *fits = ok && *fits && holds;
    return ok;
}

bool starts_where(struct solver *solver, const struct starts *starts, const struct expression *condition,
                  run_array *runs, struct extent *extent)
{
    struct sieve sieve = {.solver = solver, .starts = starts, .condition = condition};
    bool ok = sieve_fill(&sieve, WIDE_ENDLESS) && sieve_least(&sieve, SIEVE_ALL, runs);
    *extent = sieve.extent;
    return ok;
}

bool starts_in_class(struct solver *solver, const struct starts *starts, enum operation claim, int64_t moves,
                     run_array *runs, struct extent *extent)
{
    const struct expression *condition =
        expression_make(solver_job(solver), (struct expression){.operation = claim, .value = moves});
    return condition && starts_where(solver, starts, condition, runs, extent);
}

static int64_t search_limit(const struct selection *selection)
{
    struct estimate variables[RULES_MOST_RANGES];
    struct stretch point = {0};
    estimate_ranges(selection, 0, WIDE_ENDLESS, variables, &point);
    wide highest_least = 1;
    for (size_t i = 0; i < selection->count; i++) {
        wide least = estimate_least(&variables[i], &point);
        highest_least = !selection->ranges[i].most && least > highest_least ? least : highest_least;
    }
    wide limit = highest_least - 1 +
                 (selection->count == 1   ? SIEVE_MOST_SEARCHED
                  : selection->count == 2 ? SEARCHED_OF_TWO
                                          : SEARCHED_OF_MORE);
    return limit < INT64_MAX ? (int64_t)limit : INT64_MAX - 1;
}

bool starts_bound(struct solver *solver, const struct starts *starts, const struct expression *condition,
                  struct extent *extent)
{
    struct sieve sieve = {.solver = solver, .starts = starts, .condition = condition};
    *extent = (struct extent){EXTENT_WHOLE, 0};
    for (; sieve.unknown < starts->selection.count; sieve.unknown++) {
        wide last = 0;
        if (starts->selection.ranges[sieve.unknown].most) {
            continue;
        }
        if (!sieve_bound(&sieve, &last)) {
            return false;
        }
        if (last >= INT64_MAX) {
            *extent = (struct extent){EXTENT_SEARCHED, search_limit(&starts->selection)};
            break;
        }
        *extent = (struct extent){EXTENT_PROVED, last > extent->limit ? (int64_t)last : extent->limit};
    }
    return true;
}

struct tour {
    struct sieve sieve;
    run_array runs;
    start_visitor visit; /* NULL to count only */
    void *context;
    int64_t margin; /* if not 0, only so many are visited at each end of a run */
    wide count;
};

/* False if the visitor has seen enough, too. */
static bool visit_runs(struct tour *tour)
{
    struct sieve *sieve = &tour->sieve;
    for (size_t i = 0; i < tour->runs.count; i++) {
        struct value_run run = tour->runs.items[i];
        wide length = (wide)run.last - run.first + 1;
        tour->count += length;
        if (!tour->visit) {
            continue;
        }
        bool skips = tour->margin > 0 && length > 2 * (wide)tour->margin;
        if (!sieve_charge(sieve, skips ? 2 * (wide)tour->margin : length)) {
            return false;
        }
        for (int64_t value = run.first; value <= run.last; value++) {
            value = skips && value == run.first + tour->margin ? run.last - tour->margin + 1 : value;
            bool counts = false;
            sieve->start.unknowns[sieve->unknown] = value;
            if (!start_place(sieve->solver, sieve->starts, &sieve->start, &counts) ||
                !tour->visit(tour->context, &sieve->start) ||
                (value % STEPS_BETWEEN_POLLS == 0 && !job_poll(solver_job(sieve->solver)))) {
                return false;
            }
        }
    }
    return true;
}

static void visit_only_start(struct tour *tour)
{
    struct sieve *sieve = &tour->sieve;
    bool fits = false;
    start_fits(sieve->solver, sieve->starts, sieve->condition, &sieve->start, &fits);
    tour->count = fits;
    if (fits && tour->visit) {
        tour->visit(tour->context, &sieve->start);
    }
}

/* Refuses at once if the unknowns that are gone through one by one have too many values. */
static bool charge_outer(struct sieve *sieve, const struct selection *outer, int64_t open_end)
{
    struct estimate variables[RULES_MOST_RANGES];
    struct stretch point = {0};
    estimate_ranges(outer, 0, open_end, variables, &point);
    wide rows = 1;
    for (size_t i = 0; i < outer->count && rows <= SIEVE_MOST_TRIED; i++) {
        const struct range *range = &outer->ranges[i];
        bool is_fixed = range->least->is_constant && (!range->most || range->most->is_constant);
        wide size = estimate_most(&variables[i], &point) - estimate_least(&variables[i], &point) + 1;
        rows *= is_fixed && size > 0 ? size : 1;
    }
    return sieve_charge(sieve, rows);
}

static bool visit_rows(struct tour *tour, struct extent *extent)
{
    struct sieve *sieve = &tour->sieve;
    struct selection outer = {sieve->starts->selection.ranges, sieve->unknown, NULL};
    struct scope scope = {0};
    struct selector selector = selector_new(&outer, &scope);
    selector.open_end = extent->limit;
    if (!charge_outer(sieve, &outer, extent->limit)) {
        return false;
    }
    for (enum selected selected = selector_next(&selector); selected != SELECTION_OVER;
         selected = selector_next(&selector)) {
        memcpy(sieve->start.unknowns, scope.slots + SLOT_OF_FIRST_RANGE, sizeof sieve->start.unknowns);
        tour->runs.count = 0;
        if (!sieve_charge(sieve, 1) ||
            (selected == SELECTED && !(sieve_fill(sieve, extent->limit) &&
                                       sieve_least(sieve, SIEVE_ALL, &tour->runs) && visit_runs(tour)))) {
            return false;
        }
    }
    return check_scope(sieve->solver, &scope, NULL);
}

/* With one unknown the sieve itself decides how far to search, by the work that it takes. */
static bool visit_row(struct tour *tour, struct extent *extent)
{
    struct sieve *sieve = &tour->sieve;
    if (!starts_where(sieve->solver, sieve->starts, sieve->condition, &tour->runs, extent)) {
        return false;
    }
    struct value_run *last = tour->runs.count > 0 ? &tour->runs.items[tour->runs.count - 1] : NULL;
    if (last && last->last == RUN_ENDLESS) {
        last->last = least_of(last->first, RUN_ENDLESS - 1 - SIEVE_MOST_SEARCHED) + SIEVE_MOST_SEARCHED;
        *extent = (struct extent){EXTENT_SEARCHED, last->last};
    }
    return visit_runs(tour);
}

static bool go_round(struct tour *tour, struct extent *extent)
{
    struct sieve *sieve = &tour->sieve;
    size_t unknowns = sieve->starts->selection.count;
    *extent = (struct extent){EXTENT_WHOLE, 0};
    if (unknowns == 0) {
        visit_only_start(tour);
    } else if (unknowns == 1) {
        visit_row(tour, extent);
    } else if (starts_bound(sieve->solver, sieve->starts, sieve->condition, extent)) {
        sieve->unknown = unknowns - 1;
        visit_rows(tour, extent);
    }
    return job_ok(solver_job(sieve->solver));
}

bool starts_visit(struct solver *solver, const struct starts *starts, const struct expression *condition,
                  start_visitor visit, void *context, struct extent *extent)
{
    return starts_visit_ends(solver, starts, condition, 0, visit, context, extent);
}

bool starts_visit_ends(struct solver *solver, const struct starts *starts, const struct expression *condition,
                       int64_t margin, start_visitor visit, void *context, struct extent *extent)
{
    struct tour tour = {.sieve = {.solver = solver, .starts = starts, .condition = condition},
                        .visit = visit,
                        .context = context,
                        .margin = margin};
    return go_round(&tour, extent);
}

bool starts_count(struct solver *solver, const struct starts *starts, const struct expression *condition,
                  int64_t *count, struct extent *extent)
{
    struct tour tour = {.sieve = {.solver = solver, .starts = starts, .condition = condition}};
    bool ok = go_round(&tour, extent);
    *count = tour.count < INT64_MAX ? (int64_t)tour.count : INT64_MAX;
    return ok;
}
