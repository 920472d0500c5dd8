/*
 * The methods, best first:
 *
 *     formula.h   plain patterns of any height that need not be prime
 *     walks.h     all others that need not be prime
 *     forests.h   primes, where the space is small
 *     subsets.h   superprimes likewise, and the primes of a space that filters have left thin
 *     tree/run.h  the rest, by a search
 *
 * The first four know only which edges are banned. Patterns that must have some features are counted by
 * inclusion and exclusion, banning each subset of those features in turn.
 */
#include "juggle/search/count/count.h"

#include "juggle/search/count/forests.h"
#include "juggle/search/count/formula.h"
#include "juggle/search/count/subsets.h"
#include "juggle/search/count/walks.h"
#include "juggle/search/tree/climber.h"
#include "juggle/search/tree/run.h"

enum {
    MOST_DENSE_GROUPS = 24, /* beyond which the sets, with their periods, need tens of gigabytes */
    STEPS_A_SET = 100,      /* what a set of the dynamic program costs, in steps of a search */
    STEPS_A_LONG_STEP = 4,  /* which looks ahead, and whose deep tree is underestimated */
    SIEVED_SETS_A_STEP = 2,
    STEPS_TO_ESTIMATE = 10000 /* a search of one period */
};

struct counting {
    struct job *job; /* the owner of the tally */
    bool by_period;
    struct tally *tally;
};

typedef bool (*census_taker)(struct job *job, const struct census *census, uint32_t required,
                             struct tally *tally);

static bool count_with_features(struct job *job, struct census census, uint32_t required,
                                uint32_t left_to_method, census_taker take, struct tally *tally)
{
    uint32_t banned = census.banned;
    uint32_t sieved = required & ~left_to_method;
    bool ok = true;
    uint32_t lacking = 0;
    do {
        struct tally part = {0};
        census.banned = banned | lacking;
        ok = take(job, &census, required & left_to_method, &part) &&
             tally_merge(job, tally, &part, __builtin_parity(lacking) ? -1 : 1);
        tally_end(job, &part);
        lacking = (lacking - sieved) & sieved;
    } while (ok && lacking != 0);
    return ok;
}

/* Patterns that need not be prime. */

static bool take_basic(struct job *job, const struct census *census, uint32_t required, struct tally *tally)
{
    const struct space *space = census->stretch.space;
    struct walks_order order = {.rule = WALKS_ABOVE,
                                .end_start = required ? space->ground_nodes : space->node_count};
    return walks_count(job, census, &order, tally);
}

static bool take_rotations(struct job *job, const struct census *census, uint32_t required,
                           struct tally *tally)
{
    const struct space *space = census->stretch.space;
    struct walks_order order = {.rule = WALKS_ANYWHERE,
                                .first_start =
                                    space->request->start == START_EXCITED ? space->ground_nodes : 0,
                                .end_start = required ? space->ground_nodes : space->node_count};
    return walks_count(job, census, &order, tally);
}

static bool take_cycles(struct job *job, const struct census *census, uint32_t required, struct tally *tally)
{
    (void)required;
    /* Burnside's lemma divides, which only a whole count can bear. */
    if (!shard_owns(census->shard, census->stretch.least)) {
        return true;
    }
    const struct space *space = census->stretch.space;
    struct census whole = {census->stretch, census->banned, true};
    struct walks_order order = {
        .rule = WALKS_ANYWHERE, .end_start = space->node_count, .with_divisors = !space->period};
    struct tally walks = {0};
    bool ok = space->period || walks_count(job, &whole, &order, &walks);
    /* Among the many states of one short period, a sweep that knows its length visits few. */
    for (uint32_t length = 1; ok && length <= space->period; length++) {
        whole.stretch.least = whole.stretch.most = length;
        ok = space->period % length != 0 || walks_count(job, &whole, &order, &walks);
    }
    ok = ok && cycles_from_walks(job, census->stretch, &walks, tally);
    tally_end(job, &walks);
    return ok;
}

/* Primes. */

static bool can_be_sieved(const struct subsets *subsets)
{
    return subsets->census.stretch.space->request->kind == PATTERNS_PRIME &&
           forests_apply(&subsets->skeleton);
}

static bool take_primes(struct job *job, const struct census *census, uint32_t required, struct tally *tally)
{
    (void)required;
    struct subsets subsets;
    if (!subsets_begin(job, &subsets, census)) {
        return false;
    }
    if (can_be_sieved(&subsets)) {
        return forests_count(job, census, &subsets.skeleton, tally);
    }
    if (subsets.group_count > SUBSETS_MOST_GROUPS) {
        return job_fail(job, JOCUS_LIMIT,
                        SAY("These filters leave too many states to count",
                            "С этими условиями состояний слишком много для подсчёта"));
    }
    return subsets_count(job, &subsets, false, tally);
}

static bool search_costs_more(struct job *job, const struct stretch *stretch, double steps, bool *costs_more)
{
    steps -= (double)STEPS_TO_ESTIMATE * (stretch->most - stretch->least + 1);
    for (uint32_t period = stretch->least; period <= stretch->most && steps >= 0; period++) {
        struct hunt hunt = hunt_plan(stretch->space, period, LINES_NONE);
        struct tree_size size;
        if (!hunt_estimate(job, &hunt, &size)) {
            return false;
        }
        steps -= size.nodes * (hunt_is_for_long_primes(&hunt) ? STEPS_A_LONG_STEP : 1);
    }
    *costs_more = steps < 0;
    return true;
}

static bool primes_need_no_search(struct job *job, const struct census *census, bool *need_none)
{
    const struct space *space = census->stretch.space;
    struct subsets subsets;
    *need_none = false;
    if (!subsets_may_apply(space) || !subsets_begin(job, &subsets, census)) {
        return job_ok(job);
    }
    if (can_be_sieved(&subsets)) {
        double steps = forests_cost(census, &subsets.skeleton) / SIEVED_SETS_A_STEP;
        return search_costs_more(job, &census->stretch, steps, need_none);
    }
    uint32_t groups = subsets.group_count;
    if (stretch_is_whole(&census->stretch)) {
        *need_none = groups <= SUBSETS_MOST_GROUPS;
        return true;
    }
    return groups > MOST_DENSE_GROUPS ||
           search_costs_more(job, &census->stretch, (double)(UINT32_C(1) << groups) * STEPS_A_SET, need_none);
}

/* Every kind but "all" has as many rotations as steps, and one at most that starts at the ground state. */
static bool count_aperiodic(struct job *job, const struct census *census, struct tally *tally)
{
    const struct space *space = census->stretch.space;
    const struct pattern_request *request = space->request;
    census_taker take = request_is_prime(request) ? take_primes : take_basic;
    uint32_t left_to_method = request_is_prime(request) ? FEATURE_LINK : FEATURE_GROUND;
    bool ok = count_with_features(job, *census, space->required, left_to_method, take, tally);
    if (!request->rotations || request->start == START_GROUND) {
        return ok;
    }
    for (size_t period = 1; ok && period < tally->size; period++) {
        ok = big_ok(job, mp_mul_d(&tally->counts[period], (mp_digit)period, &tally->counts[period]));
    }
    struct tally grounded = {0};
    ok = ok && (request->start != START_EXCITED ||
                (count_with_features(job, *census, space->required | FEATURE_GROUND, left_to_method, take,
                                     &grounded) &&
                 tally_merge(job, tally, &grounded, -1)));
    tally_end(job, &grounded);
    return ok;
}

static bool count_by_search(struct job *job, const struct stretch *stretch, struct tally *tally)
{
    for (uint32_t period = stretch->least; period <= stretch->most; period++) {
        struct search_result result;
        if (!search_run(job, stretch->space, period, &(struct search_order){.style = LINES_NONE}, &result) ||
            !tally_add_number(job, tally, period, result.found)) {
            return false;
        }
    }
    return true;
}

static bool count_census(struct job *job, const struct census *census, struct tally *tally)
{
    const struct space *space = census->stretch.space;
    const struct pattern_request *request = space->request;
    bool needs_no_search = !request_needs_judge(request);
    if (needs_no_search && request_is_prime(request) &&
        !primes_need_no_search(job, census, &needs_no_search)) {
        return false;
    }
    if (!needs_no_search) {
        return count_by_search(job, &census->stretch, tally);
    }
    if (request->kind != PATTERNS_ALL) {
        return count_aperiodic(job, census, tally);
    }
    return request->rotations
               ? count_with_features(job, *census, space->required, FEATURE_GROUND, take_rotations, tally)
               : count_with_features(job, *census, space->required, 0, take_cycles, tally);
}

static bool count_stretch(struct job *job, void *context, const struct stretch *stretch)
{
    const struct counting *counting = context;
    const struct pattern_request *request = stretch->space->request;
    bool by_period = counting->by_period || !stretch_is_whole(stretch) ||
                     (request->rotations && request->start != START_GROUND);
    struct census census = {*stretch, stretch->space->banned, by_period, request->shard};
    struct tally part = {0};
    bool ok = count_census(job, &census, &part) && tally_merge(counting->job, counting->tally, &part, 1);
    tally_end(job, &part);
    return ok;
}

bool patterns_count(struct job *job, const struct pattern_request *request, bool by_period,
                    struct tally *tally)
{
    if (formula_applies(request)) {
        return !shard_owns(request->shard, 0) || formula_count(job, request, tally);
    }
    return stretches_visit(job, request, false, count_stretch, &(struct counting){job, by_period, tally});
}
