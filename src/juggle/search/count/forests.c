/*
 * Counts the cycles through the busiest vertex (see forests_kernel.h), removes it, and repeats.
 *
 * A unit fixes the first vertices of the sum. Its value is a whole number no larger in size than the number
 * of ways for all the vertices to choose, which is kept below half the product of the primes. So its residues
 * give it exactly, and a unit that meets a pivot divisible by one of the primes can simply be redone with
 * others.
 */
#include "juggle/search/count/forests.h"

#include "core/number.h"
#include "core/threads.h"
#include "juggle/search/count/forests_kernel.h"

enum { PRIME_SETS = 4, MOST_FIXED = 13, FEWEST_FREE = 10, MOST_FREE = 19 };

static const uint32_t PRIMES[PRIME_SETS][FOREST_PRIMES] = {
    {2147483647, 2147483629, 2147483587, 2147483579},
    {2147483563, 2147483549, 2147483543, 2147483497},
    {2147483489, 2147483477, 2147483423, 2147483399},
    {2147483353, 2147483323, 2147483269, 2147483249},
};
static const double MOST_CHOICES = 0x1p122;

/* A graph on the vertices that are left. */
struct remnant {
    uint64_t vertices;
    uint8_t hops[FOREST_MOST_VERTICES][FOREST_MOST_VERTICES]; /* by source, then target; no loops */
};

struct round {
    struct forest_graph graph;
    unsigned fixed;
    uint64_t first_unit;
};

struct forests {
    struct moduli moduli[PRIME_SETS];
    struct round rounds[FOREST_MOST_VERTICES];
    size_t round_count;
    uint64_t units;
    struct forest_level **levels; /* by thread */
};

static uint64_t bit(unsigned vertex)
{
    return UINT64_C(1) << vertex;
}

static unsigned count_bits(uint64_t set)
{
    return (unsigned)__builtin_popcountll(set);
}

/* Planning. */

static uint64_t predecessors(const struct remnant *remnant, unsigned vertex)
{
    uint64_t set = 0;
    for (unsigned other = 0; other < FOREST_MOST_VERTICES; other++) {
        set |= remnant->hops[other][vertex] ? bit(other) : 0;
    }
    return set & remnant->vertices;
}

static struct remnant reversed(const struct remnant *remnant)
{
    struct remnant reverse = {.vertices = remnant->vertices};
    for (unsigned from = 0; from < FOREST_MOST_VERTICES; from++) {
        for (unsigned to = 0; to < FOREST_MOST_VERTICES; to++) {
            reverse.hops[to][from] = remnant->hops[from][to];
        }
    }
    return reverse;
}

static bool fits_the_primes(const struct remnant *remnant)
{
    double choices = 1;
    for (unsigned from = 0; from < FOREST_MOST_VERTICES; from++) {
        unsigned load = 0;
        for (unsigned to = 0; to < FOREST_MOST_VERTICES; to++) {
            load +=
                remnant->vertices & bit(from) && remnant->vertices & bit(to) ? remnant->hops[from][to] : 0;
        }
        choices *= load <= FOREST_MOST_LOAD ? load + 1 : 2 * MOST_CHOICES;
    }
    return choices <= MOST_CHOICES;
}

struct ordering {
    const struct remnant *remnant;
    unsigned vertices[FOREST_MOST_VERTICES];
    double work; /* a guess, for each set */
};

/* Orders the vertices backwards from `last`, so that few rows wait for the late ones. */
static struct ordering order_from(const struct remnant *remnant, const uint64_t *rows_of, unsigned start,
                                  unsigned last)
{
    struct ordering ordering = {remnant, {start}};
    uint64_t left = remnant->vertices & ~bit(start);
    uint64_t waiting = 0;
    double share = 1;
    for (unsigned place = count_bits(left), best = last; place > 0; place--) {
        ordering.vertices[place] = best;
        waiting |= rows_of[best];
        left &= ~bit(best);
        double rows = count_bits(waiting);
        ordering.work += share * rows * rows * rows;
        share /= 2;
        unsigned fewest = NO_NUMBER;
        for (uint64_t rest = left; rest; rest &= rest - 1) {
            unsigned vertex = (unsigned)__builtin_ctzll(rest);
            unsigned more = count_bits(rows_of[vertex] & ~waiting);
            best = more < fewest ? vertex : best;
            fewest = more < fewest ? more : fewest;
        }
    }
    return ordering;
}

static void improve_ordering(const struct remnant *remnant, unsigned start, struct ordering *best)
{
    uint64_t rows_of[FOREST_MOST_VERTICES];
    for (unsigned vertex = 0; vertex < FOREST_MOST_VERTICES; vertex++) {
        rows_of[vertex] = (predecessors(remnant, vertex) | bit(vertex)) & ~bit(start);
    }
    for (uint64_t rest = fits_the_primes(remnant) ? remnant->vertices & ~bit(start) : 0; rest;
         rest &= rest - 1) {
        struct ordering ordering = order_from(remnant, rows_of, start, (unsigned)__builtin_ctzll(rest));
        if (!best->remnant || ordering.work < best->work) {
            *best = ordering;
        }
    }
}

static void arrange(const struct remnant *remnant, const unsigned *order, struct forest_graph *graph)
{
    graph->size = count_bits(remnant->vertices);
    for (unsigned from = 0; from < graph->size; from++) {
        unsigned last = from;
        for (unsigned to = 0; to < graph->size; to++) {
            graph->hops_into[to][from] = remnant->hops[order[from]][order[to]];
            last = graph->hops_into[to][from] && to > last ? to : last;
        }
        graph->final_rows[last] |= bit(from);
    }
}

/* A graph and its reverse have the same cycles, and one may be much the cheaper. */
static void plan_round(struct forests *forests, const struct remnant *remnant, const struct remnant *reverse,
                       unsigned start)
{
    struct ordering best = {0};
    improve_ordering(remnant, start, &best);
    improve_ordering(reverse, start, &best);
    struct round *round = &forests->rounds[forests->round_count++];
    arrange(best.remnant, best.vertices, &round->graph);
    int64_t size = round->graph.size - 1;
    round->fixed =
        (unsigned)greatest_of(greatest_of(least_of(size - FEWEST_FREE, MOST_FIXED), size - MOST_FREE), 0);
    round->first_unit = forests->units;
    forests->units += bit(round->fixed);
}

static void plan_rounds(struct forests *forests, struct remnant *remnant)
{
    struct remnant reverse = reversed(remnant);
    while (remnant->vertices) {
        unsigned start = 0;
        unsigned most_traffic = 0;
        /* A vertex that lies on no cycle goes first, and costs nothing. */
        for (unsigned vertex = 0; vertex < FOREST_MOST_VERTICES; vertex++) {
            unsigned traffic =
                count_bits(predecessors(remnant, vertex)) * count_bits(predecessors(&reverse, vertex));
            traffic = traffic == 0 ? NO_NUMBER : traffic;
            if (remnant->vertices & bit(vertex) && traffic > most_traffic) {
                most_traffic = traffic;
                start = vertex;
            }
        }
        if (most_traffic != NO_NUMBER) {
            plan_round(forests, remnant, &reverse, start);
        }
        reverse.vertices = remnant->vertices &= ~bit(start);
    }
}

/* Returns the number of loops. Too many parallel hops are cut to a number that is still too many. */
static uint64_t read_skeleton(const struct skeleton *skeleton, struct remnant *remnant)
{
    uint64_t loops = 0;
    *remnant = (struct remnant){.vertices = bit(skeleton->vertex_count) - 1};
    for (size_t i = 0; i < skeleton->hops.count; i++) {
        const struct hop *hop = &skeleton->hops.items[i];
        loops += hop->from == hop->to;
        remnant->hops[hop->from][hop->to] +=
            hop->from != hop->to && remnant->hops[hop->from][hop->to] < UINT8_MAX;
    }
    return loops;
}

bool forests_apply(const struct skeleton *skeleton)
{
    if (skeleton->vertex_count > FOREST_MOST_VERTICES) {
        return false;
    }
    struct remnant remnant;
    read_skeleton(skeleton, &remnant);
    struct remnant reverse = reversed(&remnant);
    return fits_the_primes(&remnant) || fits_the_primes(&reverse);
}

/* Arithmetic. */

static uint64_t invert(uint64_t number, uint64_t prime)
{
    uint64_t inverse = 1;
    number %= prime;
    for (uint64_t power = prime - 2; power > 0; power /= 2, number = number * number % prime) {
        inverse = power % 2 ? inverse * number % prime : inverse;
    }
    return inverse;
}

static void fill_moduli(struct moduli *moduli, const uint32_t *primes)
{
    for (size_t lane = 0; lane < FOREST_PRIMES; lane++) {
        uint32_t inverse = primes[lane];
        for (int i = 0; i < 4; i++) {
            inverse *= 2 - primes[lane] * inverse; /* Newton's step doubles the bits that are right */
        }
        moduli->primes.of[lane] = primes[lane];
        moduli->inverses.of[lane] = 0 - inverse;
        for (uint64_t number = 0; number < COUNT_OF(moduli->small); number++) {
            moduli->small[number].of[lane] = (number << 32) % primes[lane];
        }
    }
}

/* Garner's method: the digits of the value in the mixed base of the primes, the last of them signed. */
static bool add_value(struct job *job, const residue *primes, const struct residues *numerator,
                      const struct residues *denominator, struct tally *part)
{
    uint64_t digits[FOREST_PRIMES];
    for (size_t lane = 0; lane < FOREST_PRIMES; lane++) {
        uint64_t prime = primes[lane];
        uint64_t known = 0;
        uint64_t weight = denominator->of[lane];
        for (size_t lower = 0; lower < lane; lower++) {
            known = (known + digits[lower] * weight) % prime;
            weight = weight * primes[lower] % prime;
        }
        digits[lane] = (numerator->of[lane] + prime - known) * invert(weight, prime) % prime;
    }
    mp_int value;
    mp_int factor;
    if (!tally_grow(job, part, 1) || !big_ok(job, mp_init_multi(&value, &factor, NULL))) {
        return false;
    }
    size_t lane = FOREST_PRIMES - 1;
    mp_set_i64(&value, (int64_t)digits[lane] - (int64_t)(digits[lane] > primes[lane] / 2 ? primes[lane] : 0));
    bool ok = true;
    while (ok && lane-- > 0) {
        mp_set_u64(&factor, primes[lane]);
        ok = big_ok(job, mp_mul(&value, &factor, &value));
        mp_set_u64(&factor, digits[lane]);
        ok = ok && big_ok(job, mp_add(&value, &factor, &value));
    }
    ok = ok && big_ok(job, mp_add(part->counts, &value, part->counts));
    mp_clear_multi(&value, &factor, NULL);
    return ok;
}

static bool sum_unit(struct job *job, void *context, uint64_t number, int thread, struct tally *part)
{
    const struct forests *forests = context;
    const struct round *round = &forests->rounds[forests->round_count - 1];
    while (round->first_unit > number) {
        round--;
    }
    for (size_t set = 0; set < PRIME_SETS; set++) {
        struct forest_unit unit = {&round->graph, &forests->moduli[set], round->fixed,
                                   number - round->first_unit, forests->levels[thread]};
        KERNEL_FOR(job, forest_sum)(&unit);
        bool is_sound = true;
        for (size_t lane = 0; lane < FOREST_PRIMES; lane++) {
            is_sound &= unit.denominator.without.of[lane] != 0 && unit.denominator.with.of[lane] != 0;
        }
        if (is_sound) {
            const residue *primes = unit.moduli->primes.of;
            return add_value(job, primes, &unit.numerator.without, &unit.denominator.without, part) &&
                   add_value(job, primes, &unit.numerator.with, &unit.denominator.with, part);
        }
    }
    return job_fail(job, JOCUS_LIMIT,
                    SAY("The count met a zero pivot with every set of primes",
                        "При подсчёте нулевой ведущий элемент встретился с каждым набором простых чисел"));
}

static struct forests *forests_new(struct job *job, struct remnant *remnant)
{
    size_t levels = count_bits(remnant->vertices) + 1;
    struct forests *forests = job_alloc_aligned(job, 1, sizeof *forests);
    if (!forests) {
        return NULL;
    }
    for (size_t set = 0; set < PRIME_SETS; set++) {
        fill_moduli(&forests->moduli[set], PRIMES[set]);
    }
    plan_rounds(forests, remnant);
    forests->levels = job_alloc(job, (size_t)job_threads(job), sizeof(struct forest_level *));
    for (int thread = 0; job_ok(job) && thread < job_threads(job); thread++) {
        forests->levels[thread] = job_alloc_aligned(job, levels, sizeof(struct forest_level));
    }
    return job_ok(job) ? forests : NULL;
}

bool forests_count(struct job *job, const struct census *census, const struct skeleton *skeleton,
                   struct tally *tally)
{
    struct job scratch;
    job_begin_child(&scratch, job);
    struct remnant remnant;
    uint64_t loops = read_skeleton(skeleton, &remnant);
    struct forests *forests = forests_new(&scratch, &remnant);
    if (forests && tally_add_number(job, tally, 0, shard_owns(census->shard, 0) ? loops : 0)) {
        struct sum sum = {.census = census,
                          .method = "forests",
                          .units = forests->units,
                          .work = sum_unit,
                          .context = forests};
        sum_units(job, &sum, tally);
    }
    return job_join(job, &scratch) && job_ok(job);
}
