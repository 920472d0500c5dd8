/*
 * Adds up the rounds of a plan (forests_plan.h), each by the sum in forests_kernel.h.
 *
 * A unit fixes the first vertices of the sum. Its value is a whole number, which is summed modulo one prime
 * after another until their product is twice a bound on its size. So the residues give it exactly, and a
 * prime that divides a pivot is simply passed over.
 *
 * To tell periods apart, a hop weighs z^steps. The sum is taken at each N-th root of unity, and a Fourier
 * transform gives the coefficients, with periods that differ by N added together.
 */
#include "juggle/search/count/forests.h"

#include "core/number.h"
#include "core/threads.h"
#include "juggle/search/count/forests_plan.h"
#include "juggle/search/count/modular.h"

#include <string.h>

enum { MOST_FIXED = 13, FEWEST_FREE = 9, MOST_FREE = 14 };

/* A pivot has positive coefficients, so it is 0 at a root of prime order only if that many are equal. */
enum { FEWEST_POINTS = 31 };

static const double MOST_CHOICES = 0x1p270; /* which leaves seven primes to spare */

/* One thread's. */
struct bench {
    struct forest_graph graph;
    struct forest_level levels[];
};

struct forests {
    const struct skeleton *skeleton;
    uint32_t points;      /* N, or 1 */
    uint32_t least, most; /* the entries of the tally */
    struct modulus moduli[MOST_MODULI];
    struct forest_plan plan;
    uint64_t first_unit[FOREST_MOST_VERTICES + 1]; /* by round */
    struct bench **benches;                        /* by thread */
};

/* A unit in hand. */
struct summand {
    const struct forests *forests;
    const struct forest_round *round;
    struct forest_graph *graph;
    struct forest_unit unit;
    uint32_t *powers, *values;    /* by point: the root of unity, and the sum there */
    struct mixed_number *entries; /* from the least */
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

/* No period that is wanted may differ by N from one that is possible. */
static uint32_t count_points(const struct census *census)
{
    struct stretch stretch = census->stretch;
    int64_t span = greatest_of(stretch.most, (int64_t)space_longest_prime(stretch.space) - stretch.least + 1);
    uint32_t points = (uint32_t)greatest_of(span, FEWEST_POINTS);
    while (!is_prime_word(points)) {
        points++;
    }
    return census->by_period ? points : 1;
}

double forests_cost(const struct census *census, const struct skeleton *skeleton)
{
    return (double)(UINT64_C(1) << skeleton->vertex_count) * count_points(census);
}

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

static uint32_t add_residues(uint32_t one, uint32_t other, uint32_t prime)
{
    return one + other < prime ? one + other : one + other - prime;
}

/* Gives the graph all that does not depend on the point. */
static void set_shape(struct forest_graph *graph, const struct forest_round *round, uint32_t prime)
{
    uint32_t inverse = prime;
    for (int i = 0; i < 4; i++) {
        inverse *= 2 - prime * inverse; /* Newton's step doubles the bits that are right */
    }
    *graph = (struct forest_graph){.size = round->size, .prime = prime, .inverse = 0 - inverse};
    for (unsigned from = 0; from < round->size; from++) {
        unsigned last = from;
        for (unsigned to = 0; to < round->size; to++) {
            last = round->hops[from][to] && to > last ? to : last;
            graph->lane_sources |= (uint64_t)(round->hops[from][to] && to < FOREST_LANE_VERTICES) << from;
        }
        graph->final_rows[last] |= UINT64_C(1) << from;
    }
    for (unsigned lane = 0; lane < FOREST_LANES; lane++) {
        graph->one.of[lane] = (uint32_t)((UINT64_C(1) << 32) % prime);
        for (unsigned vertex = 0; vertex < FOREST_LANE_VERTICES; vertex++) {
            graph->lane_masks[vertex].of[lane] = lane >> vertex & 1 ? UINT32_MAX : 0;
        }
    }
}

static void set_weights(const struct summand *summand, uint32_t point)
{
    const struct skeleton *skeleton = summand->forests->skeleton;
    const struct forest_round *round = summand->round;
    struct forest_graph *graph = summand->graph;
    uint32_t prime = graph->prime;
    memset(graph->hops_into, 0, sizeof graph->hops_into);
    for (size_t i = 0; i < skeleton->hops.count; i++) {
        const struct hop *hop = &skeleton->hops.items[i];
        unsigned from = round->place_of[round->is_reversed ? hop->to : hop->from];
        unsigned to = round->place_of[round->is_reversed ? hop->from : hop->to];
        if (from != to && from < round->size && to < round->size) {
            uint32_t weight = summand->powers[(uint64_t)point * hop->steps % summand->forests->points];
            graph->hops_into[to][from] = add_residues(graph->hops_into[to][from], weight, prime);
        }
    }
    for (unsigned from = 0; from < round->size; from++) {
        uint32_t *loads = graph->lane_loads[from].of;
        for (unsigned to = 0; to < FOREST_LANE_VERTICES; to++) {
            for (unsigned lane = 0; lane < 1U << to; lane++) {
                loads[lane + (1U << to)] = add_residues(loads[lane], graph->hops_into[to][from], prime);
            }
        }
    }
}

/* False if the prime divided a pivot. */
static bool sum_at(struct job *job, struct summand *summand, uint32_t point)
{
    const struct forest_unit *unit = &summand->unit;
    uint32_t prime = summand->graph->prime;
    set_weights(summand, point);
    KERNEL_FOR(job, forest_sum)(&summand->unit);
    uint64_t numerator = 0;
    uint64_t denominator = 1;
    for (unsigned lane = 0; lane < FOREST_LANES; lane++) {
        uint64_t above = unit->numerator.of[lane];
        above = __builtin_parity(~lane % FOREST_LANES) ? prime - above : above;
        numerator = (numerator * unit->denominator.of[lane] + above * denominator) % prime;
        denominator = denominator * unit->denominator.of[lane] % prime;
    }
    summand->values[point] = (uint32_t)(numerator * modular_inverse(denominator, prime) % prime);
    return denominator != 0;
}

/* Gives each entry one more digit. False, perhaps with no error, if it cannot. */
static bool sum_modulo(struct job *job, struct summand *summand, struct modulus modulus)
{
    const struct forests *forests = summand->forests;
    uint32_t points = forests->points;
    set_shape(summand->graph, summand->round, modulus.prime);
    uint64_t power = summand->graph->one.of[0];
    uint32_t scale = modular_inverse(power * points, modulus.prime);
    for (uint32_t point = 0; point < points; point++, power = power * modulus.root % modulus.prime) {
        summand->powers[point] = (uint32_t)power;
    }
    for (uint32_t point = 0; point < points; point++) {
        if (!sum_at(job, summand, point) || !job_poll(job)) {
            return false;
        }
    }
    for (uint64_t entry = forests->least; entry <= forests->most; entry++) {
        uint64_t sum = 0;
        for (uint32_t point = 0; point < points; point++) {
            uint64_t weight = summand->powers[entry * (points - point) % points];
            sum = (sum + weight * summand->values[point]) % modulus.prime;
        }
        mixed_number_extend(&summand->entries[entry - forests->least],
                            (uint32_t)(sum * scale % modulus.prime), modulus.prime);
    }
    return true;
}

static bool sum_exactly(struct job *job, struct summand *summand)
{
    /* A little more than twice, for the rounding of doubles and of the last digit. */
    double range = 2.01 * bound_unit(summand->round, &summand->unit);
    for (size_t i = 0; range >= 1 && job_ok(job); i++) {
        if (i == MOST_MODULI) {
            return job_fail(job, JOCUS_LIMIT,
                            SAY("The count met a zero pivot with too many primes",
                                "При подсчёте нулевой ведущий элемент встретился слишком много раз"));
        }
        struct modulus modulus = summand->forests->moduli[i];
        range /= sum_modulo(job, summand, modulus) ? modulus.prime : 1;
    }
    return job_ok(job);
}

static bool sum_unit(void *context, struct stint *stint)
{
    struct job *job = &stint->job;
    const struct forests *forests = context;
    struct bench *bench = forests->benches[stint->number];
    uint64_t number = stint->unit;
    size_t place = 0;
    while (forests->first_unit[place + 1] <= number) {
        place++;
    }
    const struct forest_round *round = &forests->plan.rounds[place];
    struct summand summand = {
        .forests = forests,
        .round = round,
        .graph = &bench->graph,
        .unit = {&bench->graph, fixed_vertices(round), number - forests->first_unit[place], bench->levels},
        .powers = job_alloc(job, forests->points, sizeof *summand.powers),
        .values = job_alloc(job, forests->points, sizeof *summand.values),
        .entries = job_alloc(job, forests->most - forests->least + 1, sizeof *summand.entries),
    };
    bool ok = job_ok(job) && sum_exactly(job, &summand);
    for (uint32_t entry = forests->least; ok && entry <= forests->most; entry++) {
        ok = tally_add_mixed(job, &stint->part, entry, &summand.entries[entry - forests->least]);
    }
    job_free(job, summand.powers);
    job_free(job, summand.values);
    job_free(job, summand.entries);
    return ok;
}

static struct forests *forests_new(struct job *job, const struct census *census,
                                   const struct skeleton *skeleton)
{
    struct forests *forests = job_alloc(job, 1, sizeof *forests);
    if (!forests) {
        return NULL;
    }
    forests->skeleton = skeleton;
    forests->points = count_points(census);
    forests->least = census->by_period ? census->stretch.least : 0;
    forests->most = census->by_period ? census->stretch.most : 0;
    find_moduli(forests->moduli, forests->points);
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

static bool count_loops(struct job *job, const struct forests *forests, struct tally *tally)
{
    for (size_t i = 0; i < forests->skeleton->hops.count; i++) {
        const struct hop *hop = &forests->skeleton->hops.items[i];
        uint32_t entry = forests->points > 1 ? hop->steps : 0;
        if (hop->from == hop->to && entry >= forests->least && entry <= forests->most &&
            !tally_add_number(job, tally, entry, 1)) {
            return false;
        }
    }
    return true;
}

bool forests_count(struct job *job, const struct census *census, const struct skeleton *skeleton,
                   struct tally *tally)
{
    struct job scratch;
    job_begin_child(&scratch, job);
    struct forests *forests = forests_new(&scratch, census, skeleton);
    if (forests && (!shard_owns(census->shard, 0) || count_loops(job, forests, tally))) {
        struct sum sum = {.census = census,
                          .method = "sieve",
                          .units = forests->first_unit[forests->plan.round_count],
                          .work = sum_unit,
                          .context = forests};
        sum_units(job, &sum, tally);
    }
    return job_join(job, &scratch) && job_ok(job);
}
