/* Quotients and solved positions through the store: resumed, cut short, and damaged. */
#include "core/relay.h"
#include "heaps/misere/census.h"
#include "heaps/misere/quotient/builder.h"
#include "heaps/misere/search/search.h"
#include "support/testing.h"

/* A store in memory, and a job that has already run long enough to use it. */
struct stand {
    struct shelf shelf;
    jocus_host host;
    struct budget budget;
    struct job job;
};

/* Ends the last run, if there was one. */
static struct job *next_run(struct stand *stand)
{
    if (stand->job.budget) {
        job_end(&stand->job);
    }
    stand->host = shelf_host(&stand->shelf);
    budget_begin(&stand->budget, &stand->host);
    stand->budget.started -= 1;
    job_begin(&stand->job, &stand->budget, ENGLISH);
    return &stand->job;
}

/* Runs until the goal, or for so many steps. Returns the work that it took. */
static uint64_t build(struct job *job, const struct heap_rules *rules, int64_t goal, int steps,
                      struct quotient *quotient)
{
    struct builder *builder = builder_begin(job, rules, goal, quotient);
    assert_job(job, builder);
    uint64_t work = 0;
    while (steps-- > 0 && builder_step(builder, &work)) {
    }
    assert_null(builder_end(builder));
    return work;
}

static void assert_same(const struct quotient *one, const struct quotient *other)
{
    assert_int_equal(one->period.period, other->period.period);
    assert_int_equal(one->period.preperiod, other->period.preperiod);
    assert_int_equal(one->stages.count, other->stages.count);
    for (size_t i = 0; i < one->stages.count; i++) {
        assert_int_equal(one->stages.items[i].heap, other->stages.items[i].heap);
        assert_int_equal(one->stages.items[i].order, other->stages.items[i].order);
    }
    for (size_t i = 0; i < one->monoid.elements.count; i++) {
        assert_int_equal(one->monoid.elements.items[i].loses, other->monoid.elements.items[i].loses);
    }
    assert_memory_equal(one->monoid.products, other->monoid.products,
                        one->monoid.elements.count * one->monoid.generators.count * sizeof(uint16_t));
    for (int64_t heap = 0; heap <= quotient_last_heap(one); heap++) {
        assert_true(quotient_covers(other, heap));
        assert_int_equal(quotient_value(one, heap), quotient_value(other, heap));
    }
}

static void a_quotient_resumes_to_the_same_result(void **state)
{
    static const struct {
        const char *code;
        int64_t goal;
    } RUNS[] = {{"0.07", 31}, {"0.156", HEAP_MOST}, {"0.414", 2500}};
    for (size_t i = 0; i < COUNT_OF(RUNS); i++) {
        struct heap_rules rules = census_rules(*state, RUNS[i].code);
        struct quotient unbroken = {0};
        struct quotient resumed = {0};
        build(*state, &rules, RUNS[i].goal, INT32_MAX, &unbroken);
        struct stand stand = {.shelf.owner = *state};
        int runs = 0;
        do {
            build(next_run(&stand), &rules, RUNS[i].goal, ++runs, &resumed);
        } while (!quotient_covers(&resumed, RUNS[i].goal));
        assert_true(runs > 1);
        assert_same(&unbroken, &resumed);
        assert_int_equal(build(next_run(&stand), &rules, RUNS[i].goal, INT32_MAX, &resumed), 0);
        assert_same(&unbroken, &resumed);
        job_end(&stand.job);
    }
}

static void a_longer_question_goes_on_from_a_shorter(void **state)
{
    struct heap_rules rules = census_rules(*state, "0.56");
    struct stand stand = {.shelf.owner = *state};
    struct quotient fresh = {0};
    struct quotient continued = {0};
    uint64_t whole = build(*state, &rules, 3100, INT32_MAX, &fresh);
    build(next_run(&stand), &rules, 3000, INT32_MAX, &continued);
    assert_true(build(next_run(&stand), &rules, 3100, INT32_MAX, &continued) < whole / 10);
    assert_same(&fresh, &continued);
    job_end(&stand.job);
}

/* Each save puts off the next, so one that a later run cannot use would lose work. */
static void nothing_is_saved_between_checkpoints(void **state)
{
    struct heap_rules rules = census_rules(*state, "4.7");
    struct stand stand = {.shelf.owner = *state};
    struct quotient quotient = {0};
    build(next_run(&stand), &rules, 30, INT32_MAX, &quotient);
    assert_true(quotient.stages.count > 10);
    assert_int_equal(stand.shelf.saves.count,
                     4); /* the diagram, its signpost, the last stage, and the index */
    job_end(&stand.job);
}

static void fewer_heaps_get_their_own_quotient(void **state)
{
    struct heap_rules rules = census_rules(*state, "kayles");
    struct stand stand = {.shelf.owner = *state};
    struct quotient stored = {0};
    build(next_run(&stand), &rules, 24, INT32_MAX, &stored);
    build(next_run(&stand), &rules, HEAP_MOST, INT32_MAX, &stored);
    for (int64_t goal = 39; goal > 0; goal--) {
        struct quotient fresh = {0};
        build(*state, &rules, goal, INT32_MAX, &fresh);
        /* A stage is worked out at its last heap, unless it was saved before. */
        bool is_new = goal == 26 || goal == 11 || goal == 8 || goal == 4 || goal == 1;
        assert_int_equal(build(next_run(&stand), &rules, goal, INT32_MAX, &stored) > 0, is_new);
        assert_int_equal(quotient_last_heap(&stored), goal);
        assert_same(&fresh, &stored);
    }
    job_end(&stand.job);
}

static void an_entry_cut_short_is_ignored(void **state)
{
    struct heap_rules rules = census_rules(*state, "0.75");
    struct stand stand = {.shelf.owner = *state};
    struct quotient fresh = {0};
    struct quotient again = {0};
    build(*state, &rules, HEAP_MOST, INT32_MAX, &fresh);
    build(next_run(&stand), &rules, HEAP_MOST, INT32_MAX, &again);
    jocus_key key = {"quotient", rules.key, (unsigned)fresh.stages.items[fresh.stages.count - 1].heap + 1};
    jocus_bytes whole = {0};
    assert_true(shelf_load(&stand.shelf, key, &whole));
    for (size_t size = 0; size < whole.size; size++) {
        shelf_save(&stand.shelf, key, (jocus_bytes){whole.data, size});
        assert_true(build(next_run(&stand), &rules, HEAP_MOST, INT32_MAX, &again) > 0);
        assert_same(&fresh, &again);
    }
    job_end(&stand.job);
}

static void a_diagram_cut_short_is_built_on_from_there(void **state)
{
    struct heap_rules rules = census_rules(*state, "0.07");
    struct stand stand = {.shelf.owner = *state};
    struct quotient fresh = {0};
    struct quotient again = {0};
    build(*state, &rules, 20, INT32_MAX, &fresh);
    build(next_run(&stand), &rules, 20, INT32_MAX, &again);
    jocus_key key = {"quotient-diagram", rules.key, 0};
    jocus_bytes whole = {0};
    assert_true(shelf_load(&stand.shelf, relay_key(&stand.job, &(struct relay){key}, 0), &whole));
    for (size_t size = 2; size < whole.size; size += 1 + size / 4) {
        stand.shelf.saves.count = 0;
        shelf_save(&stand.shelf, key, (jocus_bytes){whole.data, size});
        build(next_run(&stand), &rules, 20, INT32_MAX, &again);
        assert_same(&fresh, &again);
    }
    job_end(&stand.job);
}

/* Searches for so many steps at most. Returns whether it is done, and if so, sets `outcomes` by heap. */
static bool search_for(struct job *job, const struct heap_position *position, int steps, bool *outcomes)
{
    struct search *search = search_new(job, position, NULL);
    assert_job(job, search);
    for (uint64_t work = 0; steps > 0 && !search_is_done(search); steps--) {
        assert_job(job, search_step(search, &work));
    }
    search_save(search);
    for (int64_t size = 1; search_is_done(search) && size <= position->heaps.items[0].size; size++) {
        uint32_t heap = 0;
        assert_job(job, search_heap(search, (struct heap){0, size}, &heap) &&
                            search_loses(search, heap, &outcomes[size]));
    }
    return search_is_done(search);
}

static void a_search_gets_there_in_short_runs(void **state)
{
    enum { SIZE = 72 };
    struct job *job = *state;
    struct heap_position position = {0};
    assert_job(job, array_push(job, &position.games, census_rules(job, "0.127")) &&
                        array_push(job, &position.heaps, (struct heap){0, SIZE}));
    bool unbroken[SIZE + 1] = {0};
    bool resumed[SIZE + 1] = {0};
    assert_true(search_for(job, &position, INT32_MAX, unbroken));
    struct stand stand = {.shelf.owner = job};
    int runs = 1; /* each reads back a part a step, and each has left one part */
    while (!search_for(next_run(&stand), &position, 3 + runs, resumed)) {
        assert_true(++runs < 200);
    }
    assert_true(runs > 2);
    assert_memory_equal(unbroken, resumed, sizeof unbroken);
    job_end(&stand.job);
}

static void any_allocation_may_fail(void **state)
{
    const jocus_argument *calls[] = {
        ARGUMENTS({NULL, "0.75"}, {"table", NULL}),
        ARGUMENTS({NULL, "take:1,70"}, {"json", NULL}),
        ARGUMENTS({NULL, "kayles"}, {"genus", NULL}, {"to", "10"}),
    };
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        struct run whole = run_command(*state, "quotient", calls[i], NULL);
        assert_int_equal(whole.status, JOCUS_DONE);
        for (size_t failing = 1; failing <= whole.allocations; failing++) {
            struct run_setting setting = {.failing_allocation = failing};
            assert_int_equal(run_command_with(*state, "quotient", calls[i], setting).status, JOCUS_LIMIT);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(a_quotient_resumes_to_the_same_result), JOB_TEST(fewer_heaps_get_their_own_quotient),
        JOB_TEST(an_entry_cut_short_is_ignored),         JOB_TEST(a_diagram_cut_short_is_built_on_from_there),
        JOB_TEST(a_search_gets_there_in_short_runs),     JOB_TEST(a_longer_question_goes_on_from_a_shorter),
        JOB_TEST(nothing_is_saved_between_checkpoints),  JOB_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
