/*
 * A unit lists one period. Its result is empty if that was given up. Otherwise it has the number of lines and
 * their steps, and then each line that entered the reservoir, after its place.
 */
#include "juggle/search/random/reservoir.h"

#include "juggle/search/stretch.h"

enum { PATIENCE = 30000000 }; /* steps of the search, for one period */

struct reservoir {
    struct lottery *lottery;
    const struct space *space; /* NULL for the longest primes */
    uint32_t steps;
    ARRAY(struct text) kept;
    uint64_t seen;
    bool is_whole;
};

struct sifter {
    const struct reservoir *reservoir;
    struct random *random;
    uint64_t seen;
    struct text entrants;
};

static bool sift(void *context, const struct batch *batch)
{
    struct sifter *sifter = context;
    size_t wanted = sifter->reservoir->lottery->wanted;
    for (struct batch rest = *batch; rest.count > 0; sifter->seen++) {
        jocus_bytes line = batch_split(&rest, 1).lines;
        uint64_t before = sifter->reservoir->seen + sifter->seen;
        uint64_t place = before < wanted ? before : random_below(sifter->random, before + 1);
        if (place < wanted) {
            keep_put(&sifter->entrants, place);
            text_add_bytes(&sifter->entrants, line.data, line.size);
        }
    }
    return job_ok(sifter->entrants.job);
}

static void list_period(void *context, struct clerk *clerk)
{
    const struct reservoir *reservoir = context;
    const struct lottery *lottery = reservoir->lottery;
    struct sifter sifter = {reservoir, &clerk->random, 0, text_new(&clerk->job)};
    struct listing listing = {lottery->style, {sift, &sifter}, .last_steps = reservoir->steps};
    struct search_order order = {lottery->style, listing.listener, PATIENCE};
    struct search_result result;
    if (reservoir->space ? search_run(&clerk->job, reservoir->space, reservoir->steps, &order, &result) &&
                               result.is_complete
                         : patterns_list(&clerk->job, lottery->request, &listing)) {
        keep_put(&clerk->result, sifter.seen);
        keep_put(&clerk->result, listing.last_steps);
        text_add_bytes(&clerk->result, text_string(&sifter.entrants), sifter.entrants.size);
    }
    text_free(&sifter.entrants);
}

static bool take_entrants(void *context, jocus_bytes result)
{
    struct reservoir *reservoir = context;
    struct job *job = reservoir->lottery->job;
    uint64_t seen = 0;
    reservoir->is_whole = result.size > 0;
    bool is_sound =
        !reservoir->is_whole || (keep_take(&result, &seen) && seen <= INT64_MAX - reservoir->seen &&
                                 keep_take_below(&result, SEARCH_ANY, &reservoir->steps));
    reservoir->seen += seen;
    while (is_sound && result.size > 0) {
        uint32_t place = 0;
        jocus_bytes line;
        is_sound = keep_take_below(&result, reservoir->lottery->wanted, &place) &&
                   result_take_line(&result, &line) && place <= reservoir->kept.count &&
                   (place < reservoir->kept.count || array_push(job, &reservoir->kept, text_new(job)));
        if (is_sound) {
            text_cut(&reservoir->kept.items[place], 0);
            text_add_bytes(&reservoir->kept.items[place], line.data, line.size);
        }
    }
    return is_sound || keep_fail_unfit(job);
}

static bool add_period(struct reservoir *reservoir)
{
    return lottery_run(reservoir->lottery, &(struct chore){1, NULL, list_period, take_entrants, reservoir}) &&
           reservoir->is_whole;
}

static bool add_stretch(struct job *job, void *context, const struct stretch *stretch)
{
    (void)job;
    struct reservoir *reservoir = context;
    reservoir->space = stretch->space;
    for (uint32_t steps = stretch->least; steps <= stretch->most; steps++) {
        reservoir->steps = steps;
        if (!add_period(reservoir)) {
            return false;
        }
    }
    return true;
}

bool reservoir_fill(struct lottery *lottery, bool *is_whole, uint32_t *last_steps)
{
    struct job *job = lottery->job;
    struct reservoir reservoir = {.lottery = lottery, .is_whole = true};
    if (lottery->request->longest) {
        add_period(&reservoir);
        *last_steps = reservoir.steps;
    } else {
        stretches_visit(job, lottery->request, false, add_stretch, &reservoir);
    }
    *is_whole = reservoir.is_whole;
    if (*is_whole) {
        interner_free(job, &lottery->winners);
        lottery->winners = (struct interner){0};
    }
    for (size_t i = 0; *is_whole && i < reservoir.kept.count && job_ok(job); i++) {
        lottery_award(lottery, (jocus_bytes){reservoir.kept.items[i].bytes, reservoir.kept.items[i].size});
    }
    return job_ok(job);
}
