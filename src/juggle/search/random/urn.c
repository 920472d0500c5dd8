#include "juggle/search/random/urn.h"

#include "core/keep.h"
#include "core/number.h"
#include "juggle/search/count/formula.h"
#include "juggle/search/count/walks.h"
#include "juggle/search/random/cards.h"
#include "juggle/search/rotation.h"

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

/* A part of the walks is a start and a period. */
static size_t period_count(const struct urn *urn)
{
    return urn->stretch.most - urn->stretch.least + 1;
}

struct pot pot_of(const struct urn *urn, size_t part)
{
    return (struct pot){urn, part,
                        urn->kind == URN_WALKS ? urn->stretch.least + (uint32_t)(part % period_count(urn))
                                               : urn->stretch.most};
}

/* Only a false count in the store can give weight to an empty part. */
bool pot_open(struct job *job, struct pot *pot)
{
    const struct urn *urn = pot->urn;
    if (urn->kind == URN_SUBSETS) {
        pot->table = path_table_new(job, &urn->subsets, (uint32_t)pot->part);
        return pot->table || keep_fail_unfit(job);
    }
    return urn->kind == URN_CARDS ||
           odds_begin(job, &pot->odds, urn->stretch.space, (uint32_t)(pot->part / period_count(urn)),
                      pot->most_steps) ||
           keep_fail_unfit(job);
}

/* A cycle whose start recurs is several of these walks, and is taken only as one of them. */
static bool draw_walk(struct job *job, const struct pot *pot, const struct drawn *drawn, uint32_t *room)
{
    uint32_t steps = pot->most_steps;
    odds_draw(&pot->odds, drawn->random, room);
    cycle_rotate_least(room, steps, room + steps);
    return memcmp(room, room + steps, steps * sizeof *room) != 0 ||
           drawn->take(job, drawn->context, pot->urn->stretch.space, room, steps);
}

static bool draw_prime(struct job *job, const struct pot *pot, const struct drawn *drawn, uint32_t *room,
                       source_paths *sources)
{
    uint32_t steps = path_table_draw(job, pot->table, drawn->random, sources, room);
    uint32_t *rotated = room + pot->most_steps;
    if (steps == 0) {
        return false;
    }
    cycle_rotate_least(rotated - steps, steps, rotated);
    return drawn->take(job, drawn->context, pot->urn->stretch.space, rotated, steps);
}

bool pot_draw(struct job *job, const struct pot *pot, size_t count, const struct drawn *drawn)
{
    struct job scratch;
    job_begin_child(&scratch, job);
    uint32_t *room = job_alloc(&scratch, pot->most_steps, 2 * sizeof *room);
    source_paths sources = {0};
    for (bool ok = room != NULL; ok && count > 0; count--) {
        ok = pot->urn->kind == URN_WALKS     ? draw_walk(&scratch, pot, drawn, room)
             : pot->urn->kind == URN_SUBSETS ? draw_prime(&scratch, pot, drawn, room, &sources)
                                             : cards_draw(&scratch, pot->urn, (uint32_t)pot->part, drawn);
    }
    return job_join(job, &scratch);
}
