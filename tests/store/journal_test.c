/* Checkpoints that two runs write at once. */
#include "core/journal.h"
#include "support/testing.h"

#include <string.h>

static const jocus_key KEY = {"journal", "test", 0};

/* Returns the records of all the parts that it read. */
static const char *read_all(struct job *job, struct journal *journal, enum journal_order order)
{
    struct text all = text_new(job);
    *journal = journal_new(job, KEY, order);
    for (jocus_bytes records; journal_read(journal, &records);) {
        text_add_bytes(&all, records.data, records.size);
    }
    return text_string(&all);
}

/* One run saves the small letters. Another starts at the dot, and saves the capitals. */
static void check(struct job *job, enum journal_order order, const char *saves, const char *expected)
{
    struct shelf shelf = {job};
    jocus_host host = shelf_host(&shelf);
    const jocus_host *own = job->budget->host;
    job->budget->host = &host;
    const double starts[] = {job->budget->started - 1, job->budget->started - 2};
    struct journal runs[2];
    read_all(job, &runs[0], order);
    for (const char *save = saves; *save; save++) {
        if (*save == '.') {
            read_all(job, &runs[1], order);
        } else {
            struct journal *run = &runs[*save < 'a'];
            job->budget->started = starts[*save < 'a'];
            text_add_char(journal_records(run), *save);
            journal_save(run);
        }
    }
    assert_string_equal(read_all(job, &runs[0], order), expected);
    job->budget->host = own;
}

static void records_in_any_order_are_all_kept(void **state)
{
    check(*state, JOURNAL_ANY_ORDER, "a.bAcBCd", "abAcBCd");
}

static void the_longer_chain_is_kept_whole(void **state)
{
    check(*state, JOURNAL_CHAINED, "a.bAcBd", "abcd");
    check(*state, JOURNAL_CHAINED, "a.AbcBCdefg", "abcdefg");
    check(*state, JOURNAL_CHAINED, "a.bcdeA", "abcde");
    check(*state, JOURNAL_CHAINED, "a.bAcBCDE", "aABCDE");
    check(*state, JOURNAL_CHAINED, ".AabBcd", "abcd");
    check(*state, JOURNAL_CHAINED, "ab.AB", "abAB");
    check(*state, JOURNAL_CHAINED, "ab.cAB.C", "abABC");
}

static void a_whole_value_never_goes_back(void **state)
{
    static const struct {
        const char *stored, *offered;
        enum keep_measure measure;
        const char *kept;
    } CASES[] = {{"abc", "xy", KEEP_BY_SIZE, "abc"},
                 {"ab", "xyz", KEEP_BY_SIZE, "xyz"},
                 {"2a", "1bc", KEEP_BY_FIRST_NUMBER, "2a"},
                 {"2ab", "2c", KEEP_BY_FIRST_NUMBER, "2c"}};
    struct job *job = *state;
    struct shelf shelf = {job};
    jocus_host host = shelf_host(&shelf);
    const jocus_host *own = job->budget->host;
    job->budget->host = &host;
    job->budget->started -= 1;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        jocus_bytes kept;
        keep_save(job, KEY, (jocus_bytes){CASES[i].stored, strlen(CASES[i].stored)});
        keep_advance(job, KEY, (jocus_bytes){CASES[i].offered, strlen(CASES[i].offered)}, CASES[i].measure);
        assert_true(keep_load(job, KEY, &kept));
        assert_string_equal(job_copy(job, kept.data, kept.size), CASES[i].kept);
    }
    job->budget->host = own;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(records_in_any_order_are_all_kept),
        JOB_TEST(the_longer_chain_is_kept_whole),
        JOB_TEST(a_whole_value_never_goes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
