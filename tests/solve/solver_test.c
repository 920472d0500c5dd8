/* Every method of the solver, against one that goes over all positions again and again. */
#include "core/kernel.h"
#include "solve/answer.h"
#include "solve/random_rules.h"
#include "solve/table/build.h"

#include <string.h>

enum { ONE_HEAP_SIDE = 150, TWO_HEAP_SIDE = 44, MOST_CELLS = (TWO_HEAP_SIDE + 1) * (TWO_HEAP_SIDE + 1) };

struct naive {
    struct job *job;
    struct rules rules;
    int side, cells;
    struct move_list moves[MOST_CELLS];
    struct verdict verdicts[MOST_CELLS];
};

static void place(const struct naive *naive, int cell, int64_t *position)
{
    position[0] = cell % (naive->side + 1);
    position[1] = cell / (naive->side + 1);
}

/* -1 if the position is finished. */
static int cell_of(const struct naive *naive, const int64_t *position, enum ending *ending)
{
    assert_true(rules_ending(naive->job, &naive->rules, position, ending));
    int64_t cell = position[0] + (naive->rules.count == 2 ? position[1] * (naive->side + 1) : 0);
    assert_true(*ending != GOES_ON || (cell >= 0 && cell < naive->cells));
    return *ending == GOES_ON ? (int)cell : -1;
}

static struct verdict naive_verdict(const struct naive *naive, const int64_t *position)
{
    enum ending ending = GOES_ON;
    int cell = cell_of(naive, position, &ending);
    return cell >= 0 ? naive->verdicts[cell]
                     : (struct verdict){ending == MOVER_WON ? OUTCOME_LOSS : OUTCOME_WIN, 0};
}

/* Returns whether the cell was decided in exactly this many plies. */
static bool decide(struct naive *naive, int cell, int64_t plies)
{
    bool can_win = false;
    bool must_lose = true;
    for (size_t i = 0; i < move_count(&naive->moves[cell]); i++) {
        struct verdict after = naive_verdict(naive, move_at(&naive->moves[cell], i).to.numbers);
        can_win |= after.outcome == OUTCOME_LOSS && after.plies < plies;
        must_lose &= after.outcome == OUTCOME_WIN && after.plies < plies;
    }
    if (can_win || must_lose) {
        naive->verdicts[cell] = (struct verdict){can_win ? OUTCOME_WIN : OUTCOME_LOSS, plies};
    }
    return can_win || must_lose;
}

static struct naive *solve_naively(struct job *job, const char *text, int side)
{
    struct naive *naive = job_alloc(job, 1, sizeof *naive);
    naive->job = job;
    naive->rules = parsed_rules(job, text);
    naive->side = side;
    naive->cells = naive->rules.count == 1 ? side + 1 : (side + 1) * (side + 1);
    for (int cell = 0; cell < naive->cells; cell++) {
        int64_t position[2];
        enum ending ending = GOES_ON;
        place(naive, cell, position);
        bool goes_on = cell_of(naive, position, &ending) >= 0;
        naive->verdicts[cell] =
            goes_on ? (struct verdict){OUTCOME_DRAW, PLIES_UNKNOWN} : naive_verdict(naive, position);
        assert_true(!goes_on || rules_moves(job, &naive->rules, position, &naive->moves[cell]));
    }
    for (int64_t plies = 0, decided = 1; decided > 0 || plies < 2; plies++) {
        decided = 0;
        for (int cell = 0; cell < naive->cells; cell++) {
            decided += naive->verdicts[cell].outcome == OUTCOME_DRAW && decide(naive, cell, plies);
        }
    }
    return naive;
}

static bool may_end(const struct naive *naive, const int64_t *position, int64_t ply)
{
    struct verdict verdict = naive_verdict(naive, position);
    if (ply <= 0 || verdict.plies == 0) {
        return ply == 0 && verdict.plies == 0 && verdict.outcome == OUTCOME_LOSS;
    }
    const struct move_list *moves = &naive->moves[cell_of(naive, position, &(enum ending){GOES_ON})];
    for (size_t i = 0; i < move_count(moves); i++) {
        if (may_end(naive, move_at(moves, i).to.numbers, ply - 1)) {
            return true;
        }
    }
    return false;
}

static int64_t count_winning_moves(const struct naive *naive, const int64_t *position)
{
    const struct move_list *moves = &naive->moves[cell_of(naive, position, &(enum ending){GOES_ON})];
    int64_t count = 0;
    for (size_t i = 0; i < move_count(moves); i++) {
        bool is_new = true;
        for (size_t earlier = 0; earlier < i; earlier++) {
            is_new &= !position_equal(move_at(moves, earlier).to, move_at(moves, i).to);
        }
        count += is_new && naive_verdict(naive, move_at(moves, i).to.numbers).outcome == OUTCOME_LOSS;
    }
    return count;
}

struct asker {
    const struct naive *naive;
    const int64_t *position;
};

static int64_t naive_claim(void *context, const struct expression *claim)
{
    const struct asker *asker = context;
    struct verdict verdict = naive_verdict(asker->naive, asker->position);
    enum operation kind = claim->operation;
    bool of_first = kind == OP_FIRST || kind == OP_WIN_CLASS || kind == OP_FIRST_MAY;
    if (kind == OP_WINNING_MOVES) {
        return count_winning_moves(asker->naive, asker->position);
    }
    if (kind == OP_FIRST_MAY || kind == OP_SECOND_MAY) {
        return may_end(asker->naive, asker->position, 2 * claim->value - of_first);
    }
    int64_t moves =
        asker->naive->rules.count_made ? (verdict.plies + of_first) / 2 : (verdict.plies + of_first + 1) / 2;
    bool is_class = kind == OP_WIN_CLASS || kind == OP_LOSS_CLASS;
    return verdict.outcome == (of_first ? OUTCOME_WIN : OUTCOME_LOSS) &&
           (claim->value == ANY_LENGTH || (is_class ? moves == claim->value : moves <= claim->value));
}

static void assert_verdict(const struct naive *naive, const int64_t *position, struct verdict verdict)
{
    struct verdict expected = naive_verdict(naive, position);
    if (verdict.outcome != expected.outcome || verdict.plies != expected.plies) {
        fail_msg("at %d, %d of\n%s", (int)position[0], (int)position[1], naive->rules.source.bytes);
    }
}

/* The question is `all S, count, minmax S, largest 3 S descending, sum 2 * S`. */
static void check_answer(const struct naive *naive, const struct answer *answer)
{
    struct job *job = naive->job;
    const struct starts *starts = answer->question->starts;
    number_array expected = {0};
    for (int64_t unknown = 0; unknown <= naive->side; unknown++) {
        struct scope scope = {.slots[SLOT_OF_FIRST_RANGE] = unknown, .claim = naive_claim};
        for (size_t i = 0; i < naive->rules.count; i++) {
            scope.slots[i] = expression_value(starts->numbers[i], &scope);
        }
        scope.context = &(struct asker){naive, scope.slots};
        if (naive_verdict(naive, scope.slots).plies != 0 &&
            expression_value(answer->question->condition, &scope)) {
            assert_true(array_push(job, &expected, unknown));
        }
    }
    size_t count = expected.count;
    int64_t sum = 0;
    assert_true(array_reserve(job, &expected, 8));
    expected.items[expected.count++] = (int64_t)count;
    for (size_t i = 0; i < count; i++) {
        sum += 2 * expected.items[i];
    }
    if (count > 0) {
        expected.items[expected.count++] = expected.items[0];
        expected.items[expected.count++] = expected.items[count - 1];
        for (size_t i = 1; i <= 3 && i <= count; i++) {
            expected.items[expected.count++] = expected.items[count - i];
        }
        expected.items[expected.count++] = sum;
    }
    number_array got = {0};
    assert_null(answer->error);
    assert_true(answer_list(job, answer, &got));
    if (got.count != expected.count ||
        memcmp(got.items, expected.items, got.count * sizeof *got.items) != 0) {
        fail_msg("question %s of\n%s", answer->question->name, naive->rules.source.bytes);
    }
}

static void check_questions(const struct naive *naive)
{
    struct solution solution;
    assert_job(naive->job, solution_find(naive->job, &naive->rules, &solution));
    for (size_t i = 0; i < solution.count; i++) {
        check_answer(naive, &solution.answers[i]);
    }
}

/* In a random order, so that later explorations rest on earlier ones. */
static void check_single_positions(const struct naive *naive, struct random *random)
{
    struct solver *solver = solver_new(naive->job, &naive->rules);
    for (int i = 0; i < 30; i++) {
        int64_t position[2];
        struct verdict verdict = {0};
        place(naive, (int)random_below(random, (uint64_t)naive->cells), position);
        assert_job(naive->job, solver_judge(solver, position, &verdict));
        assert_verdict(naive, position, verdict);
        int64_t plies = i % 2 ? 5 : 125;
        bool is_in_time = verdict.outcome != OUTCOME_DRAW && verdict.plies <= plies;
        assert_job(naive->job, solver_judge_within(solver, position, plies, &verdict));
        assert_int_equal(verdict.outcome != OUTCOME_DRAW, is_in_time);
        if (is_in_time) {
            assert_verdict(naive, position, verdict);
        }
    }
}

static void check_table(const struct naive *naive, enum cpu cpu)
{
    struct job *job = naive->job;
    struct table table;
    enum table_cover cover = COVERS_ALL_PLAY;
    struct tally tally = {0};
    job->budget->cpu = cpu;
    assert_job(job, table_build(solver_new(job, &naive->rules), &table, &cover));
    for (int cell = 0; cell < naive->cells; cell++) {
        int64_t position[2];
        struct verdict verdict = {0};
        place(naive, cell, position);
        assert_job(job, table_verdict(job, &naive->rules, &table, position, &verdict));
        assert_verdict(naive, position, verdict);
        tally.wins += verdict.outcome == OUTCOME_WIN && verdict.plies > 0;
        tally.losses += verdict.outcome == OUTCOME_LOSS && verdict.plies > 0;
        tally.draws += verdict.outcome == OUTCOME_DRAW;
        tally.longest = verdict.plies > tally.longest ? verdict.plies : tally.longest;
    }
    /* A guard that is hard to estimate may leave the table's box larger than the game. */
    bool is_tight = true;
    for (size_t i = 0; i < table.count; i++) {
        is_tight &= axis_least(&table.axes[i]) >= 0 &&
                    axis_least(&table.axes[i]) + table.axes[i].size <= naive->side + 1;
    }
    assert_true(!is_tight || memcmp(&tally, &table.tally, sizeof tally) == 0);

    /* Small games seldom come to this method by themselves. */
    bool is_filled = false;
    assert_job(job, table_retrograde(job, &naive->rules, &table, &is_filled));
    assert_true(is_filled || cover == COVERS_STARTS);
    for (int cell = 0; is_filled && cell < naive->cells; cell++) {
        int64_t position[2];
        struct verdict verdict = {0};
        place(naive, cell, position);
        assert_job(job, table_verdict(job, &naive->rules, &table, position, &verdict));
        assert_verdict(naive, position, verdict);
    }
}

static void check_random_games(struct job *parent, size_t numbers, int side, int games)
{
    static const char *const CONDITIONS[] = {"W1",
                                             "L1",
                                             "W2",
                                             "L2",
                                             "W3",
                                             "L0",
                                             "second_may(1)",
                                             "first_may(2) and not first(1)",
                                             "second()",
                                             "first(70) and a % 3",
                                             "second(2) or S < 9",
                                             "winning_moves == 1",
                                             "not first() and not second()"};
    static const char *const STARTS[] = {"7, S", "S, 3", "S, S", "S // 2, S"};
    struct random random = {numbers};
    for (int game = 0; game < games; game++) {
        struct job job;
        job_begin_child(&job, parent);
        struct text text = text_new(&job);
        write_random_game(&text, &random, numbers, side);
        text_format(&text, "start %s for S in 0..%d\n", numbers == 1 ? "S" : STARTS[game % COUNT_OF(STARTS)],
                    side);
        for (size_t i = 0; i < COUNT_OF(CONDITIONS); i++) {
            text_format(&text,
                        "ask %zu: all S, count, minmax S, largest 3 S descending, sum 2 * S where %s\n", i,
                        CONDITIONS[i]);
        }
        if (numbers == 2) {
            text_format(&text, "start K, S for K in 0..%d, S in 0..%d\n", side, side);
        }
        const struct naive *naive = solve_naively(&job, text_string(&text), side);
        check_questions(naive);
        check_single_positions(naive, &random);
        check_table(naive, cpu_in_turn(game));
        job_end(&job);
    }
}

static void games_of_one_number_agree(void **state)
{
    check_random_games(*state, 1, ONE_HEAP_SIDE, 120);
}

static void games_of_two_numbers_agree(void **state)
{
    check_random_games(*state, 2, TWO_HEAP_SIDE, 24);
}

int main(void)
{
    const struct CMUnitTest tests[] = {JOB_TEST(games_of_one_number_agree),
                                       JOB_TEST(games_of_two_numbers_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
