/* Messages, numbers, errors, memory and the interner. */
#include "core/interner.h"
#include "core/keep.h"
#include "core/number.h"
#include "core/threads.h"
#include "support/testing.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void plurals_follow_each_language(void **state)
{
    static const struct {
        int number;
        const char *english, *russian;
    } cases[] = {
        {0, "0 stones", "0 камней"},    {1, "1 stone", "1 камень"},        {2, "2 stones", "2 камня"},
        {5, "5 stones", "5 камней"},    {11, "11 stones", "11 камней"},    {14, "14 stones", "14 камней"},
        {21, "21 stones", "21 камень"}, {112, "112 stones", "112 камней"}, {-23, "-23 stones", "-23 камня"}};
    struct job *job = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct message *stones =
            SAY("{0} {0|stone|stones}", "{0} {0|камень|камня|камней}", NUMBER(cases[i].number));
        job->language = ENGLISH;
        assert_string_equal(job_say(job, stones), cases[i].english);
        job->language = RUSSIAN;
        assert_string_equal(job_say(job, stones), cases[i].russian);
    }
}

static void facts_are_never_templates(void **state)
{
    assert_string_equal(job_say(*state, SAY("{{{0}} {1}", "{{{0}} {1}", STRING("{1}"), NUMBER(7))),
                        "{{1}} 7");
    char cut[6];
    message_copy(cut, sizeof cut, VERBATIM("Петя"), RUSSIAN);
    assert_string_equal(cut, "Пе");
}

static void numbers_are_read_or_refused(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        enum number_reading reading;
        int64_t number;
    } cases[] = {{"10^18", NUMBER_READ, 1000000000000000000},
                 {"2**20", NUMBER_READ, 1048576},
                 {"3e6", NUMBER_READ, 3000000},
                 {"-1_000", NUMBER_READ, -1000},
                 {"10^19", NUMBER_TOO_LARGE},
                 {"9223372036854775808", NUMBER_TOO_LARGE},
                 {"1^999999999999", NUMBER_READ, 1},
                 {"", NUMBER_MALFORMED},
                 {"1_", NUMBER_MALFORMED},
                 {"1.5", NUMBER_MALFORMED},
                 {"2^", NUMBER_MALFORMED}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t number = 0;
        assert_int_equal(number_read(cases[i].text, strlen(cases[i].text), &number), cases[i].reading);
        assert_int_equal(number, cases[i].number);
    }
}

static void numbers_are_spelled_as_printf_does_and_survive_the_store(void **state)
{
    struct random random = {1};
    struct text kept = text_new(*state);
    for (int i = 0; i < 5000; i++) {
        int64_t number = i == 0 ? INT64_MIN : (int64_t)random_next(&random) / (INT64_C(1) << i % 63);
        char ours[NUMBER_ROOM];
        char theirs[NUMBER_ROOM];
        assert_int_equal(number_spell(ours, number), snprintf(theirs, sizeof theirs, "%" PRId64, number));
        assert_string_equal(ours, theirs);

        text_cut(&kept, 0);
        keep_put(&kept, (uint64_t)number);
        uint64_t back = 0;
        assert_false(keep_take(&(jocus_bytes){kept.bytes, kept.size - 1}, &back));
        assert_true(keep_take(&(jocus_bytes){kept.bytes, kept.size}, &back));
        assert_int_equal(back, number);
    }
}

static void an_error_keeps_its_place_and_the_first_wins(void **state)
{
    struct job *job = *state;
    struct source source = test_source("один\r\nдва три\tчетыре\r\n");
    size_t begin = strlen("один\r\nдва ");
    job_fail_at(job, JOCUS_BAD_INPUT, &source, (struct span){begin, begin + strlen("три")},
                VERBATIM("first"));
    job_fail(job, JOCUS_LIMIT, VERBATIM("second"));
    assert_int_equal(job->error.status, JOCUS_BAD_INPUT);
    assert_int_equal(job->error.line, 2);
    assert_int_equal(job->error.column, 5);
    assert_string_equal(job->error.excerpt, "два три четыре");
    assert_memory_equal(job->error.excerpt + job->error.marked.begin, "три", strlen("три"));
}

static void the_budget_counts_every_byte(void **state)
{
    struct job *job = *state;
    job->budget->memory_limit = 1 << 20;
    struct job child;
    job_begin_child(&child, job);
    assert_int_equal((uintptr_t)job_alloc_aligned(&child, 3, 100) % 64, 0);
    assert_non_null(job_resize(&child, job_alloc(&child, 1000, 1), 10, 1));
    number_array numbers = {0};
    while (array_push(&child, &numbers, 7)) {
    }
    assert_in_range(numbers.count, 130000, 1 << 17);
    assert_null(job_alloc(&child, SIZE_MAX / 2, 4));
    assert_false(job_join(job, &child));
    assert_int_equal(job->error.status, JOCUS_LIMIT);
    assert_int_equal(job->budget->memory_used, 0);
}

static void the_interner_agrees_with_a_table(void **state)
{
    enum { KEYS = 3000 };
    uint32_t known[KEYS] = {0}; /* the number plus one */
    uint32_t count = 0;
    struct interner interner = {0};
    struct random random = {2};
    for (int i = 0; i < 3 * KEYS; i++) {
        uint64_t which = random_below(&random, KEYS);
        char key[64];
        size_t size = (size_t)snprintf(key, sizeof key, "%*" PRIu64, (int)(which % 40), which);
        uint32_t number = 0;
        assert_int_equal(interner_find(&interner, key, size, &number), known[which] != 0);
        assert_job((struct job *)*state, interner_add(*state, &interner, key, size, &number));
        known[which] = known[which] ? known[which] : ++count;
        assert_int_equal(number, known[which] - 1);
        assert_memory_equal(interner_key(&interner, number, NULL), key, size);
    }
}

static bool mark_unit(struct job *job, void *context, size_t unit, int thread)
{
    (void)thread;
    ((char *)context)[unit]++;
    return unit != 900 || job_fail(job, JOCUS_LIMIT, VERBATIM("unit 900"));
}

static void threads_do_each_unit_once_and_pass_on_a_failure(void **state)
{
    struct job *job = *state;
    job->budget->threads = 3;
    char done[1000] = {0};
    assert_true(threads_run(job, 900, mark_unit, done));
    assert_int_equal(strspn(done, "\1"), 900);
    assert_false(threads_run(job, 1000, mark_unit, done));
    assert_string_equal(job->error.words, "unit 900");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(plurals_follow_each_language),
        JOB_TEST(facts_are_never_templates),
        JOB_TEST(numbers_are_read_or_refused),
        JOB_TEST(numbers_are_spelled_as_printf_does_and_survive_the_store),
        JOB_TEST(an_error_keeps_its_place_and_the_first_wins),
        JOB_TEST(the_budget_counts_every_byte),
        JOB_TEST(the_interner_agrees_with_a_table),
        JOB_TEST(threads_do_each_unit_once_and_pass_on_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
