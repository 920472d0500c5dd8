/* The independent methods agree, and neither threads nor interruptions change an answer. */
#include "core/kernel.h"
#include "juggle/search/count/forests.h"
#include "juggle/search/count/subsets.h"
#include "juggle/search/passing.h"
#include "juggle/search/tree/climber.h"
#include "juggle/search/tree/run.h"
#include "support/testing.h"

static struct pattern_request *any_period(struct job *job, unsigned balls, unsigned height,
                                          enum pattern_kind kind)
{
    struct pattern_request *request = job_alloc(job, 1, sizeof *request);
    assert_non_null(request);
    *request = (struct pattern_request){.balls = balls,
                                        .height = height,
                                        .least_period = 1,
                                        .most_period = SEARCH_ANY,
                                        .jugglers = 1,
                                        .multiplex = 1,
                                        .kind = kind,
                                        .question = ""};
    return request;
}

static struct stretch space_for(struct job *job, const struct pattern_request *request)
{
    struct stretch stretch;
    assert_job(job, stretch_build(job, request, 0, &stretch));
    return stretch;
}

static struct stretch whole_space(struct job *job, unsigned balls, unsigned height, enum pattern_kind kind)
{
    return space_for(job, any_period(job, balls, height, kind));
}

static uint64_t count_leaves(struct job *job, struct hunt hunt)
{
    struct climber climber;
    struct lines lines = {.job = job};
    uint64_t count = 0;
    assert_true(climber_begin_printing(job, &climber, &hunt, LINES_NONE));
    while (climber_peek(&climber) == DESCENT_BRANCH) {
        do {
            count += climber_explore(&climber, 100, &lines);
        } while (!climber.cursor.is_done);
    }
    assert_job(job, climber_end(job, &climber));
    return count;
}

static uint64_t tally_at(const struct tally *tally, size_t place)
{
    return place < tally->size ? mp_get_u64(&tally->counts[place]) : 0;
}

static void check_trees_against_subsets(struct job *job, struct stretch stretch)
{
    const struct space *space = stretch.space;
    struct subsets subsets;
    struct tally tally = {0};
    assert_job(job, subsets_begin(job, &subsets, &(struct census){stretch, space->banned, true}));
    assert_job(job, subsets_count(job, &subsets, false, &tally));
    for (uint32_t steps = 1; steps <= stretch.most; steps++) {
        uint64_t expected = tally_at(&tally, steps);
        assert_int_equal(count_leaves(job, (struct hunt){space, steps, &WALK_TREE}), expected);
        if (steps > space->depth || space->request->kind == PATTERNS_PRIME) {
            job->budget->cpu = cpu_in_turn((int)steps);
            assert_int_equal(count_leaves(job, (struct hunt){space, steps, &HALF_TREE, true, true}),
                             expected);
        }
        if (steps > space->depth && space->request->kind == PATTERNS_PRIME) {
            assert_int_equal(count_leaves(job, (struct hunt){space, steps, &ROUTE_TREE}), expected);
            assert_int_equal(count_leaves(job, (struct hunt){space, steps, &TREK_TREE}), expected);
        }
        if (steps > space->depth && (steps > space->states.count / 3 || space->shifts == SHIFTS_NONE)) {
            assert_int_equal(count_leaves(job, (struct hunt){space, steps, &HOLE_TREE}), expected);
            assert_int_equal(count_leaves(job, (struct hunt){space, steps, &HOLE_TREE, true, true}),
                             expected);
        }
    }
    tally_end(job, &tally);
}

static void the_trees_and_subsets_agree_on_every_period(void **state)
{
    static const unsigned SPACES[][2] = {{2, 4}, {2, 8}, {3, 6}, {4, 6}, {3, 7}, {7, 9}};
    for (size_t i = 0; i < COUNT_OF(SPACES); i++) {
        check_trees_against_subsets(*state, whole_space(*state, SPACES[i][0], SPACES[i][1], PATTERNS_PRIME));
        check_trees_against_subsets(*state,
                                    whole_space(*state, SPACES[i][0], SPACES[i][1], PATTERNS_SUPERPRIME));
    }
}

static void they_agree_on_superprimes_without_shifts(void **state)
{
    static const unsigned SPACES[][2] = {{3, 9}, {3, 11}, {4, 9}};
    for (size_t i = 0; i < COUNT_OF(SPACES); i++) {
        struct pattern_request *request = any_period(*state, SPACES[i][0], SPACES[i][1], PATTERNS_SUPERPRIME);
        assert_true(array_push(*state, &request->forbidden, (struct throw_class){.height = 0}));
        assert_true(array_push(*state, &request->forbidden, (struct throw_class){.height = request->height}));
        struct stretch stretch = space_for(*state, request);
        assert_int_equal(stretch.space->shifts, SHIFTS_NONE);
        check_trees_against_subsets(*state, stretch);
    }
}

/* Banning edges at random gives graphs with dead ends, bottlenecks and several components. */
static void forests_and_subsets_agree_on_damaged_spaces(void **state)
{
    struct job *job = *state;
    struct random random = {8};
    for (int round = 0; round < 40; round++) {
        job->budget->cpu = cpu_in_turn(round);
        struct stretch stretch =
            round % 4 < 2 ? whole_space(job, 3, 8, PATTERNS_PRIME) : whole_space(job, 2, 13, PATTERNS_PRIME);
        for (size_t i = 0; i < stretch.space->edges.count; i++) {
            bool is_banned = random_below(&random, 100) < (uint64_t)round;
            stretch.space->edges.items[i].features |= is_banned ? FEATURE_FORBIDDEN : 0;
        }
        bool by_period = round >= 16 && round % 2 == 1;
        if (by_period) {
            stretch.least = (uint32_t)random_between(&random, 1, 20);
            stretch.most = (uint32_t)random_between(&random, stretch.least, stretch.most);
        }
        struct census census = {stretch, FEATURE_FORBIDDEN, by_period};
        struct subsets subsets;
        struct tally by_subsets = {0};
        struct tally by_forests = {0};
        assert_job(job, subsets_begin(job, &subsets, &census) && forests_apply(&subsets.skeleton));
        assert_job(job, subsets_count(job, &subsets, false, &by_subsets));
        assert_job(job, forests_count(job, &census, &subsets.skeleton, &by_forests));
        for (uint32_t steps = 0; steps <= stretch.most; steps++) {
            assert_int_equal(tally_at(&by_forests, steps), tally_at(&by_subsets, steps));
        }
        tally_end(job, &by_subsets);
        tally_end(job, &by_forests);
    }
}

static void trades_give_every_order_once(void **state)
{
    char order[] = "abcde";
    struct interner seen = {0};
    uint32_t number = 0;
    for (unsigned turn = 1; interner_add(*state, &seen, order, 5, &number) && turn < 120; turn++) {
        unsigned trader = trader_on_turn(5, turn);
        assert_in_range(trader, 0, 3);
        char other = order[trader + 1];
        order[trader + 1] = order[trader];
        order[trader] = other;
    }
    assert_int_equal(seen.count, 120);
}

/* A host with a store of one entry, for work that is interrupted again and again. */
struct desk {
    struct budget budget;
    struct job job;
    jocus_host host;
    struct shelf shelf;
    struct text output;
    atomic_int allowance; /* pieces of work until the interruption */
    atomic_int pieces;
};

/* Starts as if it had been going for a second, so that the store is used at once. */
static void desk_begin(struct desk *desk, int threads, int allowance)
{
    desk->host = shelf_host(&desk->shelf);
    budget_begin(&desk->budget, &desk->host);
    desk->budget.started -= 1;
    desk->budget.threads = threads;
    job_begin(&desk->job, &desk->budget, ENGLISH);
    desk->allowance = allowance;
    text_cut(&desk->output, 0);
}

static void desk_work(struct desk *desk)
{
    desk->pieces++;
    if (--desk->allowance == 0) {
        desk->budget.cancelled = true;
    }
}

static bool take_lines(void *context, const struct batch *batch)
{
    struct desk *desk = context;
    text_add_bytes(&desk->output, batch->lines.data, batch->lines.size);
    desk_work(desk);
    return true;
}

static bool list_at_desk(struct desk *desk, struct stretch stretch, uint32_t steps, int threads,
                         int allowance)
{
    struct search_result result;
    desk_begin(desk, threads, allowance);
    bool ok = search_run(&desk->job, stretch.space, steps,
                         &(struct search_order){LINES_JSON, {take_lines, desk}}, &result);
    job_end(&desk->job);
    return ok;
}

static void an_interrupted_listing_resumes_with_any_threads(void **state)
{
    static const uint32_t PERIODS[] = {16, 44};
    struct stretch stretch = whole_space(*state, 3, 8, PATTERNS_PRIME);
    for (size_t i = 0; i < COUNT_OF(PERIODS); i++) {
        struct desk whole = {.shelf.owner = *state, .output = text_new(*state)};
        struct desk broken = {.shelf.owner = *state, .output = text_new(*state)};
        assert_true(list_at_desk(&whole, stretch, PERIODS[i], 1, -1));
        int runs = 1;
        while (!list_at_desk(&broken, stretch, PERIODS[i], 1 + runs % 3, runs * (whole.pieces / 4 + 1))) {
            assert_int_equal(broken.job.error.status, JOCUS_INTERRUPTED);
            assert_true(broken.shelf.saves.count > 0);
            assert_in_range(++runs, 2, 20);
        }
        assert_true(runs > 1);
        assert_string_equal(text_string(&broken.output), text_string(&whole.output));
    }
}

static bool add_unit_number(void *context, struct stint *stint)
{
    desk_work(context);
    return tally_add_number(&stint->job, &stint->part, 1, stint->unit);
}

static void an_interrupted_sum_counts_each_unit_once(void **state)
{
    enum { UNITS = 3000, ALLOWANCE = 700 };
    struct desk desk = {.shelf.owner = *state, .output = text_new(*state)};
    struct census census = {whole_space(*state, 2, 4, PATTERNS_PRIME)};
    struct sum sum = {
        .census = &census, .method = "test", .units = UNITS, .work = add_unit_number, .context = &desk};
    uint64_t total = 0;
    /* No run is long enough by itself, so only the store can bring the sum to its end. */
    for (int runs = 1; total == 0; runs++) {
        assert_in_range(runs, 1, 40);
        struct tally tally = {0};
        desk_begin(&desk, 1 + runs % 2, ALLOWANCE);
        total = sum_units(&desk.job, &sum, &tally) ? tally_at(&tally, 1) : 0;
        tally_end(&desk.job, &tally);
        job_end(&desk.job);
    }
    assert_int_equal(total, UNITS * (UNITS - 1) / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(the_trees_and_subsets_agree_on_every_period),
        JOB_TEST(they_agree_on_superprimes_without_shifts),
        JOB_TEST(forests_and_subsets_agree_on_damaged_spaces),
        JOB_TEST(trades_give_every_order_once),
        JOB_TEST(an_interrupted_listing_resumes_with_any_threads),
        JOB_TEST(an_interrupted_sum_counts_each_unit_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
