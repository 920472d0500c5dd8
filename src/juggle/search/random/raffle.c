/*
 * Preparing to draw from a part of an urn costs far more than a draw. So draws are made in batches: first all
 * their parts are chosen, then each part is visited once, and a shuffle restores their independence.
 */
#include "juggle/search/random/lottery.h"

#include "juggle/search/random/urn.h"

#include <stdlib.h>

enum {
    FEWEST_DRAWS = 16,
    MOST_BATCH = 1 << 20,
    FAIR_TRIAL = 4000, /* draws for each winner */
    SMALL_SET = 100000
};

struct raffle {
    struct lottery *lottery;
    ARRAY(struct urn) urns;
    ARRAY(size_t) first_part; /* by urn */
    struct tally totals;      /* of the parts up to each; one more entry is scratch */
    size_t part_count;
    uint32_t most_steps;
    struct printer *printers; /* by steps; each begun, unless its job is NULL */
    struct lines lines;       /* the batch's draws that passed */
    ARRAY(struct span) spans;
};

static bool add_urn(struct raffle *raffle, const struct urn *urn)
{
    struct job *job = raffle->lottery->job;
    struct tally weights = {0};
    bool ok = array_push(job, &raffle->urns, *urn) &&
              array_push(job, &raffle->first_part, raffle->part_count) && urn_weigh(job, urn, &weights) &&
              tally_grow(job, &raffle->totals, raffle->part_count + weights.size + 1);
    for (size_t i = 0; ok && i < weights.size; i++) {
        mp_int *total = &raffle->totals.counts[raffle->part_count++];
        ok = big_ok(job, raffle->part_count > 1 ? mp_add(total - 1, &weights.counts[i], total)
                                                : mp_copy(&weights.counts[i], total));
    }
    tally_end(job, &weights);
    raffle->most_steps = urn->stretch.most > raffle->most_steps ? urn->stretch.most : raffle->most_steps;
    return ok;
}

static bool print_if_wanted(struct raffle *raffle, struct printer *printer, const uint32_t *cycle)
{
    struct lottery *lottery = raffle->lottery;
    /* Every rotation of every period must have the same chance. */
    size_t first =
        lottery->request->rotations ? (size_t)random_below(&lottery->random, raffle->most_steps) : 0;
    if (!printer_shows(printer, cycle, first) || !judge_kind(&printer->judge, cycle) ||
        !judge_admits(&printer->judge, cycle)) {
        return true;
    }
    size_t begin = raffle->lines.count;
    printer_print(printer, cycle, first, &raffle->lines);
    return job_ok(printer->job) &&
           array_push(lottery->job, &raffle->spans, (struct span){begin, raffle->lines.count});
}

static bool take_cycle(struct job *job, void *context, const struct space *space, const uint32_t *cycle,
                       uint32_t steps)
{
    struct raffle *raffle = context;
    struct lottery *lottery = raffle->lottery;
    bool space_lasts = raffle->urns.items->kind != URN_CARDS;
    struct printer passing = {0};
    struct printer *printer = space_lasts ? &raffle->printers[steps] : &passing;
    bool ok = (printer->job ||
               printer_begin(space_lasts ? lottery->job : job, printer, space, steps, lottery->style)) &&
              print_if_wanted(raffle, printer, cycle);
    printer_end(&passing);
    return (ok && job_ok(lottery->job)) || job_fail_with(job, &lottery->job->error);
}

static int compare_parts(const void *left, const void *right)
{
    return (*(const size_t *)left > *(const size_t *)right) -
           (*(const size_t *)left < *(const size_t *)right);
}

static bool choose_part(struct raffle *raffle, size_t *part)
{
    const mp_int *totals = raffle->totals.counts;
    mp_int *rank = &raffle->totals.counts[raffle->part_count];
    size_t high = raffle->part_count - 1;
    if (!big_random(raffle->lottery->job, &raffle->lottery->random, &totals[high], rank)) {
        return false;
    }
    for (*part = 0; *part < high;) {
        size_t middle = *part + (high - *part) / 2;
        if (mp_cmp(rank, &totals[middle]) == MP_LT) {
            high = middle;
        } else {
            *part = middle + 1;
        }
    }
    return true;
}

static bool draw_batch(struct raffle *raffle, size_t count)
{
    struct job *job = raffle->lottery->job;
    struct drawn drawn = {take_cycle, raffle, &raffle->lottery->random};
    size_t *parts = job_alloc(job, count, sizeof *parts);
    for (size_t i = 0; i < count; i++) {
        if (!parts || !choose_part(raffle, &parts[i])) {
            return false;
        }
    }
    qsort(parts, count, sizeof *parts, compare_parts);
    raffle->lines.count = raffle->spans.count = 0;
    for (size_t begin = 0, end = 0, urn = 0; begin < count; begin = end) {
        while (end < count && parts[end] == parts[begin]) {
            end++;
        }
        while (urn + 1 < raffle->urns.count && raffle->first_part.items[urn + 1] <= parts[begin]) {
            urn++;
        }
        if (!urn_draw(job, &raffle->urns.items[urn], parts[begin] - raffle->first_part.items[urn],
                      end - begin, &drawn)) {
            return false;
        }
    }
    job_free(job, parts);
    return true;
}

static bool pick_winners(struct raffle *raffle)
{
    struct lottery *lottery = raffle->lottery;
    while (raffle->spans.count > 0 && lottery->winners.count < lottery->wanted) {
        struct span *place = &raffle->spans.items[random_below(&lottery->random, raffle->spans.count)];
        uint32_t number = 0;
        if (!interner_add(lottery->job, &lottery->winners, raffle->lines.items + place->begin,
                          place->end - place->begin, &number)) {
            return false;
        }
        *place = raffle->spans.items[--raffle->spans.count];
    }
    return true;
}

static bool hold_raffle(struct raffle *raffle)
{
    struct lottery *lottery = raffle->lottery;
    for (uint32_t number = 0; number < urn_count(lottery->request); number++) {
        struct urn urn;
        bool is_made = false;
        if (!urn_make(lottery->job, lottery->request, number, &urn, &is_made) || !is_made ||
            !add_urn(raffle, &urn)) {
            return job_ok(lottery->job);
        }
    }
    if (raffle->part_count == 0 || mp_get_double(&raffle->totals.counts[raffle->part_count - 1]) <=
                                       SMALL_SET + 2.0 * (double)lottery->wanted) {
        return true;
    }
    raffle->printers = job_alloc(lottery->job, (size_t)raffle->most_steps + 1, sizeof *raffle->printers);
    uint64_t draws = 0;
    size_t batch = lottery->wanted + lottery->wanted / 4 + FEWEST_DRAWS;
    while (job_ok(lottery->job) && lottery->winners.count < lottery->wanted &&
           draws < (lottery->winners.count + UINT64_C(4)) * FAIR_TRIAL && draw_batch(raffle, batch) &&
           pick_winners(raffle)) {
        draws += batch;
        batch = batch < MOST_BATCH ? 4 * batch : batch;
    }
    return job_ok(lottery->job);
}

bool lottery_draw(struct lottery *lottery)
{
    struct raffle raffle = {.lottery = lottery, .lines.job = lottery->job};
    bool ok = hold_raffle(&raffle);
    for (size_t steps = 0; raffle.printers && steps <= raffle.most_steps; steps++) {
        printer_end(&raffle.printers[steps]);
    }
    tally_end(lottery->job, &raffle.totals);
    return ok;
}
