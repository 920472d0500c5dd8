/* The searches over single positions: winners and genera. */
#include "heaps/misere/census.h"
#include "heaps/misere/methods/methods.h"
#include "heaps/misere/quotient/builder.h"
#include "heaps/misere/search/genus.h"
#include "heaps/misere/valuation.h"
#include "support/testing.h"

static struct heap_position row_of(struct job *job, struct heap_rules rules, int64_t size)
{
    struct heap_position position = {0};
    assert_job(job, array_push(job, &position.games, rules) &&
                        array_push(job, &position.heaps, (struct heap){0, size}));
    return position;
}

static struct valuation searched(struct job *job, const struct heap_position *position,
                                 const struct quotient *quotient)
{
    struct search *search = search_new(job, position, quotient);
    assert_job(job, search);
    for (uint64_t work = 0; !search_is_done(search);) {
        assert_job(job, search_step(search, &work));
    }
    return valuation_by_search(search);
}

static void compare_outcome(void *context, const struct heap_position *position, bool loses)
{
    assert_int_equal(position_loses(context, position), loses);
}

static void search_agrees_with_brute_force(void **state)
{
    struct job *job = *state;
    struct random random = {8};
    for (int round = 0; round < 60; round++) {
        struct heap_rules rules = census_random_rules(job, &random);
        struct heap_position position = row_of(job, rules, 18);
        struct quotient quotient = {0};
        assert_job(job, quotient_compute(job, &rules, round % 6, &quotient));
        struct valuation valuation = searched(job, &position, round % 2 ? &quotient : NULL);
        census_take(job, &rules, 18, compare_outcome, &valuation);
    }
}

static void every_method_agrees_with_brute_force(void **state)
{
    static const char *const GAMES[] = {"nim", "lasker", "grundy", "0.127", "0.564", "take:3,4,10"};
    struct job *job = *state;
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        struct heap_rules rules = census_rules(job, GAMES[i]);
        struct heap_position position = row_of(job, rules, 22);
        struct valuation valuation = {0};
        assert_job(job, misere_valuation(job, &position, &valuation));
        census_take(job, &rules, 22, compare_outcome, &valuation);
    }
}

/* With so many Nim heaps of 2, the sum loses for just one further Nim heap, which is the exponent. */
static void assert_exponent(struct job *job, struct heap_position *position, struct genus genus, size_t twos)
{
    position->heaps.count = 1;
    for (size_t i = 0; i < twos; i++) {
        assert_job(job, array_push(job, &position->heaps, (struct heap){1, 2}));
    }
    int64_t exponent = genus_exponent(genus, twos);
    assert_job(job, exponent == 0 || array_push(job, &position->heaps, (struct heap){1, exponent}));
    struct valuation valuation = searched(job, position, NULL);
    assert_true(position_loses(&valuation, position));
}

static void genera_name_the_losing_sums_with_nim(void **state)
{
    struct job *job = *state;
    struct random random = {9};
    for (int round = 0; round < 25; round++) {
        struct heap_rules rules = census_random_rules(job, &random);
        struct genus_table *table = genus_table_new(job, &rules);
        struct heap_position position = row_of(job, rules, 0);
        assert_job(job, array_push(job, &position.games, census_rules(job, "nim")));
        for (int64_t size = 0; size <= 13; size++) {
            struct genus genus = {0};
            assert_job(job, genus_next_heap(table, &genus));
            position.heaps.items[0].size = size;
            for (size_t twos = 0; twos < 6; twos++) {
                assert_exponent(job, &position, genus, twos);
            }
        }
    }
}

static void kayles_turns_wild_at_five(void **state)
{
    static const char *const SYMBOLS[] = {"0^120", "1^031", "2^20", "3^31", "1^031",
                                          "4^146", "3^31",  "2^20", "1^13", "4^046"};
    struct job *job = *state;
    struct heap_rules rules = census_rules(job, "kayles");
    struct genus_table *table = genus_table_new(job, &rules);
    for (size_t size = 0; size < COUNT_OF(SYMBOLS); size++) {
        struct genus genus = {0};
        struct text symbol = text_new(job);
        assert_job(job, genus_next_heap(table, &genus));
        genus_spell(genus, &symbol);
        assert_string_equal(text_string(&symbol), SYMBOLS[size]);
        assert_int_equal(genus_is_tame(genus), size != 5 && size != 9);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(search_agrees_with_brute_force),
        JOB_TEST(every_method_agrees_with_brute_force),
        JOB_TEST(genera_name_the_losing_sums_with_nim),
        JOB_TEST(kayles_turns_wild_at_five),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
