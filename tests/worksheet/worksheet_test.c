/* Every variant must mean, to the reader of statements, what its maker meant. */
#include "core/interner.h"
#include "exam/exam.h"
#include "exam/worksheet/model.h"
#include "support/testing.h"

#include <string.h>

static struct variant *make_variants(struct job *job, struct order order)
{
    for (; !order.model && order.family_count < FAMILY_COUNT; order.family_count++) {
        order.families[order.family_count] = &FAMILIES[order.family_count];
    }
    struct variant *variants = job_alloc(job, order.count, sizeof *variants);
    assert_job(job, variants_make(job, &order, variants));
    return variants;
}

static void assert_keys(struct job *job, const struct solution *solution, const struct variant *variant)
{
    assert_int_equal(solution->count, DESIGN_TASKS);
    for (size_t task = 0; task < DESIGN_TASKS; task++) {
        const struct answer *answer = &solution->answers[task];
        const struct task_key *key = &variant->keys[task];
        number_array values = {0};
        if (answer->error || answer->extent.kind == EXTENT_SEARCHED || !answer_list(job, answer, &values) ||
            values.count != key->count ||
            memcmp(values.items, key->values, key->count * sizeof *key->values) != 0) {
            fail_msg("task %zu of\n%s\n%s", FIRST_TASK_NUMBER + task, variant->statement, variant->rules);
        }
    }
}

static void read_back(struct job *parent, const struct variant *variant)
{
    struct job job;
    struct exam exam;
    struct source statement = test_source(variant->statement);
    job_begin_child(&job, parent);
    if (!exam_read(&job, &statement, &exam) || !exam_solve(&job, &exam)) {
        fail_msg("%s\n%s", job.error.words, variant->statement);
    }
    assert_keys(&job, &exam.told, variant);
    for (size_t task = 0; task < DESIGN_TASKS; task++) {
        if (exam.findings[task].flaw || exam.findings[task].other_count > 0) {
            fail_msg("task %zu is ill posed or has two readings:\n%s", FIRST_TASK_NUMBER + task,
                     variant->statement);
        }
    }
    job_end(&job);
}

static void statements_read_back_to_their_keys(void **state)
{
    static const size_t COUNTS[] = {
        [DIFFICULTY_EASY] = 900, [DIFFICULTY_NORMAL] = 750, [DIFFICULTY_HARD] = 350};
    for (enum difficulty difficulty = 0; difficulty < COUNT_OF(COUNTS); difficulty++) {
        struct order order = {.count = COUNTS[difficulty], .seed = difficulty, .difficulty = difficulty};
        const struct variant *variants = make_variants(*state, order);
        struct interner statements = {0};
        for (uint32_t i = 0, number = 0; i < order.count; i++) {
            read_back(*state, &variants[i]);
            assert_true(interner_add(*state, &statements, variants[i].statement,
                                     strlen(variants[i].statement), &number));
            assert_int_equal(number, i);
        }
    }
}

static void rule_files_give_their_keys(void **state)
{
    struct job *job = *state;
    struct order order = {.count = (size_t)4 * FAMILY_COUNT, .seed = 5, .difficulty = DIFFICULTY_HARD};
    const struct variant *variants = make_variants(job, order);
    for (size_t i = 0; i < order.count; i++) {
        struct source source = test_source(variants[i].rules);
        struct rules rules;
        struct solution solution;
        assert_job(job, rules_parse(job, &source, &rules) && solution_find(job, &rules, &solution));
        assert_keys(job, &solution, &variants[i]);
    }
}

static void every_family_serves_as_a_model(void **state)
{
    struct job *job = *state;
    const struct variant *given = make_variants(job, (struct order){.count = FAMILY_COUNT, .seed = 6});
    for (size_t i = 0; i < FAMILY_COUNT; i++) {
        struct source statement = test_source(given[i].statement);
        struct exam exam;
        struct model model;
        assert_job(job, exam_read(job, &statement, &exam) && model_find(job, &exam.rules, &model));
        const struct variant *alike = make_variants(job, (struct order){.count = 3, .model = &model});
        for (size_t variant = 0; variant < 3; variant++) {
            size_t moves_size =
                (size_t)(strstr(given[i].statement, "Игра заканчивается") - given[i].statement);
            assert_int_equal(strstr(alike[variant].statement, "Игра заканчивается") -
                                 alike[variant].statement,
                             moves_size);
            assert_true(model.has_task[variant]);
            read_back(job, &alike[variant]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {JOB_TEST(statements_read_back_to_their_keys),
                                       JOB_TEST(rule_files_give_their_keys),
                                       JOB_TEST(every_family_serves_as_a_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
