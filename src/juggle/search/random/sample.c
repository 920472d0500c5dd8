/* Three ways are tried in turn: a raffle, a reservoir, and dives. */
#include "juggle/search/random/sample.h"

#include "juggle/search/random/dives.h"
#include "juggle/search/random/raffle.h"
#include "juggle/search/random/reservoir.h"

static bool find_winners(struct lottery *lottery, bool *is_uniform, uint32_t *last_steps)
{
    *is_uniform = true;
    return (lottery->request->longest || raffle_hold(lottery)) &&
           (lottery_is_full(lottery) || reservoir_fill(lottery, is_uniform, last_steps)) &&
           (*is_uniform || dives_make(lottery));
}

bool patterns_sample(struct job *job, const struct pattern_request *request, uint64_t seed,
                     struct listing *listing, bool *is_uniform)
{
    struct lottery lottery;
    bool ok = lottery_begin(job, &lottery, request, listing, seed) &&
              find_winners(&lottery, is_uniform, &listing->last_steps);
    lottery_end(&lottery);
    if (!ok || !job_ok(job)) {
        return false;
    }
    const struct interner *winners = &lottery.winners;
    if (!*is_uniform && winners->count == 0) {
        return job_fail(
            job, JOCUS_LIMIT,
            SAY("No pattern turned up at random, though there may be some. --limit searches for them in order.",
                "Случайный поиск ничего не нашёл, хотя такие трюки могут быть. С --limit поиск идёт по порядку."));
    }
    listing->count = winners->count;
    struct batch all = {.count = winners->count, .lines = {winners->keys.items, winners->keys.count}};
    return all.count == 0 || listing->listener.take(listing->listener.context, &all) || job_ok(job);
}
