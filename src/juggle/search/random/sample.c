/*
 * Three ways are tried in turn: drawing from a set that can be counted; listing the whole set, and keeping a
 * reservoir; and wandering, or diving into the search at random places. Only the last favours some patterns.
 */
#include "juggle/search/random/sample.h"

#include "juggle/search/random/lottery.h"
#include "juggle/search/random/wander.h"
#include "juggle/search/rotation.h"
#include "juggle/search/stretch.h"
#include "juggle/search/tree/climber.h"

enum {
    PATIENCE = 30000000, /* steps of the search, for one period */
    DIVE_FUEL = 1000,    /* the same, between looks at what a dive has found */
    LOOKS_A_DIVE = 200,
    CHANCE_HOPS = 4, /* of a trek, which a longer run of chance would spoil */
    SPARE_TRIES = 8,
    PERIODS_WANTED = 16,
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

/* Searches on from a random place below a random start, most likely an early one, until something turns up.
 */
static uint64_t dive(struct lottery *lottery, struct climber *climber, struct lines *lines)
{
    while (climber->cursor.depth > 0) {
        climber_up(climber);
    }
    climber->cursor.choices[0] = 0;
    while (climber_peek(climber) == DESCENT_BRANCH && random_below(&lottery->random, 2) > 0) {
        climber->cursor.choices[0]++;
    }
    if (climber_peek(climber) != DESCENT_BRANCH) {
        return 0;
    }
    climber_down(climber);
    climber_dive(climber, &lottery->random);
    while (climber->hunt->kind == &TREK_TREE && climber->cursor.depth > 1 + CHANCE_HOPS) {
        climber_up(climber);
        climber->cursor.choices[climber->cursor.depth] = 0;
    }
    uint64_t found = 0;
    for (uint32_t looks = 0;
         looks < LOOKS_A_DIVE + climber->most_depth && found == 0 && climber->cursor.depth > 0; looks++) {
        found = climber_explore(climber, DIVE_FUEL, lines);
    }
    return found;
}

static uint64_t wander_to_line(struct lottery *lottery, struct climber *climber, struct wanderer *wanderer,
                               uint32_t *rotated, struct lines *lines)
{
    if (!wander(&climber->job, wanderer, &lottery->random)) {
        return 0;
    }
    cycle_rotate_least(wanderer->cycle, wanderer->steps, rotated);
    return judge_kind(&climber->printer.judge, rotated) && judge_admits(&climber->printer.judge, rotated)
               ? printer_take(&climber->printer, rotated, lines)
               : 0;
}

static void take_one_line(struct lottery *lottery, const struct lines *lines, uint64_t count)
{
    struct batch found = {.count = count, .lines = {lines->items, lines->count}};
    batch_split(&found, random_below(&lottery->random, count));
    jocus_bytes line = batch_split(&found, 1).lines;
    uint32_t number = 0;
    interner_add(lottery->job, &lottery->winners, line.data, line.size, &number);
}

static bool dive_at_period(struct lottery *lottery, const struct space *space, uint32_t steps, size_t wanted)
{
    struct hunt hunt = hunt_plan(space, steps, lottery->style);
    struct climber climber;
    struct wanderer wanderer;
    struct lines lines = {.job = &climber.job};
    climber_begin_printing(lottery->job, &climber, &hunt, lottery->style);
    wanderer_begin(&climber.job, &wanderer, space, steps);
    uint32_t *rotated = job_alloc(&climber.job, steps, sizeof *rotated);
    for (size_t tries = wanted + SPARE_TRIES; tries > 0 && wanted > 0 && job_poll(&climber.job); tries--) {
        lines.count = 0;
        uint64_t found = request_is_prime(space->request)
                             ? wander_to_line(lottery, &climber, &wanderer, rotated, &lines)
                             : 0;
        if (found == 0 && (hunt_is_for_long_primes(&hunt) || !request_is_prime(space->request))) {
            found = dive(lottery, &climber, &lines);
        }
        if (found > 0 && job_ok(&climber.job)) {
            take_one_line(lottery, &lines, found);
            wanted--;
        }
    }
    return climber_end(lottery->job, &climber) && job_ok(lottery->job);
}

static bool dive_in_stretch(struct job *job, void *context, const struct stretch *stretch)
{
    (void)job;
    struct lottery *lottery = context;
    for (int dry = 0; dry < MOST_DRY_PERIODS && lottery->winners.count < lottery->wanted;) {
        uint32_t before = lottery->winners.count;
        uint32_t steps = (uint32_t)random_between(&lottery->random, stretch->least, stretch->most);
        if (!dive_at_period(lottery, stretch->space, steps,
                            (lottery->wanted - before) / PERIODS_WANTED + 1)) {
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
    if (!*is_uniform && lottery.winners.count == 0) {
        return job_fail(
            job, JOCUS_LIMIT,
            SAY("No pattern turned up at random, though there may be some. --limit searches for them in order.",
                "Случайный поиск ничего не нашёл, хотя такие трюки могут быть. С --limit поиск идёт по порядку."));
    }
    listing->last_steps = lottery.last_steps;
    for (; listing->count < lottery.winners.count && job_ok(job); listing->count++) {
        struct batch batch = {.count = 1};
        batch.lines.data = interner_key(&lottery.winners, (uint32_t)listing->count, &batch.lines.size);
        listing->listener.take(listing->listener.context, &batch);
    }
    return job_ok(job);
}
