/* Neither threads nor interruptions change what a search or a count gives, and saved work is not done again.
 */
#include "juggle/search/count/strand.h"
#include "juggle/search/count/walks.h"
#include "juggle/search/spaces.h"
#include "juggle/search/tree/pages.h"
#include "support/testing.h"

#include <string.h>

/* A host with a store, for work that is interrupted again and again. */
struct desk {
    struct shelf shelf; /* first, so that the host's context is the desk too */
    struct budget budget;
    struct job job;
    jocus_host host;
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

/* A page in the middle is replaced by the next, as if the lines between them had poured out. */
static void a_listing_is_searched_through_a_gap_and_read_after_it(void **state)
{
    struct stretch stretch = whole_space(*state, 3, 8, PATTERNS_PRIME);
    struct desk whole = {.shelf.owner = *state, .output = text_new(*state)};
    struct desk broken = {.shelf.owner = *state, .output = text_new(*state)};
    assert_true(list_at_desk(&whole, stretch, 16, 1, -1));
    for (int runs = 1; !list_at_desk(&broken, stretch, 16, 1, runs * (whole.pieces / 6 + 1));) {
        assert_in_range(++runs, 2, 20);
    }
    /* Each page is followed by its signpost. */
    size_t saves = broken.shelf.saves.count;
    assert_in_range(saves, 8, SIZE_MAX);
    broken.shelf.saves.items[2].value = broken.shelf.saves.items[4].value;
    for (int threads = 1; threads <= 3; threads++) {
        assert_true(list_at_desk(&broken, stretch, 16, threads, -1));
        assert_string_equal(text_string(&broken.output), text_string(&whole.output));
        assert_int_equal(broken.shelf.saves.count, saves);
    }
}

enum { LINE_BYTES = 1 << 14, ROUNDS_A_PHASE = 60, PHASES = 5, ROUNDS = PHASES * ROUNDS_A_PHASE };

/* Each round finds one long line: in a second, or in the odd phases at once. */
static void list_in_phases(struct job *job)
{
    struct pages pages = pages_new(job, "test", 1);
    struct ledger ledger = {.has_lines = true};
    struct text line = text_new(job);
    text_add_repeated(&line, "3", LINE_BYTES - 1);
    text_add_char(&line, '\n');
    assert_false(pages_read(&pages, &ledger, &(jocus_bytes){0}, &(uint64_t){0}));
    while (ledger.found < ROUNDS) {
        bool pours = ledger.found / ROUNDS_A_PHASE % 2 == 1;
        pages_note(&pages, &(struct batch){ledger.found++, 1, {line.bytes, line.size}});
        pages_tend(&pages, &ledger, pours ? 0 : 1);
    }
    pages_save(&pages, &ledger);
}

static void only_lines_that_pour_are_left_out(void **state)
{
    struct desk desk = {.shelf.owner = *state, .output = text_new(*state)};
    desk_begin(&desk, 1, -1);
    desk.budget.memory_limit = (size_t)LINE_BYTES * 200; /* for small pages */
    list_in_phases(&desk.job);
    struct pages pages = pages_new(&desk.job, "test", 1);
    struct ledger ledger = {.has_lines = true};
    int found_again[PHASES] = {0};
    while (ledger.found < ROUNDS) {
        if (!pages_read(&pages, &ledger, &(jocus_bytes){0}, &(uint64_t){0})) {
            found_again[ledger.found++ / ROUNDS_A_PHASE]++;
        }
    }
    for (int phase = 0; phase < PHASES; phase++) {
        bool pours = phase % 2 == 1;
        assert_in_range(found_again[phase], pours ? ROUNDS_A_PHASE / 2 : 0, pours ? ROUNDS_A_PHASE : 1);
    }
    job_end(&desk.job);
}

static bool add_unit_number(void *context, struct stint *stint)
{
    desk_work(context);
    return tally_add_number(&stint->job, &stint->part, 1, stint->unit);
}

enum { STEPS_A_UNIT = 50 };

/* The same, but only after many steps, with a pause at each. */
static bool add_unit_number_slowly(void *context, struct stint *stint)
{
    if (!stint->is_paused) {
        tally_end(&stint->job, &stint->found);
    }
    stint->is_paused = tally_at(&stint->found, 0) < STEPS_A_UNIT;
    if (!stint->is_paused) {
        return add_unit_number(context, stint);
    }
    desk_work(context);
    while (job_poll(&stint->job) && job_seconds(&stint->job) <= stint->until) {
    }
    return tally_add_number(&stint->job, &stint->found, 0, 1);
}

static void put_steps(void *context, const struct stint *stint, struct text *value)
{
    (void)context;
    tally_put(value, &stint->found);
}

static void take_steps(void *context, struct stint *stint, jocus_bytes value)
{
    (void)context;
    tally_end(&stint->job, &stint->found);
    assert_true(tally_take(&stint->job, &value, &stint->found, 1));
}

/* It pauses and saves as often as it can. */
static void desk_begin_eagerly(struct desk *desk, int threads, int allowance)
{
    desk_begin(desk, threads, allowance);
    desk->budget.started += 1;
    desk->budget.save_interval = 1e-9;
}

static void assert_no_unit_is_left(struct shelf *shelf)
{
    for (size_t i = 0; i < shelf->saves.count; i++) {
        jocus_key key = shelf->saves.items[i].key;
        jocus_bytes value;
        assert_true(shelf_load(shelf, key, &value));
        assert_true(value.size == 0 || strcmp(key.kind, "pattern-count") == 0);
    }
}

/* No run is long enough by itself, so only the store can bring the sum to its end. */
static void check_sum(struct job *job, struct sum sum, int allowance)
{
    struct desk desk = {.shelf.owner = job, .output = text_new(job)};
    struct census census = {whole_space(job, 2, 4, PATTERNS_PRIME)};
    sum.census = &census;
    sum.method = "test";
    sum.context = &desk;
    uint64_t total = 0;
    for (int runs = 1; total == 0; runs++) {
        assert_in_range(runs, 1, 40);
        struct tally tally = {0};
        (sum.put ? desk_begin_eagerly : desk_begin)(&desk, 1 + runs % 3, allowance);
        total = sum_units(&desk.job, &sum, &tally) ? tally_at(&tally, 1) : 0;
        tally_end(&desk.job, &tally);
        job_end(&desk.job);
    }
    assert_int_equal(total, sum.units * (sum.units - 1) / 2);
    assert_no_unit_is_left(&desk.shelf);
}

static void an_interrupted_sum_counts_each_unit_once(void **state)
{
    check_sum(*state, (struct sum){.units = 3000, .work = add_unit_number}, 700);
}

static void a_sum_goes_on_within_its_units(void **state)
{
    check_sum(*state,
              (struct sum){.units = 5, .work = add_unit_number_slowly, .put = put_steps, .take = take_steps},
              STEPS_A_UNIT / 2);
}

static void save_as_work(void *shelf, jocus_key key, jocus_bytes value)
{
    shelf_save(shelf, key, value);
    desk_work(shelf);
}

/* A run on a machine that stalls may never pause, so this goes on until some have. */
static void check_walks(struct job *job, const struct census *census, const struct walks_order *order)
{
    struct tally whole = {0};
    assert_job(job, walks_count(job, census, order, &whole));
    for (int breaks = 0, tries = 0; breaks < 3; assert_in_range(++tries, 1, 100)) {
        struct desk desk = {.shelf.owner = job, .output = text_new(job)};
        struct tally tally = {0};
        for (bool is_done = false; !is_done; breaks += !is_done) {
            assert_in_range(breaks, 0, census->stretch.most);
            desk_begin_eagerly(&desk, 1 + breaks % 2, 8);
            desk.host.save = save_as_work;
            is_done = walks_count(&desk.job, census, order, &tally);
            assert_true(is_done || desk.job.error.status == JOCUS_INTERRUPTED);
            assert_true(!is_done || tally_merge(&desk.job, &tally, &whole, -1));
            for (size_t i = 0; i < tally.size; i++) {
                assert_true(mp_iszero(&tally.counts[i]));
            }
            tally_end(&desk.job, &tally);
            job_end(&desk.job);
        }
    }
    tally_end(job, &whole);
}

static void walks_go_on_from_any_step(void **state)
{
    struct census census = {whole_space(*state, 5, 12, PATTERNS_BASIC), .by_period = true};
    census.stretch.most = 120;
    for (enum walk_rule rule = WALKS_ABOVE; rule <= WALKS_ANYWHERE; rule++) {
        census.stretch.least = rule == WALKS_ANYWHERE ? census.stretch.most : 10;
        check_walks(*state, &census,
                    &(struct walks_order){rule, .end_start = 11, .by_start = rule == WALKS_ABOVE});
    }
}

enum { MOST_STARTS = 128, FINISHED = 1, UNDER_WAY = 2 };

struct rivalry {
    struct desk desk; /* first, so that the host's context is the rivalry too */
    const struct subsets *subsets;
    int heads, period; /* a rival comes after every so many saves of the head */
    int strands_checked;
    uint32_t hops[MOST_STARTS];
};

/* A kill at this moment would leave every start able to go on, and no less far than before. */
static void check_head(struct rivalry *rivalry, jocus_key key)
{
    struct job *job = &rivalry->desk.job;
    jocus_bytes head;
    struct tally tally = {0};
    assert_true(shelf_load(rivalry, key, &head) && tally_take(job, &head, &tally, 1));
    tally_end(job, &tally);
    uint64_t stage = 0;
    for (uint32_t start = 0; keep_take(&head, &stage); start++) {
        struct strand strand = {.subsets = rivalry->subsets, .start = start};
        job_begin_child(&strand.job, job);
        assert_true(stage != UNDER_WAY || (strand_take(&strand, key.subject, &head) && strand.closed));
        rivalry->strands_checked += stage == UNDER_WAY;
        assert_in_range(start, 0, MOST_STARTS - 1);
        uint32_t hops = stage == FINISHED ? UINT32_MAX : strand.hops;
        assert_in_range(rivalry->hops[start], 0, hops);
        rivalry->hops[start] = hops;
        job_end(&strand.job);
    }
}

/* The rival goes on from the store, gets a little ahead, and is interrupted. */
static void save_beside_rivals(void *context, jocus_key key, jocus_bytes value)
{
    struct rivalry *rivalry = context;
    shelf_save(rivalry, key, value);
    if (strcmp(key.kind, "pattern-strands") != 0) {
        return;
    }
    check_head(rivalry, key);
    if (++rivalry->heads % rivalry->period == 0) {
        struct desk rival = {rivalry->desk.shelf, .output = rivalry->desk.output};
        struct tally tally = {0};
        desk_begin_eagerly(&rival, 1, 40);
        rival.host.save = save_as_work;
        subsets_count(&rival.job, rivalry->subsets, false, &tally);
        tally_end(&rival.job, &tally);
        job_end(&rival.job);
        rivalry->desk.shelf = rival.shelf;
        /* Rounds grow with the run's age, and this one must stay behind for a while. */
        rivalry->desk.budget.started += job_seconds(&rivalry->desk.job);
        check_head(rivalry, key);
    }
}

static void a_rival_spoils_no_layers(void **state)
{
    struct job *owner = *state;
    struct census census = {whole_space(owner, 3, 10, PATTERNS_SUPERPRIME)};
    struct subsets subsets;
    struct tally whole = {0};
    assert_job(owner,
               subsets_begin(owner, &subsets, &census) && subsets_count(owner, &subsets, false, &whole));
    for (int runs = 0, checked = 0; runs < 4 || checked < 20; assert_in_range(++runs, 1, 100)) {
        struct rivalry rivalry = {
            {.shelf.owner = owner, .output = text_new(owner)}, &subsets, .period = 1 + runs % 4};
        struct job *job = &rivalry.desk.job;
        struct tally tally = {0};
        desk_begin_eagerly(&rivalry.desk, 1 + runs % 2, -1);
        rivalry.desk.host.save = save_beside_rivals;
        assert_job(job, subsets_count(job, &subsets, false, &tally));
        assert_int_equal(tally_at(&tally, 0), tally_at(&whole, 0));
        checked += rivalry.strands_checked;
        tally_end(job, &tally);
        job_end(job);
    }
    tally_end(owner, &whole);
}

static void a_tally_is_saved_as_libtommath_would_have_it(void **state)
{
    struct job *job = *state;
    struct random random = {1};
    for (int bits = 1; bits <= 64; bits++) {
        enum { LIMBS = 9 };
        uint64_t limbs[LIMBS];
        size_t count = (size_t)random_below(&random, LIMBS + 1);
        struct tally twin = {0}; /* the number, and scratch */
        assert_job(job, tally_grow(job, &twin, 2));
        for (size_t i = count; i-- > 0;) {
            limbs[i] = random_next(&random) >> (64 - bits);
            mp_set_u64(&twin.counts[1], limbs[i]);
            assert_int_equal(mp_mul_2d(twin.counts, bits, twin.counts), MP_OKAY);
            assert_int_equal((bits % 2 ? mp_sub : mp_add)(twin.counts, &twin.counts[1], twin.counts),
                             MP_OKAY);
        }
        struct tally part = {0};
        struct tally tally = {0};
        assert_job(job, tally_add_limbs(job, &part, 0, limbs, count, 1, bits) &&
                            tally_merge(job, &tally, &part, bits % 2 ? -1 : 1));
        struct text value = text_new(job);
        tally_put(&value, &tally);
        unsigned char expected[sizeof limbs + 1];
        size_t size = 0;
        assert_int_equal(mp_to_sbin(twin.counts, expected, sizeof expected, &size), MP_OKAY);
        assert_int_equal(value.size, size + 2);
        assert_memory_equal(value.bytes + 2, expected, size);
        tally_end(job, &tally);
        assert_job(job, tally_take(job, &(jocus_bytes){value.bytes, value.size}, &tally, 1));
        assert_int_equal(mp_cmp(tally.counts, twin.counts), MP_EQ);
        tally_end(job, &tally);
        tally_end(job, &part);
        tally_end(job, &twin);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(an_interrupted_listing_resumes_with_any_threads),
        JOB_TEST(a_listing_is_searched_through_a_gap_and_read_after_it),
        JOB_TEST(only_lines_that_pour_are_left_out),
        JOB_TEST(an_interrupted_sum_counts_each_unit_once),
        JOB_TEST(a_sum_goes_on_within_its_units),
        JOB_TEST(walks_go_on_from_any_step),
        JOB_TEST(a_rival_spoils_no_layers),
        JOB_TEST(a_tally_is_saved_as_libtommath_would_have_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
