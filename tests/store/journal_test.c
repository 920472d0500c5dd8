/* Journals that two runs write at once. */
#include "core/journal.h"
#include "support/testing.h"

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
    job->budget->started -= 1;
    struct journal runs[2];
    read_all(job, &runs[0], order);
    for (const char *save = saves; *save; save++) {
        if (*save == '.') {
            read_all(job, &runs[1], order);
        } else {
            struct journal *run = &runs[*save < 'a'];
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

static void one_run_keeps_its_chain_whole(void **state)
{
    check(*state, JOURNAL_CHAINED, "a.bAcBd", "abcd");
    check(*state, JOURNAL_CHAINED, "a.AbcBCd", "abcd");
    check(*state, JOURNAL_CHAINED, "a.ABbCcDd", "abcd");
    check(*state, JOURNAL_CHAINED, ".AabBc", "AB");
    check(*state, JOURNAL_CHAINED, "ab.AB", "abAB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(records_in_any_order_are_all_kept),
        JOB_TEST(one_run_keeps_its_chain_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
