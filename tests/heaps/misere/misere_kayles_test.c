/* Misère Kayles three ways: the computed quotient, the rule of Sibert and Conway, and brute force. */
#include "heaps/misere/census.h"
#include "heaps/misere/methods/kayles.h"
#include "heaps/misere/pieces.h"
#include "heaps/misere/quotient/builder.h"
#include "heaps/misere/valuation.h"
#include "support/testing.h"

enum { MOST_BOTTLES = 40 };

struct comparison {
    struct valuation valuation;
    uint32_t nim_values[MOST_BOTTLES + 1];
    size_t positions, losers;
};

static struct valuation kayles_valuation(struct job *job)
{
    struct heap_position position = {0};
    struct valuation valuation = {0};
    assert_job(job, array_push(job, &position.games, census_rules(job, "kayles")) &&
                        misere_valuation(job, &position, &valuation));
    return valuation;
}

static void compare(void *context, const struct heap_position *position, bool loses)
{
    struct comparison *comparison = context;
    assert_int_equal(position_loses(&comparison->valuation, position), loses);
    uint32_t nim_sum = 0;
    for (size_t i = 0; i < position->heaps.count; i++) {
        nim_sum ^= comparison->nim_values[position->heaps.items[i].size];
    }
    const struct kayles_family *family = kayles_family_of(position);
    assert_int_equal(family ? family->loses : nim_sum == 0, loses);
    assert_int_equal(family != NULL, (nim_sum == 0) != loses);
    comparison->positions++;
    comparison->losers += loses;
}

static void three_ways_agree(void **state)
{
    struct job *job = *state;
    struct heap_rules rules = census_rules(job, "kayles");
    struct comparison comparison = {.valuation = kayles_valuation(job)};
    struct pieces pieces = {0};
    piece_array heaps = {0};
    for (size_t size = 0; size <= MOST_BOTTLES; size++) {
        assert_job(job, pieces_add_heap(job, &pieces, &rules, &heaps));
        comparison.nim_values[size] = pieces.nim_values.items[heaps.items[size]];
    }
    census_take(job, &rules, MOST_BOTTLES, compare, &comparison);
    assert_int_equal(comparison.positions, 215308); /* the partitions of 0 to 40 */
    assert_int_equal(comparison.losers, 30103);
}

/* Whether the player who is handed so many rows of 1, 2, 3 and 4 bottles loses. */
static bool rows_lose(const struct valuation *valuation, int ones, int twos, int threes, int fours)
{
    const int counts[] = {0, ones, twos, threes, fours};
    uint64_t value = valuation->empty;
    for (int size = 1; size <= 4; size++) {
        for (int i = 0; i < counts[size]; i++) {
            assert_true(valuation_add(valuation, (struct heap){0, size}, &value));
        }
    }
    bool loses = false;
    assert_true(valuation->loses(valuation->self, value, &loses));
    return loses;
}

/* What the article on Long John Silver's bottles had worked out by hand. */
static void small_rows_are_as_the_article_says(void **state)
{
    struct valuation kayles = kayles_valuation(*state);
    for (int ones = 0; ones < 12; ones++) {
        assert_int_equal(rows_lose(&kayles, ones, 0, 0, 0), ones % 2 == 1);
        assert_false(rows_lose(&kayles, ones, 1, 0, 0));
        assert_false(rows_lose(&kayles, ones, 0, 1, 0));
        assert_int_equal(rows_lose(&kayles, ones, 0, 0, 2), ones % 2 == 1);
    }
    for (int ones = 0; ones < 8; ones += 2) {
        for (int twos = 0; twos < 8; twos += 2) {
            for (int threes = twos == 0 ? 2 : 0; threes < 8; threes += 2) {
                assert_true(rows_lose(&kayles, ones, twos, threes, 0));
                assert_true(rows_lose(&kayles, ones, twos, threes, 2));
            }
        }
    }
}

static void five_single_rows_lose(void **state)
{
    struct heap_rules rules = census_rules(*state, "kayles");
    struct quotient quotient = {0};
    assert_job((struct job *)*state, quotient_compute(*state, &rules, HEAP_MOST, &quotient));
    for (int64_t size = 0; size < 1000; size++) {
        assert_int_equal(quotient.monoid.elements.items[quotient_value(&quotient, size)].loses,
                         size == 1 || size == 4 || size == 9 || size == 12 || size == 20);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(three_ways_agree),
        JOB_TEST(small_rows_are_as_the_article_says),
        JOB_TEST(five_single_rows_lose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
