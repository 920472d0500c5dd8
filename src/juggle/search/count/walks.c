/*
 * A unit is a few neighbouring starts, swept together from the end of the walk to its beginning. Neighbours
 * reach nearly the same nodes, so they share the work of following edges, and their counts fill a vector.
 *
 * A unit is saved as the steps that it has taken, the walks that it has found, and its sweep.
 */
#include "juggle/search/count/walks.h"

#include "core/keep.h"
#include "core/threads.h"
#include "juggle/search/count/sweep.h"

enum { POLLED_SIZE = 256 }; /* limbs in a step that takes much longer than a look at the clock */

/* The unit of a stint, whose `found` is laid out as the order's tally, but has only these starts. */
struct trip {
    struct start_group group;
    uint32_t length; /* of the walks in its sweep */
    struct sweep sweep;
};

struct walks {
    const struct census *census;
    const struct walks_order *order;
    ARRAY(uint32_t) starts;
    struct trip *trips; /* by stint */
};

static uint32_t floor_for(const struct walks *walks, uint32_t start)
{
    enum walk_rule rule = walks->order->rule;
    return rule == WALKS_ANYWHERE   ? 0
           : rule == WALKS_NO_LOWER ? start
                                    : space_above(walks->census->stretch.space, start);
}

static size_t periods_of(const struct walks *walks)
{
    return walks->census->stretch.most - walks->census->stretch.least + 1;
}

static void begin_trip(const struct walks *walks, struct trip *trip, struct stint *stint)
{
    size_t first = (size_t)stint->unit * FRONT_STARTS;
    size_t left = walks->starts.count - first;
    trip->group =
        (struct start_group){walks->starts.items + first, left < FRONT_STARTS ? left : FRONT_STARTS};
    trip->length = 0;
    trip->sweep.floor = walks->order->rule == WALKS_ANYWHERE ? 0 : trip->group.starts[0];
    sweep_seed(&trip->sweep, trip->group);
    tally_end(&stint->job, &stint->found);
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

static bool read_off(const struct walks *walks, const struct trip *trip, struct stint *stint)
{
    struct stretch stretch = walks->census->stretch;
    const struct sweep *sweep = &trip->sweep;
    uint32_t length = trip->length;
    if (length < stretch.least &&
        !(walks->order->with_divisors && stretch.most / length * length >= stretch.least)) {
        return true;
    }
    for (size_t i = 0; i < trip->group.count; i++) {
        uint32_t start = trip->group.starts[i];
        size_t place = walks->order->by_start ? i * periods_of(walks) + length - stretch.least : length;
        if (sweep->stamps[start] == sweep->stamp &&
            !tally_add_limbs(&stint->job, &stint->found, place, front_words(&sweep->now, start) + i,
                             sweep->limbs, FRONT_STARTS, sweep->bits)) {
            return false;
        }
    }
    return true;
}

static bool hand_in(const struct walks *walks, const struct trip *trip, struct stint *stint)
{
    size_t periods = periods_of(walks);
    bool ok = true;
    for (size_t i = 0; ok && i < stint->found.size; i++) {
        if (!mp_iszero(&stint->found.counts[i])) {
            size_t place =
                walks->order->by_start ? trip->group.starts[i / periods] * periods + i % periods : i;
            ok = tally_add_big(&stint->job, &stint->part, place, &stint->found.counts[i]);
        }
    }
    return ok;
}

/* When the length is known, so is how long ago the walk began, and what it must still have in the air. */
static uint64_t shared_landings(const struct walks *walks, struct start_group group)
{
    const struct space *space = walks->census->stretch.space;
    uint64_t landings = periods_of(walks) == 1 && !walks->order->with_divisors ? UINT64_MAX : 0;
    for (size_t i = 0; i < group.count; i++) {
        landings &= space->landings[space->state_of[group.starts[i]]];
    }
    return landings;
}

static bool sweep_group(void *context, struct stint *stint)
{
    struct job *job = &stint->job;
    const struct walks *walks = context;
    struct stretch stretch = walks->census->stretch;
    /* A copy, so that threads do not keep writing to one cache line. */
    struct trip trip = walks->trips[stint->number];
    if (!stint->is_paused) {
        begin_trip(walks, &trip, stint);
    }
    uint64_t landings = shared_landings(walks, trip.group);
    bool ok = true;
    stint->is_paused = false;
    while (ok && !stint->is_paused && trip.length < stretch.most && trip.sweep.now.node_count > 0) {
        trip.sweep.due = landings_after(stretch.space, landings, stretch.most - ++trip.length);
        KERNEL_FOR(job, sweep_back)(&trip.sweep);
        ok = read_off(walks, &trip, stint);
        raise_floors(walks, &trip.sweep, trip.group);
        stint->is_paused = ok && trip.sweep.now.node_count * trip.sweep.limbs >= POLLED_SIZE &&
                           (!job_poll(job) || job_seconds(job) > stint->until);
    }
    walks->trips[stint->number] = trip;
    return ok && (stint->is_paused || hand_in(walks, &trip, stint));
}

static void put_trip(void *context, const struct stint *stint, struct text *value)
{
    const struct trip *trip = &((const struct walks *)context)->trips[stint->number];
    if (keep_has_room(value->job, tally_room(&stint->found) + sweep_room(&trip->sweep, trip->group))) {
        keep_put(value, trip->length);
        tally_put(value, &stint->found);
        sweep_put(value, &trip->sweep, trip->group);
    }
}

static void take_trip(void *context, struct stint *stint, jocus_bytes value)
{
    const struct walks *walks = context;
    struct trip *trip = &walks->trips[stint->number];
    size_t lengths = (size_t)walks->census->stretch.most + 1;
    uint32_t length = 0;
    if (!keep_take_below(&value, lengths, &length) || length <= trip->length) {
        return;
    }
    size_t most_size = walks->order->by_start ? trip->group.count * periods_of(walks) : lengths;
    tally_end(&stint->job, &stint->found);
    trip->length = length;
    if (!tally_take(&stint->job, &value, &stint->found, most_size) ||
        !sweep_take(&value, &trip->sweep, trip->group, length)) {
        begin_trip(walks, trip, stint);
    }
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
    walks->trips = job_alloc(job, (size_t)job_threads(job), sizeof *walks->trips);
    for (int thread = 0; job_ok(job) && thread < job_threads(job); thread++) {
        sweep_prepare(job, &walks->trips[thread].sweep, census->stretch.space, census->banned,
                      census->stretch.most);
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
                          .put = put_trip,
                          .take = take_trip,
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
