#include "juggle/search/judge.h"

#include "juggle/search/passing.h"
#include "juggle/search/rotation.h"

static bool needs_matcher(const struct pattern_request *request)
{
    return request->includes.count > 0 || request->excludes.count > 0 || request->partner;
}

static bool removes_permutations(const struct pattern_request *request)
{
    return request->jugglers > 1 && !request->permutations;
}

bool request_needs_judge(const struct pattern_request *request)
{
    return needs_matcher(request) || removes_permutations(request) || request->connected ||
           request->symmetric;
}

static void prepare_trades(struct job *job, struct judge *judge)
{
    unsigned jugglers = judge->space->request->jugglers;
    unsigned orders = 1;
    for (unsigned i = 2; i <= jugglers; i++) {
        orders *= i;
    }
    judge->trades = space_find_trades(job, judge->space);
    judge->traded = job_alloc(job, judge->steps, sizeof *judge->traded);
    judge->rotated = job_alloc(job, judge->steps, sizeof *judge->rotated);
    judge->traders = job_alloc(job, orders, sizeof *judge->traders);
    for (unsigned turn = 1; judge->traders && turn < orders; turn++) {
        judge->traders[judge->trade_count++] = (uint8_t)trader_on_turn(jugglers, turn);
    }
}

bool judge_begin(struct job *job, struct judge *judge, const struct spelling *spelling, size_t steps)
{
    const struct space *space = spelling->space;
    *judge = (struct judge){.space = space, .steps = steps};
    judge->seen = job_alloc(job, space->states.count, sizeof *judge->seen);
    judge->matcher = needs_matcher(space->request) ? matcher_new(job, spelling, steps) : NULL;
    judge->roles = space->request->symmetric ? space_find_roles(job, space) : NULL;
    if (removes_permutations(space->request)) {
        prepare_trades(job, judge);
    }
    return job_ok(job);
}

void judge_end(struct judge *judge)
{
    matcher_end(judge->matcher);
    judge->matcher = NULL;
}

/* Whether the edges that have all of `features` leave nodes of different `classes`. */
static bool leave_apart(struct judge *judge, const uint32_t *cycle, const uint32_t *classes,
                        uint32_t features)
{
    const struct space_edge *edges = judge->space->edges.items;
    bool clashes = false;
    for (size_t i = 0; i < judge->steps; i++) {
        if ((edges[cycle[i]].features & features) == features) {
            bool *seen = &judge->seen[classes[edges[cycle[i]].from]];
            clashes |= *seen;
            *seen = true;
        }
    }
    for (size_t i = 0; i < judge->steps; i++) {
        judge->seen[classes[edges[cycle[i]].from]] = false;
    }
    return !clashes;
}

/* Edges go by state, so those that leave the starting state are the ones below a bound. */
static bool start_recurs(const struct judge *judge, const uint32_t *cycle)
{
    const struct space *space = judge->space;
    uint32_t bound = space->first_edge[space_above(space, space->edges.items[cycle[0]].from)];
    bool recurs = false;
    for (size_t i = 1; i < judge->steps; i++) {
        recurs |= cycle[i] < bound;
    }
    return recurs;
}

bool judge_kind(struct judge *judge, const uint32_t *cycle)
{
    const struct space *space = judge->space;
    enum pattern_kind kind = space->request->kind;
    if (!request_is_prime(space->request)) {
        return kind == PATTERNS_ALL || !start_recurs(judge, cycle);
    }
    return leave_apart(judge, cycle, space->state_of, 0) &&
           (kind == PATTERNS_PRIME || leave_apart(judge, cycle, space->shift_cycle, FEATURE_LINK));
}

static bool has_features(const struct judge *judge, const uint32_t *cycle)
{
    const struct space *space = judge->space;
    uint32_t features = 0;
    for (size_t i = 0; i < judge->steps; i++) {
        features |= space->edges.items[cycle[i]].features;
    }
    return (features & (space->required | space->banned)) == space->required;
}

static bool is_before(const uint32_t *one, const uint32_t *other, size_t steps)
{
    size_t i = 0;
    while (i < steps - 1 && one[i] == other[i]) {
        i++;
    }
    return one[i] < other[i];
}

/* Who is who changes the order of states and the spelling, so each relative is judged afresh. */
static bool is_listed(struct judge *judge, const uint32_t *cycle)
{
    const struct space *space = judge->space;
    bool has_a_start = space->request->start != START_EXCITED;
    for (size_t i = 0; !has_a_start && i < judge->steps; i++) {
        has_a_start = space->edges.items[cycle[i]].from >= space->ground_nodes;
    }
    return has_a_start && judge_kind(judge, cycle) && has_features(judge, cycle) &&
           (!judge->matcher || matcher_accepts(judge->matcher, cycle));
}

static bool has_lesser_relative(struct judge *judge, const uint32_t *cycle)
{
    size_t steps = judge->steps;
    const uint32_t *last = cycle;
    for (unsigned turn = 0; turn < judge->trade_count; turn++) {
        const uint32_t *trade = judge->trades + judge->traders[turn] * judge->space->edges.count;
        uint32_t least = NO_NUMBER;
        for (size_t i = 0; i < steps; i++) {
            uint32_t edge = trade[last[i]];
            judge->traded[i] = edge;
            least = edge < least ? edge : least;
        }
        last = judge->traded;
        if (least > cycle[0]) {
            continue;
        }
        cycle_rotate_least(judge->traded, steps, judge->rotated);
        if (is_before(judge->rotated, cycle, steps) && is_listed(judge, judge->rotated)) {
            return true;
        }
    }
    return false;
}

bool judge_admits(struct judge *judge, const uint32_t *cycle)
{
    const struct space *space = judge->space;
    return has_features(judge, cycle) &&
           (!space->request->connected || cycle_is_connected(space, cycle, judge->steps)) &&
           (!judge->roles || cycle_is_symmetric(space, judge->roles, cycle, judge->steps)) &&
           (!judge->matcher || matcher_accepts(judge->matcher, cycle)) && !has_lesser_relative(judge, cycle);
}
