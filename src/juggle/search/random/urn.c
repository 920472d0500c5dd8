#include "juggle/search/random/urn.h"

#include "core/number.h"
#include "juggle/search/count/formula.h"
#include "juggle/search/count/walks.h"
#include "juggle/search/random/cards.h"
#include "juggle/search/rotation.h"
#include "juggle/search/tree/corridor.h"

#include <string.h>

enum {
    MOST_HIGH_THROWS = 5,       /* expected in a deal of cards */
    MOST_TABLED_GROUPS = 22,    /* the table of subsets is kept whole */
    LONGEST_CHANCE_PRIME = 100, /* a longer random walk is next to never prime */
    MOST_WALKED_STATES = 5000   /* where cards could do instead */
};

/* Cards know no height, so they suit only one that few of their throws exceed. */
static bool prefers_cards(const struct pattern_request *request)
{
    if (!request_is_plain(request) || request->kind == PATTERNS_SUPERPRIME || request->balls == 0 ||
        request->most_period == SEARCH_ANY) {
        return false;
    }
    double slots = (double)least_of(request->height, request->most_period + request->balls - 1);
    double states = 1;
    for (unsigned ball = 0; ball < request->balls; ball++) {
        states *= (slots - ball) / (ball + 1);
    }
    double high_throws = request->most_period;
    for (unsigned height = 0; height < request->height && height < JUGGLE_MOST_HEIGHT; height++) {
        high_throws *= request->balls / (request->balls + 1.0);
    }
    bool is_large =
        states > MOST_WALKED_STATES ||
        least_of(request->height, (int64_t)request->balls * request->most_period) > JUGGLE_MOST_HEIGHT;
    return is_large && (request_is_unbounded(request) || high_throws < MOST_HIGH_THROWS);
}

uint32_t urn_count(const struct pattern_request *request)
{
    return prefers_cards(request) ? request->most_period - request->least_period + 1
                                  : request_stretch_count(request);
}

bool urn_make(struct job *job, const struct pattern_request *request, uint32_t number, struct urn *urn,
              bool *is_made)
{
    *urn = (struct urn){.kind = URN_WALKS, .request = request};
    *is_made = true;
    if (prefers_cards(request)) {
        urn->kind = URN_CARDS;
        urn->stretch.least = urn->stretch.most = request->least_period + number;
        return true;
    }
    if (!stretch_build(job, request, number, &urn->stretch)) {
        return false;
    }
    const struct space *space = urn->stretch.space;
    if (request_is_prime(request) && subsets_may_apply(space) && urn->stretch.least <= urn->stretch.most) {
        struct census census = {urn->stretch, space->banned, !stretch_is_whole(&urn->stretch)};
        if (!subsets_begin(job, &urn->subsets, &census)) {
            return false;
        }
        urn->kind = urn->subsets.group_count <= MOST_TABLED_GROUPS ? URN_SUBSETS : URN_WALKS;
    }
    *is_made =
        urn->kind != URN_WALKS || !request_is_prime(request) || urn->stretch.most <= LONGEST_CHANCE_PRIME;
    return true;
}

bool urn_weigh(struct job *job, const struct urn *urn, struct tally *weights)
{
    if (urn->kind != URN_WALKS) {
        return urn->kind == URN_CARDS ? cards_weigh(job, urn, weights)
                                      : subsets_count(job, &urn->subsets, true, weights);
    }
    const struct space *space = urn->stretch.space;
    struct census census = {urn->stretch, space->banned, true};
    struct walks_order order = {.rule = urn->request->kind == PATTERNS_ALL ? WALKS_NO_LOWER : WALKS_ABOVE,
                                .end_start = space->required & FEATURE_GROUND ? space->ground_nodes
                                                                              : space->node_count,
                                .by_start = true};
    return urn->stretch.least > urn->stretch.most || walks_count(job, &census, &order, weights);
}

/* Walks. */

/* For each stop, the ways from it to the end. One more entry is scratch. */
static bool weigh_stops(struct job *job, const struct corridor *corridor, struct tally *ways)
{
    bool ok = tally_grow(job, ways, corridor->stops.count + 1);
    for (size_t i = corridor->stops.count; ok && i-- > 0;) {
        const struct stop *stop = &corridor->stops.items[i];
        mp_set(&ways->counts[i], stop->count == 0);
        for (uint32_t door = stop->first; ok && door < stop->first + stop->count; door++) {
            ok = big_ok(job, mp_add(&ways->counts[i], &ways->counts[corridor->doors.items[door].stop],
                                    &ways->counts[i]));
        }
    }
    return ok;
}

static bool draw_walk(struct job *job, const struct corridor *corridor, const struct tally *ways,
                      struct random *random, uint32_t *cycle)
{
    mp_int *rank = &ways->counts[ways->size - 1];
    bool ok = big_random(job, random, ways->counts, rank);
    for (const struct stop *stop = corridor->stops.items; ok && stop->count > 0;) {
        const struct door *door = &corridor->doors.items[stop->first];
        for (; ok && mp_cmp(rank, &ways->counts[door->stop]) != MP_LT; door++) {
            ok = big_ok(job, mp_sub(rank, &ways->counts[door->stop], rank));
        }
        cycle[stop->time] = door->edge;
        stop = &corridor->stops.items[door->stop];
    }
    return ok;
}

/* A cycle whose start recurs is several of these walks, and is taken only as one of them. */
static bool draw_walks(struct job *job, const struct urn *urn, size_t part, size_t count,
                       const struct drawn *drawn)
{
    size_t periods = urn->stretch.most - urn->stretch.least + 1;
    uint32_t steps = urn->stretch.least + (uint32_t)(part % periods);
    uint32_t *cycle = job_alloc(job, steps, 2 * sizeof *cycle);
    struct corridor corridor;
    struct tally ways = {0};
    bool ok = cycle && corridor_begin(job, &corridor, urn->stretch.space, steps) &&
              corridor_dig(job, &corridor, (uint32_t)(part / periods)) && weigh_stops(job, &corridor, &ways);
    for (; ok && count > 0; count--) {
        ok = draw_walk(job, &corridor, &ways, drawn->random, cycle) && job_poll(job);
        cycle_rotate_least(cycle, steps, cycle + steps);
        ok = ok && (memcmp(cycle, cycle + steps, steps * sizeof *cycle) != 0 ||
                    drawn->take(job, drawn->context, urn->stretch.space, cycle, steps));
    }
    tally_end(job, &ways);
    return ok;
}

/* Subsets. */

struct rotator {
    const struct space *space;
    const struct drawn *drawn;
    uint32_t *rotated;
};

static bool take_rotated(struct job *job, void *context, const uint32_t *cycle, uint32_t steps)
{
    const struct rotator *rotator = context;
    cycle_rotate_least(cycle, steps, rotator->rotated);
    return rotator->drawn->take(job, rotator->drawn->context, rotator->space, rotator->rotated, steps);
}

bool urn_draw(struct job *job, const struct urn *urn, size_t part, size_t count, const struct drawn *drawn)
{
    struct job scratch;
    job_begin_child(&scratch, job);
    if (urn->kind == URN_WALKS) {
        draw_walks(&scratch, urn, part, count, drawn);
    } else if (urn->kind == URN_SUBSETS) {
        struct rotator rotator = {urn->stretch.space, drawn,
                                  job_alloc(&scratch, urn->stretch.most, sizeof(uint32_t))};
        if (rotator.rotated) {
            subsets_draw(&scratch, &urn->subsets, (uint32_t)part, count, drawn->random, take_rotated,
                         &rotator);
        }
    }
    while (urn->kind == URN_CARDS && count-- > 0 && job_poll(&scratch)) {
        cards_draw(&scratch, urn, (uint32_t)part, drawn);
    }
    return job_join(job, &scratch);
}
