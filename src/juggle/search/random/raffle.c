/*
 * Preparing to draw from a part of an urn costs far more than a draw. So draws are made in batches: first all
 * their parts are chosen, then each part is visited once, and a shuffle restores their independence.
 */
#include "juggle/search/random/raffle.h"

#include "core/threads.h"
#include "juggle/search/random/urn.h"

enum {
    FEWEST_DRAWS = 16,
    MOST_BATCH = 1 << 20,
    FAIR_TRIAL = 4000, /* draws for each winner */
    SMALL_SET = 100000,
    STEPS_A_UNIT = 1 << 15,
    BOUND_BITS = 62
};

struct raffle {
    struct lottery *lottery;
    ARRAY(struct urn) urns;
    ARRAY(size_t) first_part; /* by urn */
    struct tally totals;      /* of the parts up to each */
    uint64_t *bounds;         /* the leading bits of those */
    uint32_t most_steps;
    struct printer **printers; /* by thread, or NULL; then by steps, each begun unless its job is NULL */

    size_t batch;
    uint32_t *shares;  /* of the batch, by part */
    struct text lines; /* the batch's draws that passed */
    ARRAY(struct span) spans;
};

/* A part's share of a batch. */
struct visit {
    struct raffle *raffle;
    struct job job;
    struct pot pot;
    size_t draws, draws_a_unit;
};

/* Weighing the parts. */

static bool add_urn(struct raffle *raffle, const struct urn *urn)
{
    struct job *job = raffle->lottery->job;
    struct tally weights = {0};
    size_t first = raffle->totals.size;
    bool ok = array_push(job, &raffle->urns, *urn) && array_push(job, &raffle->first_part, first) &&
              urn_weigh(job, urn, &weights) && tally_grow(job, &raffle->totals, first + weights.size);
    for (size_t i = 0; ok && i < weights.size; i++) {
        mp_int *total = &raffle->totals.counts[first + i];
        ok = big_ok(job, first + i > 0 ? mp_add(total - 1, &weights.counts[i], total)
                                       : mp_copy(&weights.counts[i], total));
    }
    tally_end(job, &weights);
    raffle->most_steps = urn->stretch.most > raffle->most_steps ? urn->stretch.most : raffle->most_steps;
    return ok;
}

/* False, with no error, if a raffle would be of no use. */
static bool weigh_parts(struct raffle *raffle)
{
    struct lottery *lottery = raffle->lottery;
    struct job *job = lottery->job;
    for (uint32_t number = 0; number < urn_count(lottery->request); number++) {
        struct urn urn;
        bool is_made = false;
        if (!urn_make(job, lottery->request, number, &urn, &is_made) || !is_made || !add_urn(raffle, &urn)) {
            return false;
        }
    }
    size_t parts = raffle->totals.size;
    mp_int *totals = raffle->totals.counts;
    if (parts == 0 || mp_get_double(&totals[parts - 1]) <= SMALL_SET + 2.0 * (double)lottery->wanted) {
        return false;
    }
    int surplus = mp_count_bits(&totals[parts - 1]) - BOUND_BITS;
    raffle->bounds = job_alloc(job, parts, sizeof *raffle->bounds);
    for (size_t part = 0; part < parts && job_ok(job); part++) {
        big_ok(job, mp_div_2d(&totals[part], surplus > 0 ? surplus : 0, &totals[part], NULL));
        raffle->bounds[part] = mp_get_u64(&totals[part]);
    }
    return job_ok(job);
}

/* Sharing out a batch. The result is pairs of a part and its draws. */

static size_t choose_part(const struct raffle *raffle, struct random *random)
{
    size_t low = 0;
    size_t high = raffle->totals.size - 1;
    for (uint64_t rank = random_below(random, raffle->bounds[high]); low < high;) {
        size_t middle = low + (high - low) / 2;
        if (rank < raffle->bounds[middle]) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

static void share_out(void *context, struct clerk *clerk)
{
    const struct raffle *raffle = context;
    for (size_t i = 0; i < raffle->batch; i++) {
        raffle->shares[choose_part(raffle, &clerk->random)]++;
    }
    for (size_t part = 0; part < raffle->totals.size; part++) {
        if (raffle->shares[part] > 0) {
            keep_put(&clerk->result, part);
            keep_put(&clerk->result, raffle->shares[part]);
        }
    }
}

static bool take_shares(void *context, jocus_bytes result)
{
    const struct raffle *raffle = context;
    size_t left = raffle->batch;
    for (uint32_t part = 0; keep_take_below(&result, raffle->totals.size, &part) &&
                            raffle->bounds[part] > (part > 0 ? raffle->bounds[part - 1] : 0) &&
                            keep_take_below(&result, left + 1, &raffle->shares[part]);) {
        left -= raffle->shares[part];
    }
    return left == 0 || keep_fail_unfit(raffle->lottery->job);
}

/* Visiting a part. A result is the lines of the draws that passed. */

struct drawer {
    const struct raffle *raffle;
    struct clerk *clerk;
};

static void print_if_wanted(const struct drawer *drawer, struct printer *printer, const uint32_t *cycle)
{
    const struct raffle *raffle = drawer->raffle;
    /* Every rotation of every period must have the same chance. */
    size_t first = raffle->lottery->request->rotations
                       ? (size_t)random_below(&drawer->clerk->random, raffle->most_steps)
                       : 0;
    if (printer_shows(printer, cycle, first) && judge_kind(&printer->judge, cycle) &&
        judge_admits(&printer->judge, cycle)) {
        printer_print(printer, cycle, first, &drawer->clerk->lines);
    }
}

static bool take_cycle(struct job *job, void *context, const struct space *space, const uint32_t *cycle,
                       uint32_t steps)
{
    const struct drawer *drawer = context;
    const struct raffle *raffle = drawer->raffle;
    struct clerk *clerk = drawer->clerk;
    bool space_lasts = raffle->urns.items->kind != URN_CARDS;
    struct printer passing = {0};
    struct printer *printer = space_lasts ? &raffle->printers[clerk->thread][steps] : &passing;
    if (printer->job ||
        printer_begin(space_lasts ? &clerk->job : job, printer, space, steps, raffle->lottery->style)) {
        print_if_wanted(drawer, printer, cycle);
    }
    printer_end(&passing);
    return job_ok(&clerk->job) ? job_ok(job) : job_fail_with(job, &clerk->job.error);
}

static bool open_part(void *context)
{
    struct visit *visit = context;
    return pot_open(&visit->job, &visit->pot) ||
           job_fail_with(visit->raffle->lottery->job, &visit->job.error);
}

static void draw_some(void *context, struct clerk *clerk)
{
    const struct visit *visit = context;
    struct printer **printers = &visit->raffle->printers[clerk->thread];
    struct drawer drawer = {visit->raffle, clerk};
    size_t left = visit->draws - clerk->place * visit->draws_a_unit;
    if (!*printers) {
        *printers = job_alloc(&clerk->job, (size_t)visit->raffle->most_steps + 1, sizeof **printers);
    }
    if (*printers &&
        pot_draw(&clerk->job, &visit->pot, left < visit->draws_a_unit ? left : visit->draws_a_unit,
                 &(struct drawn){take_cycle, &drawer, &clerk->random})) {
        text_add_bytes(&clerk->result, clerk->lines.items, clerk->lines.count);
    }
}

static bool take_lines(void *context, jocus_bytes result)
{
    struct raffle *raffle = ((struct visit *)context)->raffle;
    struct lottery *lottery = raffle->lottery;
    for (jocus_bytes line; result_take_line(&result, &line);) {
        size_t begin = raffle->lines.size;
        text_add_bytes(&raffle->lines, line.data, line.size);
        if (!array_push(lottery->job, &raffle->spans, (struct span){begin, raffle->lines.size})) {
            return false;
        }
    }
    lottery->hopefuls = raffle->spans.count;
    return true;
}

static bool visit_part(struct raffle *raffle, size_t urn, size_t part)
{
    struct visit visit = {.raffle = raffle,
                          .pot = pot_of(&raffle->urns.items[urn], part - raffle->first_part.items[urn]),
                          .draws = raffle->shares[part]};
    visit.draws_a_unit = STEPS_A_UNIT / visit.pot.most_steps + 1;
    raffle->shares[part] = 0;
    job_begin_child(&visit.job, raffle->lottery->job);
    bool ok = lottery_run(raffle->lottery, &(struct chore){(visit.draws - 1) / visit.draws_a_unit + 1,
                                                           open_part, draw_some, take_lines, &visit});
    job_end(&visit.job);
    return ok;
}

/* Batches. */

static bool pick_winners(struct raffle *raffle)
{
    struct lottery *lottery = raffle->lottery;
    struct random random = lottery_random(lottery);
    while (raffle->spans.count > 0 && !lottery_is_full(lottery)) {
        struct span *place = &raffle->spans.items[random_below(&random, raffle->spans.count)];
        if (!lottery_award(lottery,
                           (jocus_bytes){raffle->lines.bytes + place->begin, place->end - place->begin})) {
            return false;
        }
        *place = raffle->spans.items[--raffle->spans.count];
    }
    text_cut(&raffle->lines, 0);
    lottery->hopefuls = 0;
    return true;
}

static bool draw_batch(struct raffle *raffle)
{
    bool ok = lottery_run(raffle->lottery, &(struct chore){1, NULL, share_out, take_shares, raffle});
    for (size_t part = 0, urn = 0; ok && part < raffle->totals.size; part++) {
        while (urn + 1 < raffle->urns.count && raffle->first_part.items[urn + 1] <= part) {
            urn++;
        }
        ok = raffle->shares[part] == 0 || visit_part(raffle, urn, part);
    }
    return ok && pick_winners(raffle);
}

static void draw_batches(struct raffle *raffle)
{
    struct lottery *lottery = raffle->lottery;
    struct job *job = lottery->job;
    raffle->shares = job_alloc(job, raffle->totals.size, sizeof *raffle->shares);
    raffle->printers = job_alloc(job, (size_t)job_threads(job), sizeof(struct printer *));
    raffle->batch = lottery->wanted + lottery->wanted / 4 + FEWEST_DRAWS;
    for (uint64_t draws = 0; job_ok(job) && !lottery_is_full(lottery) &&
                             draws < (lottery->winners.count + UINT64_C(4)) * FAIR_TRIAL &&
                             draw_batch(raffle);) {
        draws += raffle->batch;
        raffle->batch *= raffle->batch < MOST_BATCH ? 4 : 1;
    }
    for (int thread = 0; raffle->printers && thread < job_threads(job); thread++) {
        for (size_t steps = 0; raffle->printers[thread] && steps <= raffle->most_steps; steps++) {
            printer_end(&raffle->printers[thread][steps]);
        }
    }
}

bool raffle_hold(struct lottery *lottery)
{
    struct raffle raffle = {.lottery = lottery, .lines = text_new(lottery->job)};
    if (weigh_parts(&raffle)) {
        draw_batches(&raffle);
    }
    tally_end(lottery->job, &raffle.totals);
    text_free(&raffle.lines);
    job_free(lottery->job, raffle.spans.items);
    return job_ok(lottery->job);
}
