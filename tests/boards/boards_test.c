/* The census and the search, each against plain minimax that knows no symmetry and makes no cut. */
#include "support/testing.h"

#include "boards/census/census.h"
#include "boards/search/search.h"
#include "core/interner.h"
#include "core/number.h"

#include <string.h>

struct shape {
    int rows, columns, line;
    bool misere;
};

struct solved {
    struct verdict verdict;
    uint64_t games;
};

struct twin {
    struct job *job;
    struct shape shape;
    char cells[BOARD_MOST_CELLS];
    struct interner seen;
    ARRAY(struct solved) solved;
};

static bool completes_line(const struct twin *twin, int cell)
{
    static const int DIRECTIONS[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    struct shape shape = twin->shape;
    for (int d = 0; d < 4; d++) {
        int length = 1;
        for (int way = -1; way <= 1; way += 2) {
            int row = cell / shape.columns + way * DIRECTIONS[d][0];
            int column = cell % shape.columns + way * DIRECTIONS[d][1];
            while (row >= 0 && row < shape.rows && column >= 0 && column < shape.columns &&
                   twin->cells[row * shape.columns + column] == twin->cells[cell]) {
                length++;
                row += way * DIRECTIONS[d][0];
                column += way * DIRECTIONS[d][1];
            }
        }
        if (length >= shape.line) {
            return true;
        }
    }
    return false;
}

static struct solved minimax(struct twin *twin, int marks, bool line_completed)
{
    int cells = twin->shape.rows * twin->shape.columns;
    uint32_t number = 0;
    if (interner_find(&twin->seen, twin->cells, (size_t)cells, &number)) {
        return twin->solved.items[number];
    }
    struct solved result = {{OUTCOME_DRAW, 0}, line_completed || marks == cells};
    if (line_completed) {
        result.verdict.outcome = twin->shape.misere ? OUTCOME_WIN : OUTCOME_LOSS;
    }
    for (int cell = 0; cell < cells && !line_completed; cell++) {
        if (twin->cells[cell] == 0) {
            twin->cells[cell] = "xo"[marks % 2];
            struct solved after = minimax(twin, marks + 1, completes_line(twin, cell));
            twin->cells[cell] = 0;
            if (result.games == 0 || verdict_better(verdict_before(after.verdict), result.verdict)) {
                result.verdict = verdict_before(after.verdict);
            }
            result.games += after.games;
        }
    }
    assert_job(twin->job, interner_add(twin->job, &twin->seen, twin->cells, (size_t)cells, &number) &&
                              array_push(twin->job, &twin->solved, result));
    return result;
}

static struct board_position position_of(const struct twin *twin, uint32_t number)
{
    size_t size = 0;
    const char *cells = interner_key(&twin->seen, number, &size);
    struct board_position position = {0};
    for (int cell = 0; cell < (int)size; cell++) {
        position.crosses |= cells[cell] == 'x' ? cell_bit(cell) : 0;
        position.noughts |= cells[cell] == 'o' ? cell_bit(cell) : 0;
    }
    return position;
}

static void assert_same(struct verdict found, struct verdict expected)
{
    assert_int_equal(found.outcome, expected.outcome);
    if (expected.outcome != OUTCOME_DRAW) {
        assert_int_equal(found.plies, expected.plies);
    }
}

/* The twin numbers a position after all that follow it, so the last numbers are the hardest. */
static void check_search(struct twin *twin, const struct board *board, struct random *random)
{
    struct board_search *search = board_search_new(twin->job, board);
    for (uint64_t back = 0; back < twin->seen.count; back += 1 + random_below(random, 1 + back / 8)) {
        uint32_t number = twin->seen.count - 1 - (uint32_t)back;
        struct board_position position = position_of(twin, number);
        struct verdict verdict;
        int cell = 0;
        assert_job(twin->job, board_search_judge(search, position, &verdict));
        assert_same(verdict, twin->solved.items[number].verdict);
        if (board_stage_of(board, position) == BOARD_OPEN) {
            struct verdict after = {0};
            assert_job(twin->job, board_search_best(search, position, &cell) &&
                                      board_search_judge(search, board_after(position, cell), &after));
            assert_true(board_free_cells(board, position) & cell_bit(cell));
            assert_same(verdict_before(after), verdict);
        }
    }
}

static void check_census(struct twin *twin, const struct board *board, uint64_t games)
{
    uint64_t counts[3] = {0};
    uint64_t distinct = 0;
    for (uint32_t number = 0; number < twin->seen.count; number++) {
        struct board_position position = position_of(twin, number);
        bool is_least = true;
        for (int s = 1; s < board->symmetry_count; s++) {
            cell_set crosses = board_image(board, s, position.crosses);
            is_least &= crosses != position.crosses
                            ? crosses > position.crosses
                            : board_image(board, s, position.noughts) >= position.noughts;
        }
        counts[twin->solved.items[number].verdict.outcome]++;
        distinct += is_least;
    }
    struct census census;
    assert_job(twin->job, board_census_take(twin->job, board, &census));
    assert_int_equal(census.total.wins, counts[OUTCOME_WIN]);
    assert_int_equal(census.total.draws, counts[OUTCOME_DRAW]);
    assert_int_equal(census.total.losses, counts[OUTCOME_LOSS]);
    assert_int_equal(census.total.distinct, distinct);
    assert_int_equal(census.games, games);
}

static void check_whole_board(struct job *parent, struct shape shape, struct random *random)
{
    struct job job;
    struct board board;
    job_begin_child(&job, parent);
    board_init(&board, shape.rows, shape.columns, shape.line, shape.misere);
    struct twin twin = {&job, shape};
    check_census(&twin, &board, minimax(&twin, 0, false).games);
    check_search(&twin, &board, random);
    job_end(&job);
}

static void small_boards_agree_with_minimax(void **state)
{
    struct random random = {1};
    for (int rows = 1; rows <= 5; rows++) {
        for (int columns = 1; columns <= 7 && rows * columns <= 10; columns++) {
            for (int line = 1; line <= greatest_of(rows, columns); line++) {
                check_whole_board(*state, (struct shape){rows, columns, line, false}, &random);
                check_whole_board(*state, (struct shape){rows, columns, line, true}, &random);
            }
        }
    }
    check_whole_board(*state, (struct shape){3, 4, 3, false}, &random);
}

/* Plays at random, completing no line, until `free_cells` are left. Returns the marks made. */
static int play_at_random(struct twin *twin, int free_cells, struct random *random)
{
    int cells = twin->shape.rows * twin->shape.columns;
    int marks = 0;
    for (int tries = 0; marks < cells - free_cells; tries++) {
        int cell = (int)random_below(random, (uint64_t)cells);
        if (tries > 20 * cells) {
            memset(twin->cells, 0, sizeof twin->cells);
            marks = tries = 0;
        } else if (twin->cells[cell] == 0) {
            twin->cells[cell] = "xo"[marks % 2];
            twin->cells[cell] = completes_line(twin, cell) ? '\0' : "xo"[marks++ % 2];
        }
    }
    return marks;
}

static void endings_of_large_boards_agree_with_minimax(void **state)
{
    static const struct shape SHAPES[] = {{4, 4, 3}, {4, 4, 4}, {4, 5, 4}, {5, 5, 4},
                                          {6, 5, 4}, {6, 6, 5}, {8, 8, 6}};
    struct random random = {2};
    for (size_t round = 0; round < 6 * COUNT_OF(SHAPES); round++) {
        struct job job;
        struct board board;
        job_begin_child(&job, *state);
        struct twin twin = {&job, SHAPES[round % COUNT_OF(SHAPES)]};
        twin.shape.misere = round % 3 == 0;
        board_init(&board, twin.shape.rows, twin.shape.columns, twin.shape.line, twin.shape.misere);
        minimax(&twin, play_at_random(&twin, 9, &random), false);
        check_search(&twin, &board, &random);
        job_end(&job);
    }
}

static void a_full_table_loses_bounds_but_not_the_answer(void **state)
{
    struct shelf shelf = {*state};
    struct run run =
        run_command_with(*state, "board", ARGUMENTS({NULL, "5x5"}, {"line", "4"}, {"memory", "200K"}),
                         (struct run_setting){.shelf = &shelf});
    assert_int_equal(run.status, JOCUS_DONE);
    assert_non_null(strstr(text_string(&run.output), "it is a draw"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(small_boards_agree_with_minimax),
        JOB_TEST(endings_of_large_boards_agree_with_minimax),
        JOB_TEST(a_full_table_loses_bounds_but_not_the_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
