/* The Grundy engines against the plain definition, on every instruction set and with and without threads. */
#include "core/kernel.h"
#include "heaps/grundy/sequence.h"
#include "heaps/grundy/splits.h"
#include "heaps/heap_twin.h"

#include <string.h>

static struct grundy_sequence compute(struct job *job, const struct heap_rules *rules,
                                      struct grundy_request request)
{
    struct grundy_sequence sequence;
    assert_job(job, grundy_compute(job, rules, &request, &sequence));
    assert_true(grundy_known(&sequence) >= request.last);
    return sequence;
}

static void check_values(const struct grundy_sequence *sequence, const uint16_t *expected, int64_t last)
{
    for (int64_t heap = 0; heap <= last; heap++) {
        if (grundy_value(sequence, heap) != expected[heap]) {
            fail_msg("%s: heap %lld", sequence->table.rules->key, (long long)heap);
        }
    }
}

/* `way` counts through the instruction sets, alone and in three threads. */
static struct grundy_sequence compute_one_way(struct job *job, const struct heap_rules *rules, int64_t last,
                                              int way)
{
    job->budget->cpu = cpu_in_turn(way / 2);
    job->budget->threads = way % 2 == 0 ? 1 : 3;
    return compute(job, rules, (struct grundy_request){.last = last, .threading = THREADS_ALWAYS});
}

static void check_every_way(struct job *job, const struct heap_rules *rules, int64_t last)
{
    const uint16_t *expected = twin_values(job, rules, last);
    for (int way = 0; way < 2 * ((int)best_cpu() + 1); way++) {
        struct grundy_sequence sequence = compute_one_way(job, rules, last, way);
        check_values(&sequence, expected, last);
    }
}

static void random_codes_agree_with_the_twin(void **state)
{
    struct random random = {1};
    for (int round = 0; round < 40; round++) {
        struct heap_rules rules = twin_random_code(*state, &random, 1 + round % 6);
        check_every_way(*state, &rules, random_between(&random, 1, 1500));
    }
}

static void other_families_agree_with_the_twin(void **state)
{
    static const char *const GAMES[] = {"nim", "lasker", "grundy", "take:2,5,7", "take:1..40,97", "take:300"};
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        struct heap_rules rules = twin_rules(*state, GAMES[i]);
        check_every_way(*state, &rules, 700);
    }
}

/* The planes begin at 8192 heaps. These have masks with parity, several takes, and later rare heaps. */
static void sparse_games_agree_with_the_twin(void **state)
{
    static const char *const GAMES[] = {"0.106", "0.16", "0.127", "0.161", "0.454", "0.774"};
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        struct heap_rules rules = twin_rules(*state, GAMES[i]);
        check_every_way(*state, &rules, 15000);
    }
}

static void random_sparse_games_agree_with_the_twin(void **state)
{
    struct job *job = *state;
    struct random random = {2};
    for (int found = 0; found < 8;) {
        struct heap_rules rules = twin_random_code(job, &random, 3);
        struct grundy_sequence start = compute_one_way(job, &rules, 2000, 0);
        if (start.period.period == 0 && start.table.space.mask != 0) {
            struct grundy_sequence sequence = compute_one_way(job, &rules, 12000, found++);
            check_values(&sequence, twin_values(job, &rules, 12000), 12000);
        }
    }
}

static void check_gaps(const struct batch *batch, size_t member)
{
    struct heap_rest rest = {batch->lowest.total + (int64_t)member, batch->lowest.leaves};
    uint8_t expected[GRUNDY_VALUE_LIMIT / 8];
    memset(expected, 0xff, sizeof expected);
    for (size_t left = batch->begin; left <= (size_t)heap_rest_most(rest); left++) {
        gaps_close(expected, split_value(batch->table->values, (size_t)rest.total, left));
    }
    assert_memory_equal(batch->gaps[member], expected, batch->limit / 8);
}

/* Only long codes and files have values in the thousands, so these are made up. */
static void gaps_are_found_on_every_page(void **state)
{
    enum { HEAPS = 50000, CEILING = 1 << 13, MEMBERS = 3 };
    struct job *job = *state;
    struct random random = {3};
    struct grundy_table table = {.values = job_alloc(job, HEAPS, sizeof *table.values), .ceiling = CEILING};
    for (size_t i = 0; i < HEAPS; i++) {
        table.values[i] = (uint16_t)(random_next(&random) % CEILING);
    }
    for (int round = 0; round < 12; round++) {
        struct batch batch = {.table = &table,
                              .lowest = {random_between(&random, HEAPS / 2, HEAPS - MEMBERS),
                                         round % 2 == 0 ? LEAVES_TWO : LEAVES_UNEQUAL},
                              .count = MEMBERS,
                              .begin = (size_t)random_between(&random, 1, 100),
                              .horizon = SIZE_MAX,
                              .limit = (size_t)random_between(&random, 1, CEILING / (4 - round / 3)),
                              .flags = job_alloc(job, CEILING, 1)};
        for (size_t member = 0; member < MEMBERS; member++) {
            batch.gaps[member] = job_alloc(job, gaps_bytes(CEILING), 1);
        }
        job->budget->cpu = cpu_in_turn(round);
        KERNEL_FOR(job, splits_find_gaps)(&batch);
        for (size_t member = 0; member < MEMBERS; member++) {
            check_gaps(&batch, member);
        }
    }
}

/* The least preperiod with which this period holds over all the values. */
static int64_t preperiod_of(const uint16_t *values, int64_t last, int64_t period)
{
    int64_t heap = last - period;
    while (heap >= 0 && values[heap] == values[heap + period]) {
        heap--;
    }
    return heap + 1;
}

static void proved_periods_hold_and_are_least(void **state)
{
    enum { PROVED_BY = 250, CHECKED_TO = 1200 };
    struct job *job = *state;
    struct random random = {4};
    int proved = 0;
    for (int round = 0; round < 150; round++) {
        struct heap_rules rules = twin_random_code(job, &random, 1 + round % 4);
        const uint16_t *values = twin_values(job, &rules, CHECKED_TO);
        size_t count = (size_t)random_between(&random, 1, PROVED_BY);
        struct heap_period period =
            heap_period_prove(&rules, (struct heap_values){values, sizeof *values, count});
        for (int64_t shorter = 1; shorter < period.period; shorter++) {
            assert_true(preperiod_of(values, CHECKED_TO, shorter) > PROVED_BY);
        }
        if (period.period > 0) {
            assert_int_equal(period.preperiod, preperiod_of(values, CHECKED_TO, period.period));
            proved++;
        }
    }
    assert_true(proved > 40);
}

/* The search leaps by one byte of the suffix, which may be rare or everywhere. */
static void a_long_suffix_is_found_wherever_it_lies(void **state)
{
    enum { COUNT = 30000, SUFFIX = 5000 };
    uint16_t *values = job_alloc(*state, COUNT, sizeof *values);
    struct random random = {5};
    for (int round = 0; round < 20; round++) {
        int64_t period = random_between(&random, 1000, COUNT - SUFFIX - 1);
        for (int64_t i = 0; i < COUNT; i++) {
            int64_t most = round % 2 == 0 || i % 700 != 0 ? 1 : 300;
            values[i] = i < period ? (uint16_t)random_between(&random, 0, most) : values[i - period];
        }
        struct heap_values all = {values, sizeof *values, COUNT};
        assert_int_equal(heap_period_of_suffix(all, SUFFIX, (size_t)period).period, period);
        assert_int_equal(heap_period_of_suffix(all, SUFFIX, SIZE_MAX).period, period);
        values[COUNT - 1] = 301;
        assert_int_equal(heap_period_of_suffix(all, SUFFIX, SIZE_MAX).period, 0);
    }
}

static void a_match_must_not_straddle_values(void **state)
{
    (void)state;
    /* Shifted by an odd number of bytes, the last three values lie in the first four. */
    const uint16_t values[] = {9, 0x100, 0x200, 0x300, 0, 7, 1, 2, 3};
    assert_int_equal(
        heap_period_of_suffix((struct heap_values){values, 2, COUNT_OF(values)}, 3, SIZE_MAX).period, 0);
}

/* Gangolli and Plambeck (1989). The theorem of Guy and Smith alone would need 509,622 values. */
static void a_period_is_proved_early(void **state)
{
    struct heap_rules rules = twin_rules(*state, "0.16");
    struct grundy_sequence sequence = compute(*state, &rules, (struct grundy_request){.last = HEAP_MOST});
    assert_int_equal(sequence.period.period, 149459);
    assert_int_equal(sequence.period.preperiod, 105351);
    assert_true(sequence.table.count < 400000);
}

static void check_tallies(const struct grundy_tally *tally, const struct grundy_tally *expected)
{
    assert_int_equal(tally->last, expected->last);
    assert_int_equal(tally->greatest, expected->greatest);
    assert_int_equal(tally->greatest_at, expected->greatest_at);
    assert_int_equal(tally->last_zero, expected->last_zero);
    assert_memory_equal(tally->zeros, expected->zeros, sizeof tally->zeros);
    assert_memory_equal(tally->counts.items, expected->counts.items,
                        2 * ((size_t)tally->greatest + 1) * sizeof(int64_t));
}

static void a_period_extends_the_tally(void **state)
{
    struct job *job = *state;
    static const char *const GAMES[] = {"0.77", "0.137", "take:1,3,4"};
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        struct heap_rules rules = twin_rules(job, GAMES[i]);
        struct grundy_sequence sequence = compute(job, &rules, (struct grundy_request){.last = 2000});
        struct grundy_tally expected = {0};
        assert_job(job, tally_add(job, &expected, twin_values(job, &rules, 2000) + 1, 2000));
        assert_true(sequence.tally.last < 2000);
        grundy_tally_to(&sequence, 2000);
        check_tallies(&sequence.tally, &expected);
    }
}

/* 0.56 has its period proved in the part that is kept. */
static void forgetting_changes_no_result(void **state)
{
    struct job *job = *state;
    static const char *const GAMES[] = {"0.106", "0.56"};
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        struct heap_rules rules = twin_rules(job, GAMES[i]);
        struct grundy_sequence whole = compute(job, &rules, (struct grundy_request){.last = 700001});
        struct grundy_sequence cut =
            compute(job, &rules, (struct grundy_request){.last = 700001, .forget = 1 << 16});
        assert_true(cut.dropped > 0);
        assert_memory_equal(&cut.period, &whole.period, sizeof cut.period);
        grundy_tally_to(&whole, 700001);
        grundy_tally_to(&cut, 700001);
        check_tallies(&cut.tally, &whole.tally);
    }
}

/* After heap 22,477 the game 0.64 has no rare heap for long enough that the middle is dropped. */
static void a_late_rare_heap_brings_back_what_was_dropped(void **state)
{
    struct heap_rules rules = twin_rules(*state, "0.64");
    struct grundy_request request = {.last = 156750, .forget = 1 << 16};
    assert_true(compute(*state, &rules, request).dropped > 0);
    request.last = 160000;
    struct grundy_sequence cut = compute(*state, &rules, request);
    struct grundy_sequence whole = compute(*state, &rules, (struct grundy_request){.last = request.last});
    assert_int_equal(grundy_last_rare(&cut.table), 156751);
    check_tallies(&cut.tally, &whole.tally);
}

static void use_store(struct job *job, const jocus_host *host)
{
    job->budget->host = host;
    job->budget->started -= 1; /* quick work never opens the store */
}

static void stored_work_is_resumed(void **state)
{
    struct job *job = *state;
    struct heap_rules rules = twin_rules(job, "0.106");
    struct grundy_sequence whole = compute(job, &rules, (struct grundy_request){.last = 300000});
    for (size_t forget = 0; forget <= 1 << 16; forget += 1 << 16) {
        struct shelf shelf = {job};
        jocus_host host = shelf_host(&shelf);
        use_store(job, &host);
        struct grundy_request request = {.last = 200000, .forget = forget, .stored = true};
        compute(job, &rules, request);
        request.last = 300000;
        struct grundy_sequence resumed = compute(job, &rules, request);
        check_tallies(&resumed.tally, &whole.tally);

        size_t saves = shelf.saves.count;
        job->budget->time_limit = 1e-9; /* only the store can answer now */
        struct grundy_sequence repeated = compute(job, &rules, request);
        job->budget->time_limit = 0;
        check_tallies(&repeated.tally, &whole.tally);
        request.last = 1000;
        assert_int_equal(compute(job, &rules, request).tally.last, 1000);
        assert_true(forget > 0 || shelf.saves.count == saves);
    }
}

static void work_after_a_late_rare_heap_is_stored_too(void **state)
{
    struct job *job = *state;
    struct heap_rules rules = twin_rules(job, "0.64");
    struct shelf shelf = {job};
    jocus_host host = shelf_host(&shelf);
    use_store(job, &host);
    struct grundy_request request = {.last = 156750, .forget = 1 << 16, .stored = true};
    assert_true(compute(job, &rules, request).dropped > 0);
    request.last = 160000;
    struct grundy_sequence first = compute(job, &rules, request);
    size_t saves = shelf.saves.count;
    struct grundy_sequence repeated = compute(job, &rules, request);
    check_tallies(&repeated.tally, &first.tally);
    assert_int_equal(shelf.saves.count, saves);
    job->budget->time_limit = 1e-9; /* only the store can answer now */
    request.forget = 0;
    assert_int_equal(compute(job, &rules, request).tally.last, request.last);
}

static void a_resumed_window_finds_the_same_period(void **state)
{
    struct job *job = *state;
    struct heap_rules rules = twin_rules(job, "0.56");
    struct grundy_request request = {.last = 700001, .forget = 1 << 16, .stored = true};
    struct grundy_sequence whole = compute(job, &rules, request);
    assert_true(whole.dropped > 0 && whole.period.period > 0);
    struct shelf shelf = {job};
    jocus_host host = shelf_host(&shelf);
    job->budget->host = &host;
    job->budget->save_interval = 1e-9;
    compute(job, &rules, request);
    for (size_t kept = shelf.saves.count, kills = 0; kills < 3; kills++) {
        shelf.saves.count = kept--;
        struct grundy_sequence resumed = compute(job, &rules, request);
        assert_memory_equal(&resumed.period, &whole.period, sizeof whole.period);
    }
}

/* The period of 0.56 is proved early near heap 330,000, and by the theorem at twice that. */
static void the_store_does_not_decide_whether_there_is_a_period(void **state)
{
    struct job *job = *state;
    struct heap_rules rules = twin_rules(job, "0.56");
    static const int64_t LASTS[] = {400000, 653568, 653569, 400000, 327000};
    for (size_t forget = 0; forget <= 1 << 16; forget += 1 << 16) {
        struct shelf shelf = {job};
        jocus_host host = shelf_host(&shelf);
        use_store(job, &host);
        for (size_t i = 0; i < COUNT_OF(LASTS); i++) {
            struct grundy_request request = {.last = LASTS[i], .forget = forget, .stored = true};
            struct grundy_sequence sequence = compute(job, &rules, request);
            bool is_shown = LASTS[i] == 653569;
            assert_int_equal(sequence.period.period, is_shown ? 144 : 0);
            assert_int_equal(sequence.period.preperiod, is_shown ? 326640 : 0);
        }
    }
}

/* A run that withheld the period leaves a window that is periodic from end to end. */
static void a_period_that_began_before_the_stored_window_is_found(void **state)
{
    struct job *job = *state;
    struct heap_rules rules = twin_rules(job, "0.56");
    struct shelf shelf = {job};
    jocus_host host = shelf_host(&shelf);
    use_store(job, &host);
    struct grundy_request request = {.last = 653568, .forget = 1 << 16, .stored = true};
    assert_true(compute(job, &rules, request).dropped > 326640);
    request.last = 100000000;
    struct grundy_sequence sequence = compute(job, &rules, request);
    assert_int_equal(sequence.period.preperiod, 326640);
    assert_true(sequence.tally.last < 1000000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(random_codes_agree_with_the_twin),
        JOB_TEST(other_families_agree_with_the_twin),
        JOB_TEST(sparse_games_agree_with_the_twin),
        JOB_TEST(random_sparse_games_agree_with_the_twin),
        JOB_TEST(gaps_are_found_on_every_page),
        JOB_TEST(proved_periods_hold_and_are_least),
        JOB_TEST(a_long_suffix_is_found_wherever_it_lies),
        JOB_TEST(a_match_must_not_straddle_values),
        JOB_TEST(a_period_is_proved_early),
        JOB_TEST(a_period_extends_the_tally),
        JOB_TEST(forgetting_changes_no_result),
        JOB_TEST(a_late_rare_heap_brings_back_what_was_dropped),
        JOB_TEST(stored_work_is_resumed),
        JOB_TEST(a_resumed_window_finds_the_same_period),
        JOB_TEST(the_store_does_not_decide_whether_there_is_a_period),
        JOB_TEST(a_period_that_began_before_the_stored_window_is_found),
        JOB_TEST(work_after_a_late_rare_heap_is_stored_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
