#include "heaps/misere/census.h"
#include "heaps/misere/quotient/builder.h"
#include "heaps/misere/quotient/losers.h"
#include "support/testing.h"

static struct quotient computed(struct job *job, const struct heap_rules *rules, int64_t goal)
{
    struct quotient quotient = {0};
    assert_job(job, quotient_compute(job, rules, goal, &quotient));
    return quotient;
}

/* As far as a few steps reach, since a random game's quotient is often infinite. */
static struct quotient sampled(struct job *job, const struct heap_rules *rules, int64_t goal)
{
    struct quotient quotient = {0};
    struct builder *builder = builder_begin(job, rules, goal, &quotient);
    assert_job(job, builder);
    for (uint64_t work = 0; work < 2 << 20 && builder_step(builder, &work);) {
    }
    builder_end(builder);
    return quotient;
}

static void compare_outcome(void *context, const struct heap_position *position, bool loses)
{
    const struct quotient *quotient = context;
    uint16_t value = MONOID_ONE;
    for (size_t i = 0; i < position->heaps.count; i++) {
        if (!quotient_covers(quotient, position->heaps.items[i].size)) {
            return;
        }
        value =
            monoid_product(&quotient->monoid, value, quotient_value(quotient, position->heaps.items[i].size));
    }
    assert_int_equal(quotient->monoid.elements.items[value].loses, loses);
}

static void assert_commutative_and_reduced(struct job *job, const struct monoid *monoid)
{
    size_t order = monoid->elements.count;
    struct interner behaviours = {0};
    bool *outcomes = job_alloc(job, order, sizeof *outcomes);
    for (size_t x = 0; x < order; x++) {
        for (size_t y = 0; y < order; y++) {
            uint16_t product = monoid_product(monoid, (uint16_t)x, (uint16_t)y);
            assert_int_equal(product, monoid_product(monoid, (uint16_t)y, (uint16_t)x));
            outcomes[y] = monoid->elements.items[product].loses;
        }
        uint32_t number = 0;
        assert_job(job, interner_add(job, &behaviours, outcomes, order, &number));
        assert_int_equal(number, x);
    }
}

static void random_codes_agree_with_brute_force(void **state)
{
    struct job *job = *state;
    struct random random = {6};
    for (int round = 0; round < 80; round++) {
        struct heap_rules rules = census_random_rules(job, &random);
        struct quotient quotient = sampled(job, &rules, 100);
        assert_true(quotient_covers(&quotient, 5));
        census_take(job, &rules, 20, compare_outcome, &quotient);
        if (quotient.monoid.elements.count < 150) {
            assert_commutative_and_reduced(job, &quotient.monoid);
        }
    }
}

static void other_families_agree_with_brute_force(void **state)
{
    static const char *const GAMES[] = {"nim", "lasker", "grundy", "take:1,3,4", "take:2,5,7", "take:4,9"};
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        struct heap_rules rules = census_rules(*state, GAMES[i]);
        struct quotient quotient = computed(*state, &rules, 20);
        census_take(*state, &rules, 22, compare_outcome, &quotient);
    }
}

/* The values of heaps 0 to `last` from the diagram alone, with no placer, guess or period. */
static void assert_diagram_agrees(struct job *job, const struct quotient *quotient, size_t last)
{
    struct pieces pieces = {0};
    piece_array heaps = {0};
    struct losers losers = {0};
    while (heaps.count <= last) {
        assert_job(job, pieces_add_heap(job, &pieces, quotient->rules, &heaps));
    }
    while (losers.busy || losers.inquiries.count < pieces.lists.count) {
        assert_job(job, losers.busy ? losers_step(job, &losers, &pieces) : losers_add_level(job, &losers));
    }
    size_t top = pieces.lists.count - 1;
    struct action action = {diagram_shifts(&losers.diagram, top, 0),
                            losers.diagram.levels.items[top].states.count, top + 1, losers.root};
    uint16_t *elements = job_alloc(job, action.point_count, sizeof *elements);
    struct monoid monoid = {0};
    assert_job(job, monoid_generate(job, action, elements, &monoid));
    assert_int_equal(monoid.elements.count, quotient->monoid.elements.count);
    assert_memory_equal(monoid.products, quotient->monoid.products,
                        monoid.elements.count * monoid.generators.count * sizeof *monoid.products);
    const uint16_t *shifts = diagram_shifts(&losers.diagram, top, losers.root);
    for (size_t heap = 0; heap <= last; heap++) {
        assert_int_equal(elements[shifts[heaps.items[heap]]], quotient_value(quotient, (int64_t)heap));
    }
}

static void placed_heaps_agree_with_the_diagram(void **state)
{
    /* 0.764 doubles its kernel at heap 141, and the subtraction game first grows at heap 90. */
    static const char *const GAMES[] = {"0.77", "0.044", "0.15", "0.152", "4.005", "0.764", "take:1,90"};
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        struct heap_rules rules = census_rules(*state, GAMES[i]);
        struct quotient quotient = computed(*state, &rules, 150);
        assert_diagram_agrees(*state, &quotient, 150);
    }
}

/* The values are those that A. Siegel's MisereSolver gives. */
static void published_quotients_are_found(void **state)
{
    static const struct {
        const char *code;
        int64_t goal, order, losers, period;
    } KNOWN[] = {
        {"0.123", HEAP_MOST, 20, 5, 5},    {"0.77", HEAP_MOST, 40, 9, 12}, {"0.15", HEAP_MOST, 42, 12, 10},
        {"0.644", HEAP_MOST, 172, 7, 442}, {"0.07", 33, 638, 109, 0},
    };
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        struct heap_rules rules = census_rules(*state, KNOWN[i].code);
        struct quotient quotient = computed(*state, &rules, KNOWN[i].goal);
        assert_int_equal(quotient.monoid.elements.count, KNOWN[i].order);
        assert_int_equal(monoid_loser_count(&quotient.monoid), KNOWN[i].losers);
        assert_int_equal(quotient.period.period, KNOWN[i].period);
    }
}

static void count_letters(const struct monoid *monoid, uint16_t element, int *exponents)
{
    for (; element != MONOID_ONE; element = monoid->elements.items[element].prefix) {
        exponents[monoid->elements.items[element].last]++;
    }
}

enum { MOST_LETTERS = 8 };

/* Rewrites the word by one relation. False if none applies. */
static bool rewrite(const struct monoid *monoid, int *exponents)
{
    for (struct word word = {0}; word.prefix < monoid->elements.count; word.prefix++) {
        for (word.last = 0; word.last < monoid->generators.count; word.last++) {
            int left[MOST_LETTERS] = {0};
            left[word.last]++;
            count_letters(monoid, word.prefix, left);
            bool applies = monoid_is_relation(monoid, word);
            for (size_t i = 0; i < MOST_LETTERS; i++) {
                applies = applies && left[i] <= exponents[i];
            }
            if (applies) {
                for (size_t i = 0; i < MOST_LETTERS; i++) {
                    exponents[i] -= left[i];
                }
                count_letters(monoid, monoid_times_generator(monoid, word.prefix, word.last), exponents);
                return true;
            }
        }
    }
    return false;
}

static void relations_reduce_any_word_to_its_name(void **state)
{
    struct heap_rules rules = census_rules(*state, "kayles");
    struct monoid monoid = computed(*state, &rules, HEAP_MOST).monoid;
    assert_true(monoid.generators.count <= MOST_LETTERS);
    struct random random = {7};
    for (int round = 0; round < 300; round++) {
        int exponents[MOST_LETTERS] = {0};
        uint16_t value = MONOID_ONE;
        for (int64_t length = random_between(&random, 0, 9); length > 0; length--) {
            size_t generator = (size_t)random_below(&random, monoid.generators.count);
            exponents[generator]++;
            value = monoid_times_generator(&monoid, value, generator);
        }
        while (rewrite(&monoid, exponents)) {
        }
        int name[MOST_LETTERS] = {0};
        count_letters(&monoid, value, name);
        assert_memory_equal(exponents, name, sizeof name);
    }
}

static void an_infinite_quotient_stops_at_the_budget_and_stays_true(void **state)
{
    struct job *job = *state;
    struct heap_rules rules = census_rules(job, "4.7");
    struct job tight;
    job_begin_child(&tight, job);
    size_t limit = job->budget->memory_limit;
    job->budget->memory_limit = 2 << 20;
    struct quotient quotient = {0};
    assert_false(quotient_compute(&tight, &rules, HEAP_MOST, &quotient));
    job->budget->memory_limit = limit;
    assert_int_equal(tight.error.status, JOCUS_LIMIT);
    assert_true(quotient_covers(&quotient, 20) && !quotient_is_complete(&quotient));
    census_take(job, &rules, 20, compare_outcome, &quotient);
    job_end(&tight);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(random_codes_agree_with_brute_force),
        JOB_TEST(other_families_agree_with_brute_force),
        JOB_TEST(placed_heaps_agree_with_the_diagram),
        JOB_TEST(published_quotients_are_found),
        JOB_TEST(relations_reduce_any_word_to_its_name),
        JOB_TEST(an_infinite_quotient_stops_at_the_budget_and_stays_true),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
