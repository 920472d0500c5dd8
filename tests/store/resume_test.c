/* Long commands go on from wherever a kill may leave the store: between any two of their saves. */
#include "support/testing.h"

#include <string.h>

/* Even small work then saves at every step. */
#define EAGER_ARGUMENTS(...) ARGUMENTS(__VA_ARGS__, {"save-every", "0.000001"}, {"json", NULL})

struct work {
    const char *kind; /* of its checkpoints */
    const char *command;
    const jocus_argument *arguments;
    bool is_steady; /* it saves at the same points in every run, whatever the clock says */
};

static const struct work WORK[] = {
    {"quotient-diagram", "quotient", EAGER_ARGUMENTS({NULL, "0.07"}, {"to", "31"}), true},
    {"quotient-diagram", "quotient", EAGER_ARGUMENTS({NULL, "0.3102"}, {"to", "11"}), true},
    {"misere-genera", "quotient", EAGER_ARGUMENTS({NULL, "0.07"}, {"genus", NULL}, {"to", "60"}), true},
    {"misere-positions", "heaps", EAGER_ARGUMENTS({NULL, "0.77"}, {NULL, "18 + 0.07 16"}, {"misere", NULL}),
     true},
    {"losing-table", "heaps", EAGER_ARGUMENTS({NULL, "0.6"}, {NULL, "36"}, {"table", NULL}), true},
    {"losing-table", "heaps",
     EAGER_ARGUMENTS({NULL, "0.77"}, {NULL, "500"}, {"table", NULL}, {"heaps", "2"}, {"summary", NULL}),
     true},
    {"board-bounds", "board", EAGER_ARGUMENTS({NULL, "4x4"}, {"line", "4"}, {"misere", NULL}), true},
    {"board-layer", "board", EAGER_ARGUMENTS({NULL, "3x4"}, {"census", NULL}), true},
    {"pattern-layer", "patterns",
     EAGER_ARGUMENTS({NULL, "3"}, {NULL, "10"}, {NULL, "-"}, {"superprime", NULL}, {"by-period", NULL})},
    {"pattern-count", "patterns", EAGER_ARGUMENTS({NULL, "5"}, {NULL, "10"}, {NULL, "12"}, {"random", "3"})},
    {"pattern-count-unit", "patterns",
     EAGER_ARGUMENTS({NULL, "5"}, {NULL, "12"}, {NULL, "60-90"}, {"ground", NULL}, {"by-period", NULL})},
    {"pattern-pages", "patterns", EAGER_ARGUMENTS({NULL, "5"}, {NULL, "9"}, {NULL, "7"})},
    {"pattern-draws", "patterns",
     EAGER_ARGUMENTS({NULL, "5"}, {NULL, "9"}, {NULL, "19-20"}, {"random", "900"}), true},
    {"pattern-draws", "patterns", EAGER_ARGUMENTS({NULL, "3"}, {NULL, "7"}, {NULL, "1-7"}, {"random", "40"}),
     true},
    {"pattern-draws", "patterns",
     EAGER_ARGUMENTS({NULL, "4"}, {NULL, "11"}, {NULL, "120"}, {"prime", NULL}, {"random", "20"}), true},
    {"survey", "grundy", EAGER_ARGUMENTS({"survey", "0.?7"}, {"to", "16384"}, {"shard", "2/3"})},
};

enum { KILLS = 5, FAILURES = 12 };

static struct run ask(struct job *job, const struct work *work, struct shelf *shelf, size_t failing)
{
    return run_command_with(job, work->command, work->arguments,
                            (struct run_setting){.failing_allocation = failing, .shelf = shelf});
}

static void assert_answers(struct job *job, const struct work *work, struct shelf *shelf,
                           const struct run *unbroken)
{
    struct run run = ask(job, work, shelf, 0);
    assert_int_equal(run.status, JOCUS_DONE);
    assert_string_equal(text_string(&run.output), text_string(&unbroken->output));
}

/* Of the work's own kind, among saves `begin` to `end`. */
static size_t bytes_saved(const struct shelf *shelf, const struct work *work, size_t begin, size_t end)
{
    size_t bytes = 0;
    for (size_t i = begin; i < end; i++) {
        bytes +=
            strcmp(shelf->saves.items[i].key.kind, work->kind) == 0 ? shelf->saves.items[i].value.size : 0;
    }
    return bytes;
}

static void a_kill_changes_no_answer_and_wastes_no_saved_work(void **state)
{
    struct random random = {1};
    for (const struct work *work = WORK; work < WORK + COUNT_OF(WORK); work++) {
        struct shelf shelf = {*state};
        struct run unbroken = ask(*state, work, NULL, 0);
        assert_answers(*state, work, &shelf, &unbroken);
        size_t whole = bytes_saved(&shelf, work, 0, shelf.saves.count);
        if (whole == 0 && work->is_steady) {
            fail_msg("%s was not saved", work->kind);
        }
        /* Each run is killed somewhere among its own saves, so later ones go on from several runs' work. */
        size_t kept = 0;
        for (int kill = 0; kill < KILLS; kill++) {
            kept += (size_t)random_below(&random, (shelf.saves.count - kept) / 2 + 1) +
                    (kept < shelf.saves.count);
            shelf.saves.count = kept;
            assert_answers(*state, work, &shelf, &unbroken);
        }
        size_t before = bytes_saved(&shelf, work, 0, kept);
        if (work->is_steady && bytes_saved(&shelf, work, kept, shelf.saves.count) > whole - before / 2) {
            fail_msg("%s did its work again", work->kind);
        }
    }
}

/* The worst of races: each save of a rival, which is then killed, lands unseen on top of the run's own. */
static void a_rival_run_spoils_no_saved_work(void **state)
{
    struct job *job = *state;
    for (const struct work *work = WORK; work < WORK + COUNT_OF(WORK); work++) {
        if (strcmp(work->kind, "losing-table") != 0 && strcmp(work->kind, "pattern-pages") != 0) {
            continue;
        }
        struct shelf own = {job};
        struct shelf rival = {job};
        struct shelf both = {job};
        struct run unbroken = ask(job, work, &own, 0);
        /* The rival began from the run's first saves, so its parts are cut at other places. */
        assert_job(job, array_push(job, &rival.saves, own.saves.items[0]));
        ask(job, work, &rival, 0);
        for (size_t i = 0; i < own.saves.count; i++) {
            shelf_save(&both, own.saves.items[i].key, own.saves.items[i].value);
            if (i + 2 < own.saves.count / 2 && i + 2 < rival.saves.count) {
                shelf_save(&both, rival.saves.items[i + 2].key, rival.saves.items[i + 2].value);
            }
        }
        size_t kept = both.saves.count;
        assert_answers(job, work, &both, &unbroken);
        assert_true(bytes_saved(&own, work, 0, own.saves.count) > 0);
        assert_int_equal(bytes_saved(&both, work, kept, both.saves.count), 0);
    }
}

static void a_run_that_memory_fails_leaves_a_true_store(void **state)
{
    struct random random = {2};
    for (const struct work *work = WORK; work < WORK + COUNT_OF(WORK); work++) {
        struct shelf shelf = {*state};
        struct run unbroken = ask(*state, work, NULL, SIZE_MAX);
        for (int i = 0; i < FAILURES; i++) {
            struct run run =
                ask(*state, work, &shelf, 1 + (size_t)random_below(&random, unbroken.allocations));
            assert_true(run.status == JOCUS_LIMIT ||
                        strcmp(text_string(&run.output), text_string(&unbroken.output)) == 0);
        }
        assert_answers(*state, work, &shelf, &unbroken);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(a_kill_changes_no_answer_and_wastes_no_saved_work),
        JOB_TEST(a_rival_run_spoils_no_saved_work),
        JOB_TEST(a_run_that_memory_fails_leaves_a_true_store),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
