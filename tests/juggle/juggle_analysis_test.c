#include "juggle/analysis/cycle.h"
#include "juggle/analysis/orbits.h"
#include "juggle/analysis/relatives.h"
#include "juggle/analysis/repair.h"
#include "juggle/samples.h"

#include <string.h>

enum { ROUNDS = 300 };

static const struct sample_kind PLAIN = {SAMPLE_ASYNC, 1, 1, 6};

static uint32_t balls_of(const struct pattern *pattern)
{
    return pattern_weight(pattern) / pattern->period;
}

static struct pattern rotated(struct job *job, const struct pattern *pattern, uint32_t beats)
{
    struct pattern turned = {.troupe = pattern->troupe};
    assert_job(job, pattern_append(job, &turned, pattern, beats, pattern->period));
    return turned;
}

static bool is_rotation(struct job *job, const struct pattern *one, const struct pattern *other)
{
    for (uint32_t beats = 0; beats < one->period; beats++) {
        struct pattern turned = rotated(job, one, beats);
        if (sample_same(job, &turned, other)) {
            return true;
        }
    }
    return false;
}

/* After juggling for long enough from nothing, what is in the air is the state. */
static void states_are_what_long_juggling_leaves(void **state)
{
    struct job *job = *state;
    struct random random = {1};
    for (int round = 0; round < ROUNDS; round++) {
        struct pattern pattern = sample_any(job, &random);
        struct state_cycle cycle;
        assert_job(job, state_cycle_find(job, &pattern, &cycle));
        uint32_t now = (uint32_t)random_below(&random, pattern.period);
        struct juggling_state slow = {.lanes = troupe_lanes(&pattern.troupe)};
        for (int64_t laps = -(int64_t)pattern_height(&pattern); laps <= 0; laps++) {
            for (const struct toss *toss = pattern.tosses.items;
                 toss < pattern.tosses.items + pattern.tosses.count; toss++) {
                int64_t beat = laps * pattern.period + toss->beat;
                if (beat < now && beat + toss->height >= now) {
                    state_add(&slow, (unsigned)(beat + toss->height - now), toss->to, 1);
                }
            }
        }
        struct juggling_state found;
        state_cycle_at(&cycle, now, &found);
        assert_true(state_equal(&found, &slow));
        assert_int_equal(state_balls(&found), balls_of(&pattern));
    }
}

static void primes_are_prime_and_add_up(void **state)
{
    struct job *job = *state;
    struct random random = {2};
    for (int round = 0; round < ROUNDS; round++) {
        struct pattern pattern = sample_any(job, &random);
        struct state_cycle cycle;
        assert_job(job, state_cycle_find(job, &pattern, &cycle));
        if (!pattern.troupe.handed) {
            assert_int_equal(cycle.primes.count == 1, cycle.states.count == pattern.period);
        }
        uint32_t beats = 0;
        for (const struct pattern *prime = cycle.primes.items;
             prime < cycle.primes.items + cycle.primes.count; prime++) {
            struct state_cycle own;
            assert_true(sample_is_valid(job, prime));
            assert_job(job, state_cycle_find(job, prime, &own));
            assert_int_equal(own.primes.count, 1);
            assert_int_equal(balls_of(prime), balls_of(&pattern));
            beats += prime->period;
        }
        assert_int_equal(beats, pattern.period);
    }
}

/* A sum over the orbits that does not depend on their order. */
static uint64_t orbits_print(struct job *job, const struct pattern *pattern, uint32_t beats)
{
    struct pattern turned = rotated(job, pattern, beats);
    struct orbits orbits;
    assert_job(job, orbits_find(job, &turned, &orbits));
    uint64_t print = 0;
    uint32_t balls = 0;
    for (uint32_t orbit = 0; orbit < orbits.list.count; orbit++) {
        struct pattern alone;
        assert_job(job, orbit_pattern(job, &alone, &turned, &orbits, orbit));
        assert_true(sample_is_valid(job, &alone));
        assert_int_equal(balls_of(&alone), orbits.list.items[orbit].balls);
        alone = rotated(job, &alone, pattern->period - beats);
        const char *text = pattern_text(job, &alone);
        print += hash_bytes(text, strlen(text));
        balls += balls_of(&alone);
    }
    assert_int_equal(balls, balls_of(pattern));
    return print;
}

static void orbits_turn_with_the_pattern(void **state)
{
    struct random random = {3};
    for (int round = 0; round < ROUNDS; round++) {
        struct pattern pattern = sample_any(*state, &random);
        assert_int_equal(orbits_print(*state, &pattern, 0),
                         orbits_print(*state, &pattern, (uint32_t)random_below(&random, pattern.period)));
    }
}

static void reversing_twice_changes_nothing(void **state)
{
    struct job *job = *state;
    struct random random = {4};
    for (int round = 0; round < ROUNDS; round++) {
        struct pattern pattern = sample_any(job, &random);
        struct pattern once;
        struct pattern twice;
        assert_job(job, pattern_reverse(job, &once, &pattern) && pattern_reverse(job, &twice, &once));
        assert_true(sample_is_valid(job, &once));
        assert_true(is_rotation(job, &twice, &pattern));
    }
}

static void duals_and_inverses_undo_themselves(void **state)
{
    struct job *job = *state;
    struct random random = {5};
    int inverses = 0;
    for (int round = 0; round < ROUNDS; round++) {
        struct pattern pattern = sample_of_kind(job, &random, PLAIN);
        unsigned height = pattern_height(&pattern) + (unsigned)random_below(&random, 2);
        struct pattern once;
        struct pattern twice;
        assert_job(job,
                   pattern_dual(job, &once, &pattern, height) && pattern_dual(job, &twice, &once, height));
        assert_true(sample_is_valid(job, &once) && sample_same(job, &twice, &pattern));
        assert_int_equal(balls_of(&once), height - balls_of(&pattern));
        bool exists = false;
        assert_job(job, pattern_inverse(job, &once, &pattern, height, &exists));
        if (exists) {
            assert_true(sample_is_valid(job, &once));
            assert_int_equal(balls_of(&once), balls_of(&pattern));
            assert_job(job, pattern_inverse(job, &twice, &once, height, &exists));
            assert_true(exists && is_rotation(job, &twice, &pattern));
            inverses++;
        }
    }
    assert_true(inverses > ROUNDS / 5);
}

static void blanks_get_every_valid_filling(void **state)
{
    enum { HEIGHT = 7 };
    struct job *job = *state;
    struct random random = {6};
    for (int round = 0; round < 60; round++) {
        struct pattern pattern = sample_of_kind(job, &random, PLAIN);
        uint64_t blanks = random_below(&random, 8) | 1;
        unsigned choices = 1;
        for (size_t i = 0; i < pattern.tosses.count; i++) {
            if (blanks >> i & 1) {
                pattern.tosses.items[i] =
                    (struct toss){.beat = (uint32_t)i, .is_blank = true, .span = {i, i + 1}};
                choices *= HEIGHT + 1;
            }
        }
        int64_t balls = round % 2 == 0 ? ANY_BALLS : random_between(&random, 2, 4);
        struct pattern_list filled = {0};
        assert_job(job, pattern_fill(job, &pattern, (struct fill_limits){HEIGHT, balls, 1000}, &filled));
        size_t found = 0;
        for (unsigned choice = 0; choice < choices; choice++) {
            for (size_t i = 0, rest = choice; i < pattern.tosses.count; i++) {
                if (blanks >> i & 1) {
                    pattern.tosses.items[i] =
                        (struct toss){.beat = (uint32_t)i, .height = rest % (HEIGHT + 1)};
                    rest /= HEIGHT + 1;
                }
            }
            if (sample_is_valid(job, &pattern) && (balls == ANY_BALLS || balls == balls_of(&pattern))) {
                const char *text = pattern_text(job, &pattern);
                assert_true(interner_find(&filled.seen, text, strlen(text), &(uint32_t){0}));
                found++;
            }
        }
        assert_int_equal(filled.patterns.count, found);
    }
}

static void one_wrong_throw_is_mended_by_one_change(void **state)
{
    struct job *job = *state;
    struct random random = {7};
    for (int round = 0; round < ROUNDS; round++) {
        struct pattern pattern =
            round % 2 == 0 ? sample_of_kind(job, &random, PLAIN) : sample_any(job, &random);
        pattern.tosses.items[random_below(&random, pattern.tosses.count)].height += 2;
        pattern_tidy(&pattern);
        if (sample_is_valid(job, &pattern)) {
            continue;
        }
        struct source source = test_source(pattern_text(job, &pattern));
        struct pattern_list nearest = {0};
        assert_job(job, pattern_suggest(job, &pattern, &source, &nearest));
        assert_true(nearest.patterns.count > 0);
        for (size_t i = 0; i < nearest.patterns.count; i++) {
            struct pattern mended = sample_read(job, nearest.patterns.items[i].text);
            size_t changes = 0;
            for (size_t beat = 0; round % 2 == 0 && beat < pattern.period; beat++) {
                changes += mended.tosses.items[beat].height != pattern.tosses.items[beat].height;
            }
            assert_int_equal(changes, round % 2 == 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(states_are_what_long_juggling_leaves),
        JOB_TEST(primes_are_prime_and_add_up),
        JOB_TEST(orbits_turn_with_the_pattern),
        JOB_TEST(reversing_twice_changes_nothing),
        JOB_TEST(duals_and_inverses_undo_themselves),
        JOB_TEST(blanks_get_every_valid_filling),
        JOB_TEST(one_wrong_throw_is_mended_by_one_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
