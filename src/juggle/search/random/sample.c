/*
 * Three ways are tried in turn: drawing from a set that can be counted; listing the whole set, and keeping a
 * reservoir; and diving into the search at random places. Only the last favours some patterns.
 */
#include "juggle/search/random/sample.h"

#include "juggle/search/random/lottery.h"
#include "juggle/search/stretch.h"
#include "juggle/search/tree/climber.h"

enum {
    PATIENCE = 100000000, /* steps of the search, for one period */
    DIVE_FUEL = 1000,     /* the same, between looks at what a dive has found */
    TRIES_A_DIVE = 200,
    DIVES_A_PERIOD = 16,
    MOST_DRY_PERIODS = 200
};

/* Listing. */

struct reservoir {
    struct lottery *lottery;
    ARRAY(struct text) kept;
    uint64_t seen;
    bool is_whole;
};

static bool take_batch(void *context, const struct batch *batch)
{
    struct reservoir *reservoir = context;
    struct lottery *lottery = reservoir->lottery;
    for (struct batch rest = *batch; rest.count > 0; reservoir->seen++) {
        jocus_bytes line = batch_split(&rest, 1).lines;
        uint64_t place = reservoir->seen < lottery->wanted
                             ? reservoir->seen
                             : random_below(&lottery->random, reservoir->seen + 1);
        if (reservoir->seen < lottery->wanted &&
            !array_push(lottery->job, &reservoir->kept, text_new(lottery->job))) {
            return false;
        }
        if (place < lottery->wanted) {
            text_cut(&reservoir->kept.items[place], 0);
            text_add_bytes(&reservoir->kept.items[place], line.data, line.size);
        }
    }
    return job_ok(lottery->job);
}

static bool list_stretch(struct job *job, void *context, const struct stretch *stretch)
{
    struct reservoir *reservoir = context;
    struct search_order order = {reservoir->lottery->style, {take_batch, reservoir}, PATIENCE};
    for (uint32_t steps = stretch->least; reservoir->is_whole && steps <= stretch->most; steps++) {
        struct search_result result;
        reservoir->is_whole = search_run(job, stretch->space, steps, &order, &result) && result.is_complete;
    }
    return reservoir->is_whole;
}

static bool sample_by_listing(struct lottery *lottery, bool *is_whole)
{
    struct job *job = lottery->job;
    struct reservoir reservoir = {.lottery = lottery, .is_whole = true};
    struct listing longest = {.style = lottery->style, .listener = {take_batch, &reservoir}};
    if (lottery->request->longest
            ? !patterns_list(job, lottery->request, &longest)
            : !stretches_visit(job, lottery->request, false, list_stretch, &reservoir)) {
        return false;
    }
    lottery->last_steps = longest.last_steps;
    *is_whole = reservoir.is_whole;
    if (*is_whole) {
        interner_free(job, &lottery->winners);
        lottery->winners = (struct interner){0};
    }
    for (size_t i = 0; *is_whole && i < reservoir.kept.count; i++) {
        uint32_t number = 0;
        interner_add(job, &lottery->winners, reservoir.kept.items[i].bytes, reservoir.kept.items[i].size,
                     &number);
    }
    return job_ok(job);
}

/* Diving. */

/* Searches on from a random place, and takes the first line that turns up. */
static void dive(struct lottery *lottery, struct climber *climber, struct lines *lines)
{
    while (climber->cursor.depth > 1) {
        climber_up(climber);
    }
    climber_dive(climber, &lottery->random);
    climber->cursor.is_done = false;
    lines->count = 0;
    struct batch found = {0};
    for (int tries = 0; tries < TRIES_A_DIVE && found.count == 0 && climber->cursor.depth > 0; tries++) {
        found.count = climber_explore(climber, DIVE_FUEL, lines);
    }
    if (found.count > 0 && job_ok(&climber->job) && job_ok(lottery->job)) {
        found.lines = (jocus_bytes){lines->items, lines->count};
        jocus_bytes line = batch_split(&found, 1).lines;
        uint32_t number = 0;
        interner_add(lottery->job, &lottery->winners, line.data, line.size, &number);
    }
}

/* Dives under the first start, which has most of the patterns, or now and then under a later one. */
static bool dive_at_period(struct lottery *lottery, const struct space *space, uint32_t steps, size_t dives)
{
    struct hunt hunt = hunt_plan(space, steps, lottery->style);
    struct climber climber;
    struct lines lines = {.job = lottery->job};
    bool ok = climber_begin_printing(lottery->job, &climber, &hunt, lottery->style);
    while (ok && random_below(&lottery->random, 4) > 0 && climber_peek(&climber) == DESCENT_BRANCH) {
        climber.cursor.choices[0] += random_below(&lottery->random, 2) > 0;
    }
    if (ok && climber_peek(&climber) == DESCENT_BRANCH) {
        climber_down(&climber);
    }
    for (; dives > 0 && climber.cursor.depth > 0 && lottery->winners.count < lottery->wanted &&
           job_poll(&climber.job);
         dives--) {
        dive(lottery, &climber, &lines);
    }
    job_free(lottery->job, lines.items);
    return climber_end(lottery->job, &climber) && job_ok(lottery->job);
}

static bool dive_in_stretch(struct job *job, void *context, const struct stretch *stretch)
{
    (void)job;
    struct lottery *lottery = context;
    size_t dives = lottery->wanted / DIVES_A_PERIOD + 1;
    for (int dry = 0; dry < MOST_DRY_PERIODS && lottery->winners.count < lottery->wanted;) {
        uint32_t before = lottery->winners.count;
        uint32_t steps = (uint32_t)random_between(&lottery->random, stretch->least, stretch->most);
        if (!dive_at_period(lottery, stretch->space, steps, dives)) {
            return false;
        }
        dry = lottery->winners.count > before ? 0 : dry + 1;
    }
    return lottery->winners.count < lottery->wanted;
}

bool patterns_sample(struct job *job, const struct pattern_request *request, uint64_t seed,
                     struct listing *listing, bool *is_uniform)
{
    struct lottery lottery = {job, request, listing->style, (size_t)listing->limit, {seed}};
    *is_uniform = true;
    if (!request->longest && !lottery_draw(&lottery)) {
        return false;
    }
    /* A listing that is cut short has used as many random numbers as the threads happened to give it lines.
     */
    struct random for_dives = {random_next(&lottery.random)};
    if (lottery.winners.count < lottery.wanted && !sample_by_listing(&lottery, is_uniform)) {
        return false;
    }
    lottery.random = for_dives;
    if (!*is_uniform && !stretches_visit(job, request, true, dive_in_stretch, &lottery)) {
        return false;
    }
    listing->last_steps = lottery.last_steps;
    for (; listing->count < lottery.winners.count && job_ok(job); listing->count++) {
        struct batch batch = {.count = 1};
        batch.lines.data = interner_key(&lottery.winners, (uint32_t)listing->count, &batch.lines.size);
        listing->listener.take(listing->listener.context, &batch);
    }
    return job_ok(job);
}
