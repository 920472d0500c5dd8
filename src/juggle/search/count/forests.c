/*
 * Adds up the rounds of a plan (forests_plan.h), each by the sum in forests_kernel.h.
 *
 * A unit fixes the first vertices of the sum. Its value is a whole number, which is summed modulo one prime
 * after another until their product is twice a bound on its size. So the residues give it exactly, and a
 * prime that divides a pivot is simply passed over.
 */
#include "juggle/search/count/forests.h"

#include "core/number.h"
#include "core/threads.h"
#include "juggle/search/count/forests_plan.h"

enum { MOST_FIXED = 13, FEWEST_FREE = 9, MOST_FREE = 14 };

static const uint32_t PRIMES[] = {2147483647, 2147483629, 2147483587, 2147483579, 2147483563, 2147483549,
                                  2147483543, 2147483497, 2147483489, 2147483477, 2147483423, 2147483399,
                                  2147483353, 2147483323, 2147483269, 2147483249};
static const double MOST_CHOICES = 0x1p270; /* which leaves seven primes to spare */

/* One thread's. */
struct bench {
    struct forest_graph graph;
    struct forest_level levels[];
};

struct forests {
    struct forest_plan plan;
    uint64_t first_unit[FOREST_MOST_VERTICES + 1]; /* by round */
    struct bench **benches;                        /* by thread */
};

/* A number in the mixed base of some primes, least digit first. */
struct mixed_number {
    size_t count;
    uint32_t primes[COUNT_OF(PRIMES)], digits[COUNT_OF(PRIMES)];
};

bool forests_apply(const struct skeleton *skeleton)
{
    if (skeleton->vertex_count > FOREST_MOST_VERTICES) {
        return false;
    }
    double ways_in[FOREST_MOST_VERTICES] = {0};
    for (size_t i = 0; i < skeleton->hops.count; i++) {
        ways_in[skeleton->hops.items[i].to]++;
    }
    double forwards = 1;
    double backwards = 1;
    for (uint32_t vertex = 0; vertex < skeleton->vertex_count; vertex++) {
        forwards *= skeleton->first_hop[vertex + 1] - skeleton->first_hop[vertex] + 1;
        backwards *= ways_in[vertex] + 1;
    }
    return forwards <= MOST_CHOICES && backwards <= MOST_CHOICES;
}

/* Arithmetic. */

static uint64_t invert(uint64_t number, uint64_t prime)
{
    uint64_t inverse = 1;
    for (uint64_t power = prime - 2; power > 0; power /= 2, number = number * number % prime) {
        inverse = power % 2 ? inverse * number % prime : inverse;
    }
    return inverse;
}

static uint32_t montgomery_form(uint64_t number, uint32_t prime)
{
    return number == 0 ? 0 : (uint32_t)((number << 32) % prime);
}

/* Garner's method: adds the digit that makes the number equal to a fraction modulo one more prime. */
static void add_digit(struct mixed_number *number, uint64_t numerator, uint64_t denominator, uint32_t prime)
{
    uint64_t known = 0;
    uint64_t weight = denominator;
    for (size_t i = 0; i < number->count; i++) {
        known = (known + number->digits[i] * weight) % prime;
        weight = weight * number->primes[i] % prime;
    }
    number->digits[number->count] = (uint32_t)((numerator + prime - known) * invert(weight, prime) % prime);
    number->primes[number->count++] = prime;
}

/* The last digit is taken as signed. */
static bool add_mixed_number(struct job *job, const struct mixed_number *number, struct tally *part)
{
    mp_int value;
    mp_int factor;
    if (!tally_grow(job, part, 1) || !big_ok(job, mp_init_multi(&value, &factor, NULL))) {
        return false;
    }
    size_t place = number->count - 1;
    int64_t last = number->digits[place];
    mp_set_i64(&value, last > number->primes[place] / 2 ? last - number->primes[place] : last);
    bool ok = true;
    while (ok && place-- > 0) {
        mp_set_u32(&factor, number->primes[place]);
        ok = big_ok(job, mp_mul(&value, &factor, &value));
        mp_set_u32(&factor, number->digits[place]);
        ok = ok && big_ok(job, mp_add(&value, &factor, &value));
    }
    ok = ok && big_ok(job, mp_add(part->counts, &value, part->counts));
    mp_clear_multi(&value, &factor, NULL);
    return ok;
}

/* Units. */

static unsigned fixed_vertices(const struct forest_round *round)
{
    int64_t size = round->size - FOREST_LANE_VERTICES;
    return (unsigned)greatest_of(greatest_of(least_of(size - FEWEST_FREE, MOST_FIXED), size - MOST_FREE), 0);
}

/*
 * A unit counts some of the ways to choose in which no vertex that it fixes outside S is chosen, and all
 * that it does not fix are. Balls thrown into bins fill them all no more often than if the bins were
 * independent (Dubhashi and Ranjan, "Balls and bins: a study in negative dependence", 1998).
 */
static double bound_unit(const struct forest_round *round, const struct forest_unit *unit)
{
    uint64_t fixed = ((UINT64_C(1) << unit->fixed) - 1) << FOREST_LANE_VERTICES;
    uint64_t outside = fixed & ~(unit->choice << FOREST_LANE_VERTICES);
    double loads[FOREST_MOST_VERTICES];
    double bound = 1;
    for (unsigned from = 0; from < round->size; from++) {
        loads[from] = from > 0 && !(outside >> from & 1);
        for (unsigned to = 0; to < round->size; to++) {
            loads[from] += outside >> to & 1 ? 0 : round->hops[from][to];
        }
        bound *= loads[from];
    }
    for (unsigned to = 0; bound > 0 && to < round->size; to++) {
        double missed = !(fixed >> to & 1);
        for (unsigned from = 0; missed > 0 && from < round->size; from++) {
            missed *= 1 - (from == to ? to > 0 : round->hops[from][to]) / loads[from];
        }
        bound *= 1 - missed;
    }
    return bound;
}

static void set_lanes(struct forest_graph *graph, const struct forest_round *round)
{
    for (unsigned lane = 0; lane < FOREST_LANES; lane++) {
        graph->one.of[lane] = montgomery_form(1, graph->prime);
        for (unsigned vertex = 0; vertex < FOREST_LANE_VERTICES; vertex++) {
            graph->lane_masks[vertex].of[lane] = lane >> vertex & 1 ? UINT32_MAX : 0;
        }
        for (unsigned from = 0; from < round->size; from++) {
            uint64_t load = 0;
            for (unsigned to = 0; to < FOREST_LANE_VERTICES; to++) {
                load += round->hops[from][to] & graph->lane_masks[to].of[lane];
            }
            graph->lane_loads[from].of[lane] = montgomery_form(load, graph->prime);
            graph->lane_sources |= (uint64_t)(load > 0) << from;
        }
    }
}

static void set_graph(struct forest_graph *graph, const struct forest_round *round, uint32_t prime)
{
    uint32_t inverse = prime;
    for (int i = 0; i < 4; i++) {
        inverse *= 2 - prime * inverse; /* Newton's step doubles the bits that are right */
    }
    *graph = (struct forest_graph){.size = round->size, .prime = prime, .inverse = 0 - inverse};
    for (unsigned from = 0; from < round->size; from++) {
        unsigned last = from;
        for (unsigned to = 0; to < round->size; to++) {
            graph->hops_into[to][from] = montgomery_form(round->hops[from][to], prime);
            last = round->hops[from][to] && to > last ? to : last;
        }
        graph->final_rows[last] |= UINT64_C(1) << from;
    }
    set_lanes(graph, round);
}

/* False if the prime divided a pivot. */
static bool join_lanes(const struct forest_unit *unit, struct mixed_number *value)
{
    uint32_t prime = unit->graph->prime;
    uint64_t numerator = 0;
    uint64_t denominator = 1;
    for (unsigned lane = 0; lane < FOREST_LANES; lane++) {
        uint64_t above = unit->numerator.of[lane];
        above = __builtin_parity(~lane % FOREST_LANES) ? prime - above : above;
        numerator = (numerator * unit->denominator.of[lane] + above * denominator) % prime;
        denominator = denominator * unit->denominator.of[lane] % prime;
    }
    if (denominator != 0) {
        add_digit(value, numerator, denominator, prime);
    }
    return denominator != 0;
}

static bool sum_unit(struct job *job, void *context, uint64_t number, int thread, struct tally *part)
{
    const struct forests *forests = context;
    struct bench *bench = forests->benches[thread];
    size_t place = 0;
    while (forests->first_unit[place + 1] <= number) {
        place++;
    }
    const struct forest_round *round = &forests->plan.rounds[place];
    struct forest_unit unit = {&bench->graph, fixed_vertices(round), number - forests->first_unit[place],
                               bench->levels};
    struct mixed_number value = {0};
    /* A little more than twice, for the rounding of doubles and of the last digit. */
    double range = 2.01 * bound_unit(round, &unit);
    for (size_t i = 0; range >= 1; i++) {
        if (i == COUNT_OF(PRIMES)) {
            return job_fail(job, JOCUS_LIMIT,
                            SAY("The count met a zero pivot with too many primes",
                                "При подсчёте нулевой ведущий элемент встретился слишком много раз"));
        }
        set_graph(&bench->graph, round, PRIMES[i]);
        KERNEL_FOR(job, forest_sum)(&unit);
        range /= join_lanes(&unit, &value) ? PRIMES[i] : 1;
    }
    return value.count == 0 || add_mixed_number(job, &value, part);
}

static struct forests *forests_new(struct job *job, const struct skeleton *skeleton)
{
    struct forests *forests = job_alloc(job, 1, sizeof *forests);
    if (!forests) {
        return NULL;
    }
    forest_plan_make(&forests->plan, skeleton);
    for (size_t i = 0; i < forests->plan.round_count; i++) {
        forests->first_unit[i + 1] =
            forests->first_unit[i] + (UINT64_C(1) << fixed_vertices(&forests->plan.rounds[i]));
    }
    size_t levels = (size_t)forests->plan.rounds[0].size + 1;
    forests->benches = job_alloc(job, (size_t)job_threads(job), sizeof(struct bench *));
    for (int thread = 0; job_ok(job) && thread < job_threads(job); thread++) {
        forests->benches[thread] =
            job_alloc_aligned(job, 1, sizeof(struct bench) + levels * sizeof(struct forest_level));
    }
    return job_ok(job) ? forests : NULL;
}

bool forests_count(struct job *job, const struct census *census, const struct skeleton *skeleton,
                   struct tally *tally)
{
    struct job scratch;
    job_begin_child(&scratch, job);
    struct forests *forests = forests_new(&scratch, skeleton);
    if (forests && tally_add_number(job, tally, 0, shard_owns(census->shard, 0) ? forests->plan.loops : 0)) {
        struct sum sum = {.census = census,
                          .method = "sieve",
                          .units = forests->first_unit[forests->plan.round_count],
                          .work = sum_unit,
                          .context = forests};
        sum_units(job, &sum, tally);
    }
    return job_join(job, &scratch) && job_ok(job);
}
