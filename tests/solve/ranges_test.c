/* What is proved of whole ranges must be true of each of their members. */
#include "solve/random_rules.h"
#include "solve/ranges/evaluate.h"
#include "solve/starts.h"

#include <inttypes.h>

static bool lies_above(struct line line, wide number, wide t)
{
    return line.divisor == 0 || number * line.divisor >= line.slope * t + line.offset;
}

static void estimates_hold_their_values(void **state)
{
    struct job *job = *state;
    struct rules rules = parsed_rules(job, "position a\nmove a += 1");
    struct random random = {1};
    int exact = 0;
    for (int trial = 0; trial < 6000; trial++) {
        struct text text = text_new(job);
        write_random_expression(&text, &random, 3);
        struct source source = test_source(text_string(&text));
        const struct expression *expression = rules_parse_expression(job, &rules, NULL, &source);
        assert_job(job, expression);
        int64_t first = random_between(&random, -40, 40);
        int64_t step = random_between(&random, -4, 4);
        struct stretch stretch = {.last = trial % 2 ? WIDE_ENDLESS : 30};
        struct estimate number = estimate_line(step, first);
        struct estimate_scope estimating = {.stretch = &stretch, .position = &number};
        struct estimate estimate = estimate_of(expression, &estimating);
        enum truth truth = truth_of(expression, &estimating);
        exact += estimate_is_exact(&estimate);
        for (int64_t t = 0; t <= stretch.last && t < 60 && !stretch.may_fail; t++) {
            struct scope scope = {.slots = {first + step * t}};
            wide value = expression_value(expression, &scope);
            if (scope.fault.kind != FAULT_OVERFLOW &&
                (scope.fault.kind != FAULT_NONE || !lies_above(estimate.below, value, t) ||
                 !lies_above(estimate.negated, -value, t) || truth == (value ? NO : YES) ||
                 value < estimate_least(&estimate, &stretch) || value > estimate_most(&estimate, &stretch))) {
                fail_msg("%s at a = %" PRId64, text.bytes, scope.slots[0]);
            }
        }
    }
    assert_true(exact > 2000);
}

static bool runs_hold(const run_array *runs, int64_t value)
{
    for (size_t i = 0; i < runs->count; i++) {
        if (runs->items[i].first <= value && value <= runs->items[i].last) {
            return true;
        }
    }
    return false;
}

static void check_around(struct solver *solver, const struct question *question, const run_array *runs,
                         int64_t centre)
{
    for (int64_t value = centre - 7; value <= centre + 7; value++) {
        struct start start = {.unknowns = {value}};
        bool counts = false;
        int64_t holds = 0;
        assert_job(solver_job(solver), start_place(solver, question->starts, &start, &counts));
        assert_job(solver_job(solver), !counts || start_value(solver, &start, question->condition, &holds));
        if (runs_hold(runs, value) != (holds != 0)) {
            fail_msg("question %s at %" PRId64 " of\n%s", question->name, value,
                     solver_rules(solver)->source.bytes);
        }
    }
}

static void write_usual_game(struct text *text, struct random *random, bool grows, size_t heaps)
{
    int add = (int)random_between(random, 1, 4);
    int more = add + (int)random_between(random, 1, 6);
    int factor = (int)random_between(random, 2, 4);
    int rounding = random_below(random, 2) ? factor - 1 : 0;
    text_add(text, heaps == 1 ? "position a\n" : "position a, b\n");
    for (char heap = 'a'; heap < (char)('a' + heaps); heap++) {
        const char *name = heap == 'a' ? "a" : "b";
        struct phrase moves = {grows ? "move {0} += {1}\nmove {0} += {2}\nmove {0} *= {3}\n"
                                     : "move {0} -= {1} if {0} >= {1}\nmove {0} -= {2} if {0} >= {2}\n"
                                       "move {0} = ({0} + {4}) // {3} if {0} > 1\n",
                               NULL};
        text_say(text,
                 &(struct message){
                     moves, {STRING(name), NUMBER(add), NUMBER(more), NUMBER(factor), NUMBER(rounding)}});
    }
    int64_t goal =
        random_between(random, 1, grows ? INT64_C(1000000000000000000) : INT64_C(1000000000000000));
    text_format(text, "end %s %s %" PRId64 "\nstart %sS for S in 1..\n", heaps == 1 ? "a" : "a + b",
                grows ? ">=" : "<=", goal, heaps == 1 ? "" : "9, ");
    text_add(text,
             "ask a: all S where W1\nask b: all S where L1\nask c: all S where W2\nask d: all S where L2\n"
             "ask e: all S where second_may(1)\n");
}

static void huge_games_are_solved_without_trying_starts(void **state)
{
    struct job *job = *state;
    struct random random = {2};
    for (int game = 0; game < 40; game++) {
        struct text text = text_new(job);
        write_usual_game(&text, &random, game % 2, game % 4 < 2 ? 1 : 2);
        struct rules rules = parsed_rules(job, text_string(&text));
        for (const struct question *question = rules.questions.items;
             question < rules.questions.items + rules.questions.count; question++) {
            struct solver *solver = solver_new(job, &rules);
            run_array runs = {0};
            struct extent extent;
            assert_job(job, starts_where(solver, question->starts, question->condition, &runs, &extent));
            assert_int_equal(extent.kind, EXTENT_PROVED);
            assert_true(solver_work(solver) < 2000);
            assert_true(runs.count > 0 || question != rules.questions.items);
            for (size_t i = 0; i < runs.count; i++) {
                check_around(solver, question, &runs, runs.items[i].first);
                check_around(solver, question, &runs, runs.items[i].last);
                check_around(solver, question, &runs, random_between(&random, 1, 2 * runs.items[i].last));
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {JOB_TEST(estimates_hold_their_values),
                                       JOB_TEST(huge_games_are_solved_without_trying_starts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
