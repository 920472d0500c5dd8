/* Each shortcut that the solver sees in the text of the rules, against the same game written so that it
 * cannot. */
#include "solve/answer.h"
#include "solve/random_rules.h"

#include <string.h>

/* The games are so small that the words of an answer hold all of it. */
static const char *answers_of(struct job *job, const char *words, const int64_t *numbers)
{
    const struct message file = {
        {words, words}, {NUMBER(numbers[0]), NUMBER(numbers[1]), NUMBER(numbers[2]), NUMBER(numbers[3])}};
    struct rules rules = parsed_rules(job, job_say(job, &file));
    struct solution solution;
    struct text said = text_new(job);
    assert_job(job, solution_find(job, &rules, &solution));
    for (size_t i = 0; i < solution.count; i++) {
        assert_null(solution.answers[i].error);
        answer_say(&said, &rules, &solution.answers[i]);
        text_add(&said, "\n");
    }
    return text_string(&said);
}

/* {0} to {3} are small numbers. */
static void assert_twins(struct job *job, const char *quick, const char *plain)
{
    struct random random = {strlen(quick)};
    for (int game = 0; game < 12; game++) {
        int64_t numbers[4];
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            numbers[i] = random_between(&random, 2, 9);
        }
        assert_string_equal(answers_of(job, quick, numbers), answers_of(job, plain, numbers));
    }
}

static void divisors_are_all_met(void **state)
{
#define GAME(test)                                                                                           \
    "position a\nmove a -= k for k in {0} - 1..a + {1} - 5 if k <= a and " test "\n"                         \
    "start S for S in 1..120\nask 1: all S where second()\nask 2: all S where winning_moves == {2} // 2"
    assert_twins(*state, GAME("a % k == 0"), GAME("not a % k"));
#undef GAME
}

static void folded_games_keep_their_verdicts(void **state)
{
#define GAME(bound, test)                                                                                    \
    "position a, b\nmove a = (a * {0} + b)" bound " if a % 2\nmove b = (b + {1})" bound "\n"                 \
    "move a = (a - {2})" bound " if b % 3\nend (a * b + a) % 5 == {3} % 5" test "\n"                         \
    "start 31, S for S in 1..70\nask 1: all S where first()\nask 2: all S where second()"
    assert_twins(*state, GAME("", ""), GAME(" % 30", " and a + b < 1000"));
#undef GAME
}

static void linear_picks_need_only_the_ends_of_runs(void **state)
{
#define GAME(value)                                                                                             \
    "position a, b\nmove a += {0}\nmove b *= {1}\nend a + b >= 60\nstart K, S + 1 for K in 1..20, S in 1..50\n" \
    "ask 1: minmax " value ", smallest {2} " value ", largest {2} " value " where second_may(1)"
    assert_twins(*state, GAME("K * (S - {3}) - 5 * b"), GAME("(K * (S - {3}) - 5 * b) // 1"));
#undef GAME
}

int main(void)
{
    const struct CMUnitTest tests[] = {JOB_TEST(divisors_are_all_met),
                                       JOB_TEST(folded_games_keep_their_verdicts),
                                       JOB_TEST(linear_picks_need_only_the_ends_of_runs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
