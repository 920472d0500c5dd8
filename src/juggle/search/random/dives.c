/* A unit is a few tries at one random period. Its result is a line from each try that found any. */
#include "juggle/search/random/dives.h"

#include "core/number.h"
#include "juggle/search/random/wander.h"
#include "juggle/search/rotation.h"
#include "juggle/search/stretch.h"
#include "juggle/search/tree/climber.h"

enum {
    DIVE_FUEL = 1000, /* steps of the search, between looks at what a dive has found */
    LOOKS_A_DIVE = 200,
    CHANCE_HOPS = 4, /* of a trek, which a longer run of chance would spoil */
    SPARE_TRIES = 8,
    PERIODS_WANTED = 16,
    MOST_LINES_A_UNIT = 16,
    EDGES_A_UNIT = 100000000, /* a wanderer looks at all the graph's at each step */
    MOST_DRY_PERIODS = 200
};

struct diving {
    struct lottery *lottery;
    const struct stretch *stretch;
    int64_t lines, tries; /* at most, in a unit */
    int64_t dry_tries;    /* since the last new winner */
};

/* Searches on from a random place below a random start, most likely an early one, until something turns up.
 */
static uint64_t dive(struct random *random, struct climber *climber, struct lines *lines)
{
    while (climber->cursor.depth > 0) {
        climber_up(climber);
    }
    climber->cursor.choices[0] = 0;
    while (climber_peek(climber) == DESCENT_BRANCH && random_below(random, 2) > 0) {
        climber->cursor.choices[0]++;
    }
    if (climber_peek(climber) != DESCENT_BRANCH) {
        return 0;
    }
    climber_down(climber);
    climber_dive(climber, random);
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

static uint64_t wander_to_line(struct random *random, struct climber *climber, struct wanderer *wanderer,
                               uint32_t *rotated, struct lines *lines)
{
    if (!wander(&climber->job, wanderer, random)) {
        return 0;
    }
    cycle_rotate_least(wanderer->cycle, wanderer->steps, rotated);
    return judge_kind(&climber->printer.judge, rotated) && judge_admits(&climber->printer.judge, rotated)
               ? printer_take(&climber->printer, rotated, lines)
               : 0;
}

static void keep_one_line(struct clerk *clerk, uint64_t count)
{
    struct batch found = {.count = count, .lines = {clerk->lines.items, clerk->lines.count}};
    batch_split(&found, random_below(&clerk->random, count));
    jocus_bytes line = batch_split(&found, 1).lines;
    text_add_bytes(&clerk->result, line.data, line.size);
}

static void try_a_period(void *context, struct clerk *clerk)
{
    const struct diving *diving = context;
    const struct space *space = diving->stretch->space;
    uint32_t steps = (uint32_t)random_between(&clerk->random, diving->stretch->least, diving->stretch->most);
    struct hunt hunt = hunt_plan(space, steps, diving->lottery->style);
    struct climber climber;
    struct wanderer wanderer;
    climber_begin_printing(&clerk->job, &climber, &hunt, diving->lottery->style);
    wanderer_begin(&climber.job, &wanderer, space, steps);
    uint32_t *rotated = job_alloc(&climber.job, steps, sizeof *rotated);
    for (int64_t tries = 0, lines = 0;
         tries < diving->tries && lines < diving->lines && job_poll(&climber.job); tries++) {
        clerk->lines.count = 0;
        uint64_t found = request_is_prime(space->request)
                             ? wander_to_line(&clerk->random, &climber, &wanderer, rotated, &clerk->lines)
                             : 0;
        if (found == 0 && (hunt_is_for_long_primes(&hunt) || !request_is_prime(space->request))) {
            found = dive(&clerk->random, &climber, &clerk->lines);
        }
        if (found > 0 && job_ok(&climber.job) && job_ok(&clerk->job)) {
            keep_one_line(clerk, found);
            lines++;
        }
    }
    climber_end(&clerk->job, &climber);
}

static int64_t lines_a_period(const struct lottery *lottery)
{
    return (int64_t)(lottery->wanted - lottery->winners.count) / PERIODS_WANTED + 1;
}

static bool take_lines(void *context, jocus_bytes result)
{
    struct diving *diving = context;
    struct lottery *lottery = diving->lottery;
    uint32_t before = lottery->winners.count;
    for (jocus_bytes line; !lottery_is_full(lottery) && result_take_line(&result, &line);) {
        if (!lottery_award(lottery, line)) {
            return false;
        }
    }
    diving->dry_tries = lottery->winners.count > before ? 0 : diving->dry_tries + diving->tries;
    return !lottery_is_full(lottery) &&
           diving->dry_tries < MOST_DRY_PERIODS * (lines_a_period(lottery) + SPARE_TRIES);
}

static bool dive_in_stretch(struct job *job, void *context, const struct stretch *stretch)
{
    (void)job;
    struct lottery *lottery = context;
    struct diving diving = {lottery, stretch};
    diving.lines = least_of(lines_a_period(lottery), MOST_LINES_A_UNIT);
    diving.tries = least_of(diving.lines + SPARE_TRIES,
                            EDGES_A_UNIT / stretch->most / ((int64_t)stretch->space->edges.count + 1) + 1);
    return lottery_run(lottery, &(struct chore){SIZE_MAX, NULL, try_a_period, take_lines, &diving}) &&
           !lottery_is_full(lottery);
}

bool dives_make(struct lottery *lottery)
{
    return stretches_visit(lottery->job, lottery->request, true, dive_in_stretch, lottery);
}
