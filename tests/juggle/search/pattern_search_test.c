/* The independent methods agree. */
#include "core/kernel.h"
#include "juggle/search/count/forests.h"
#include "juggle/search/count/subsets.h"
#include "juggle/search/passing.h"
#include "juggle/search/spaces.h"
#include "juggle/search/tree/climber.h"
#include "support/testing.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(the_trees_and_subsets_agree_on_every_period),
        JOB_TEST(they_agree_on_superprimes_without_shifts),
        JOB_TEST(forests_and_subsets_agree_on_damaged_spaces),
        JOB_TEST(trades_give_every_order_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
