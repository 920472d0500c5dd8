/*
 * A unit is a few neighbouring starts, swept together from the end of the walk to its beginning. Neighbours
 * reach nearly the same nodes, so they share the work of following edges, and their counts fill a vector.
 */
#include "juggle/search/count/walks.h"

#include "core/threads.h"
#include "juggle/search/count/walks_kernel.h"

enum { POLLED_SIZE = 256 }; /* limbs in a step that takes much longer than a look at the clock */

struct walks {
    const struct census *census;
    const struct walks_order *order;
    ARRAY(uint32_t) starts;
    struct sweep *sweeps; /* by thread */
};

struct start_group {
    const uint32_t *starts;
    size_t count;
};

static uint32_t floor_for(const struct walks *walks, uint32_t start)
{
    enum walk_rule rule = walks->order->rule;
    return rule == WALKS_ANYWHERE   ? 0
           : rule == WALKS_NO_LOWER ? start
                                    : space_above(walks->census->stretch.space, start);
}

static void seed(const struct walks *walks, struct sweep *sweep, struct start_group group)
{
    sweep->floor = walks->order->rule == WALKS_ANYWHERE ? 0 : group.starts[0];
    sweep->limbs = sweep->now.stride = 1;
    sweep->stamp++;
    sweep->now.node_count = (uint32_t)group.count;
    for (size_t i = 0; i < group.count; i++) {
        sweep->now.nodes[i] = group.starts[i];
        sweep->stamps[group.starts[i]] = sweep->stamp;
        for (size_t other = 0; other < FRONT_STARTS; other++) {
            front_words(&sweep->now, group.starts[i])[other] = other == i;
        }
    }
}

/* The sweep has one floor for all its starts; this ends the walks that lie below their own. */
static void raise_floors(const struct walks *walks, struct sweep *sweep, struct start_group group)
{
    for (size_t i = 0; i < group.count; i++) {
        for (uint32_t node = sweep->floor, floor = floor_for(walks, group.starts[i]); node < floor; node++) {
            for (size_t limb = 0; sweep->stamps[node] == sweep->stamp && limb < sweep->limbs; limb++) {
                front_words(&sweep->now, node)[limb * FRONT_STARTS + i] = 0;
            }
        }
    }
}

static bool read_off(struct job *job, const struct walks *walks, const struct sweep *sweep,
                     struct start_group group, uint32_t length, struct tally *part)
{
    struct stretch stretch = walks->census->stretch;
    if (length < stretch.least &&
        !(walks->order->with_divisors && stretch.most / length * length >= stretch.least)) {
        return true;
    }
    for (size_t i = 0; i < group.count; i++) {
        uint32_t start = group.starts[i];
        size_t place = walks->order->by_start
                           ? (size_t)start * (stretch.most - stretch.least + 1) + length - stretch.least
                           : length;
        if (sweep->stamps[start] == sweep->stamp &&
            !tally_add_limbs(job, part, place, front_words(&sweep->now, start) + i, sweep->limbs,
                             FRONT_STARTS, sweep->bits)) {
            return false;
        }
    }
    return true;
}

static bool sweep_group(struct job *job, void *context, uint64_t unit, int thread, struct tally *part)
{
    const struct walks *walks = context;
    struct stretch stretch = walks->census->stretch;
    struct sweep sweep = walks->sweeps[thread];
    size_t first = (size_t)unit * FRONT_STARTS;
    struct start_group group = {walks->starts.items + first, walks->starts.count - first};
    group.count = group.count < FRONT_STARTS ? group.count : FRONT_STARTS;

    /* When the length is known, so is how long ago the walk began, and what it must still have in the air. */
    uint64_t shared_landings = stretch.least == stretch.most && !walks->order->with_divisors ? UINT64_MAX : 0;
    for (size_t i = 0; i < group.count; i++) {
        shared_landings &= stretch.space->landings[stretch.space->state_of[group.starts[i]]];
    }
    seed(walks, &sweep, group);
    bool ok = true;
    for (uint32_t length = 1; ok && length <= stretch.most && sweep.now.node_count > 0; length++) {
        sweep.due = landings_after(stretch.space, shared_landings, stretch.most - length);
        KERNEL_FOR(job, sweep_back)(&sweep);
        ok = read_off(job, walks, &sweep, group, length, part) &&
             (sweep.now.node_count * sweep.limbs < POLLED_SIZE || job_poll(job));
        raise_floors(walks, &sweep, group);
    }
    walks->sweeps[thread] = sweep;
    return ok;
}

static bool prepare_sweep(struct job *job, const struct census *census, struct sweep *sweep)
{
    const struct space *space = census->stretch.space;
    uint32_t most_edges = 1;
    for (uint32_t node = 0; node < space->node_count; node++) {
        uint32_t edges = space->first_edge[node + 1] - space->first_edge[node];
        most_edges = edges > most_edges ? edges : most_edges;
    }
    int growth = 32 - __builtin_clz(most_edges); /* of a count, in bits a step */
    *sweep = (struct sweep){.space = space, .banned = census->banned, .bits = 63 - growth};
    size_t most_limbs = (size_t)census->stretch.most * (size_t)growth / (size_t)sweep->bits + 2;
    sweep->stamps = job_alloc(job, space->node_count, sizeof *sweep->stamps);
    for (int i = 0; i < 2; i++) {
        struct front *front = i == 0 ? &sweep->now : &sweep->spare;
        front->nodes = job_alloc(job, (size_t)space->node_count + 1, sizeof *front->nodes);
        front->words =
            job_alloc_aligned(job, space->node_count, most_limbs * FRONT_STARTS * sizeof(uint64_t));
    }
    return job_ok(job);
}

static bool prepare(struct job *job, struct walks *walks)
{
    const struct census *census = walks->census;
    for (uint32_t node = walks->order->first_start; node < walks->order->end_start; node++) {
        if ((walks->order->rule == WALKS_ANYWHERE ||
             space_may_start(census->stretch.space, node, census->banned)) &&
            !array_push(job, &walks->starts, node)) {
            return false;
        }
    }
    walks->sweeps = job_alloc(job, (size_t)job_threads(job), sizeof *walks->sweeps);
    for (int thread = 0; job_ok(job) && thread < job_threads(job); thread++) {
        prepare_sweep(job, census, &walks->sweeps[thread]);
    }
    return job_ok(job);
}

bool walks_count(struct job *job, const struct census *census, const struct walks_order *order,
                 struct tally *tally)
{
    struct job scratch;
    job_begin_child(&scratch, job);
    struct walks walks = {.census = census, .order = order};
    struct text method = text_new(&scratch);
    text_format(&method, "walks %d from %u-%u%s", (int)order->rule, (unsigned)order->first_start,
                (unsigned)order->end_start, order->by_start ? " by start" : "");
    if (prepare(&scratch, &walks)) {
        struct sum sum = {.census = census,
                          .method = text_string(&method),
                          .starts = order->by_start ? order->end_start : 0,
                          .units = (walks.starts.count + FRONT_STARTS - 1) / FRONT_STARTS,
                          .work = sweep_group,
                          .context = &walks};
        sum_units(job, &sum, tally);
    }
    return job_join(job, &scratch) && job_ok(job);
}

uint32_t totient(uint32_t number)
{
    uint32_t count = number;
    for (uint32_t prime = 2; number > 1; prime++) {
        prime = prime * prime > number ? number : prime;
        count -= number % prime == 0 ? count / prime : 0;
        while (number % prime == 0) {
            number /= prime;
        }
    }
    return count;
}

bool cycles_from_walks(struct job *job, struct stretch stretch, const struct tally *walks,
                       struct tally *tally)
{
    struct tally fixed = {0}; /* entry 0 is scratch */
    bool ok = tally_grow(job, &fixed, (size_t)stretch.most + 1);
    for (uint32_t length = 1; ok && length < walks->size && job_poll(job); length++) {
        uint32_t order = (stretch.least + length - 1) / length;
        for (uint32_t period = order * length; ok && period <= stretch.most; period += length, order++) {
            ok = big_ok(job, mp_mul_d(&walks->counts[length], totient(order), &fixed.counts[0])) &&
                 big_ok(job, mp_add(&fixed.counts[period], &fixed.counts[0], &fixed.counts[period]));
        }
    }
    for (uint32_t period = stretch.least; ok && period <= stretch.most; period++) {
        ok = job_poll(job) &&
             big_ok(job, mp_div_d(&fixed.counts[period], period, &fixed.counts[period], NULL));
    }
    if (ok) {
        mp_zero(&fixed.counts[0]);
    }
    ok = ok && tally_merge(job, tally, &fixed, 1);
    tally_end(job, &fixed);
    return ok;
}
