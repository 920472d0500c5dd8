/*
 * Large tables, against their own moves as the interpreter lists them. Only the true verdicts agree with
 * their moves everywhere, even in a game with cycles, because each counts its plies.
 */
#include "core/number.h"
#include "rules/fan.h"
#include "solve/oracle.h"
#include "solve/random_rules.h"
#include "solve/table/build.h"

#include <string.h>

static const struct table_wish SWEPT = {TABLE_MOST_CELLS};

static void check_cells(struct job *job, const struct rules *rules, const struct table *table)
{
    struct move_list moves = {0};
    for (int64_t index = 0; index < table->row_count; index++) {
        struct table_row row = table_row_at(table, index);
        for (int64_t column = row.begin; column < row.end; column++) {
            int64_t position[RULES_MOST_NUMBERS];
            enum ending ending = GOES_ON;
            table_place(table, index, column, position);
            move_list_clear(&moves);
            assert_job(job, rules_ending(job, rules, position, &ending) &&
                                (ending != GOES_ON || rules_moves(job, rules, position, &moves)));
            struct verdict best = ending_verdict(ending);
            for (size_t i = 0; i < move_count(&moves); i++) {
                struct verdict after = {0};
                assert_job(job, table_verdict(job, rules, table, move_at(&moves, i).to.numbers, &after));
                best = verdict_better(verdict_before(after), best) ? verdict_before(after) : best;
            }
            assert_int_equal(cells_at(&table->cells, row.base + column), verdict_score(best));
        }
    }
}

/* Longer than the sweep's blocks. */
static void long_tables_agree_with_their_moves(void **state)
{
    enum { SIDE = 7000 };
    struct job *job = *state;
    struct random random = {3};
    int swept = 0;
    for (int game = 0; game < 40; game++) {
        struct text text = text_new(job);
        write_random_game(&text, &random, 1, SIDE);
        text_format(&text, "start S for S in 0..%d\n", SIDE);
        struct rules rules = parsed_rules(job, text_string(&text));
        struct table table = {0};
        assert_job(job,
                   strstr(text.bytes, "// 8") || table_attempt(job, &rules, &(int64_t){0}, SWEPT, &table));
        swept += table.cell_count > SIDE / 2;
        check_cells(job, &rules, &table);
    }
    assert_true(swept > 15);
}

static void games_of_every_shape_are_swept(void **state)
{
    static const struct {
        const char *rules;
        int64_t start[3];
        int64_t cells;
    } GAMES[] = {
        {"position a, last\nmove a += 1, last = 1 if last != 1\nmove a += 2, last = 2 if last != 2\n"
         "move a *= 2, last = 3 if last != 3\nend a >= 3001",
         {1, 0},
         12000},
        {"position a, b, used\nmove a += b\nmove b += 2\nmove used = 1 if not used\nend a + b > 100",
         {1, 1, 0},
         9900},
        {"position a, b, c\nmove a += 1\nmove b *= 2\nmove c += 3\nend a + b + c > 40\nlose c % 2",
         {1, 1, 1},
         9880},
        {"position a, goal\nmove a += 1\nmove a *= 3\nend a >= goal", {1, 5001}, 5000},
        {"position a\nmove a //= 3 if a % 3 == 0\nmove a -= 3 if a % 3 and a > 3\nmove a //= 2 if a % 2 == 0\n"
         "end a == 1",
         {5001},
         5000},
        {"position a, b\nmove a += 2 if a >= b\nmove b *= 2 if b < a\nmove b += 1\nend max(a, b) > 90",
         {1, 1},
         8100},
    };
    struct job *job = *state;
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        struct rules rules = parsed_rules(job, GAMES[i].rules);
        struct table table = {0};
        assert_job(job, table_attempt(job, &rules, GAMES[i].start, SWEPT, &table));
        assert_int_equal(table.cell_count, GAMES[i].cells);
        check_cells(job, &rules, &table);
    }
}

/* Codes of every width, read at every kind of stride. */
static void packed_tables_agree_with_their_moves(void **state)
{
    static const struct {
        const char *rules;
        int64_t start[2];
    } GAMES[] = {
        {"position a\nmove a += 1\nmove a += 4\nmove a *= 2\nend a >= 200000", {1}},
        {"position a\nmove a -= 2\nmove a -= 5\nmove a //= 3\nend a <= 19\nlose a == 17", {200000}},
        {"position a\nmove a -= 2\nmove a = 0 if a % 2\nmove a -= 70002 if a > 139000\nend a <= 0", {140000}},
        {"position a\nmove a -= 1\nmove a = 99000 - a if 50000 < a < 99000\nend a <= 0", {100000}},
        {"position a, b\nmove a += 1\nmove b += 2\nmove a += b\nmove b *= 3\nend a + b > 470", {1, 1}},
    };
    struct job *job = *state;
    unsigned widths = 0;
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        struct rules rules = parsed_rules(job, GAMES[i].rules);
        struct table table = {0};
        job->budget->cpu = cpu_in_turn((int)i);
        assert_job(job, table_attempt(job, &rules, GAMES[i].start, SWEPT, &table));
        assert_true(table.cells.packed > 0);
        for (size_t pack = 0; pack < table.cells.packs.count; pack++) {
            widths |= 1U << table.cells.packs.items[pack].width;
        }
        check_cells(job, &rules, &table);
    }
    assert_int_equal(widths, 1 << 0 | 1 << 1 | 1 << 2 | 1 << 4);
}

/* Sizes that differ by just what a code holds, and by one more. */
static void packs_give_back_their_scores(void **state)
{
    static const int32_t SPREADS[] = {0, 1, INT8_MAX, INT8_MAX + 1, INT16_MAX, INT16_MAX + 1, SCORE_TOP - 1};
    static const int32_t WIDTHS[] = {1, 1, 1, 2, 2, 4, 4};
    enum { COUNT = 2 * CELLS_WINDOW };
    struct job *job = *state;
    struct random random = {4};
    struct cells cells = {0};
    int32_t *scores = job_alloc(job, COUNT, sizeof *scores);
    assert_job(job, cells_begin(job, &cells, CELLS_WINDOW));
    for (int64_t cell = 0; cell < COUNT; cell++) {
        int32_t spread = SPREADS[(size_t)cell / PACK_CELLS % COUNT_OF(SPREADS)];
        int64_t plies = cell % 8 < 2 ? cell % 8 * spread : random_between(&random, 0, spread);
        scores[cell] =
            verdict_score((struct verdict){random_below(&random, 2) ? OUTCOME_WIN : OUTCOME_LOSS, plies});
        job->budget->cpu = cpu_in_turn((int)(cell / CELLS_KEPT_PLAIN));
        assert_job(job, cells_advance(job, &cells, cell, cell + 1));
        *cells_plain(&cells, cell) = scores[cell];
    }
    assert_true(cells.packs.count > COUNT_OF(WIDTHS));
    for (size_t pack = 0; pack < cells.packs.count; pack++) {
        assert_int_equal(cells.packs.items[pack].width, WIDTHS[pack % COUNT_OF(WIDTHS)]);
    }
    for (int turn = 0; turn < 600; turn++) {
        static const int64_t STRIDES[] = {1, 2, 3, -1, 100, PACK_CELLS - 1, PACK_CELLS, -PACK_CELLS};
        int32_t read[PACK_CELLS];
        int64_t stride = STRIDES[(size_t)turn % COUNT_OF(STRIDES)];
        int64_t first = random_between(&random, 0, COUNT - 1);
        int64_t count = least_of(PACK_CELLS, (stride > 0 ? COUNT - 1 - first : -first) / stride + 1);
        job->budget->cpu = cpu_in_turn(turn);
        KERNEL_FOR(job, cells_gather)(&cells, first, stride, count, read);
        for (int64_t j = 0; j < count; j++) {
            assert_int_equal(read[j], scores[first + j * stride]);
            assert_int_equal(cells_at(&cells, first + j * stride), read[j]);
        }
    }
}

/* Where a move takes A and B, which count from the corner where the game ends. */
static const struct {
    const char *a, *b, *choices;
} FANS[] = {{"A - k", "B", "1..A"},
            {"A", "B - k", "1..B + 2 if k <= B"},
            {"A - k", "B - k", "1..min(A, B)"},
            {"A - k", "B - 2 * k", "1..99 if k <= A and 2 * k <= B"},
            {"k", "B", "0..A - 1 if B % 3 and k * 4 > B"},
            {"A - k", "k", "1..min(A, 2 * B, 40)"},
            {"A", "-k", "1 - B..0 if -k >= A // 3"},
            {"A - 1", "k", "-3..40 if A > 0 <= k"},
            {"A + k", "B", "-30..-1 if A % 2 or B > 9"},
            {"A", "B - k", "1..(40 if B % 2 else 26)"},
            {"A - k", "B", "1..A if k != 2"},
            {"A", "B - k * k", "1..6 if k * k <= B"},
            {"A + k", "B", "1..30 if A + k <= 40 and B % 4 == 1"},
            {"A", "B + k", "-1..0 if B > 0 and A % 5 == 0"},
            {"B", "k", "A..40 if k < A + 3"},
            {"A - k", "B + k", "-2..30 if 0 <= A - k <= 40 and 0 <= B + k <= 40"}};
enum { ACYCLIC_FANS = 12, FAN_SIDE = 40 }; /* the rest make cycles */

/* Where the corner lies, and which way each number runs from it. */
struct frame {
    int origin[2], sign[2];
};

static void write_framed(struct text *text, const struct frame *frame, const char *formula)
{
    for (; *formula; formula++) {
        int axis = *formula - 'A';
        if (axis == 0 || axis == 1) {
            text_format(text, "((%c - %d) * %d)", 'a' + axis, frame->origin[axis], frame->sign[axis]);
        } else {
            text_add_char(text, *formula);
        }
    }
}

static void write_fan(struct text *text, const struct frame *frame, size_t fan)
{
    text_format(text, "move a = %d + %d * (", frame->origin[0], frame->sign[0]);
    write_framed(text, frame, FANS[fan].a);
    text_format(text, "), b = %d + %d * (", frame->origin[1], frame->sign[1]);
    write_framed(text, frame, FANS[fan].b);
    text_add(text, ") for k in ");
    write_framed(text, frame, FANS[fan].choices);
    text_add_char(text, '\n');
}

static struct box box_of_frame(const struct frame *frame)
{
    struct box box = {0};
    for (size_t axis = 0; axis < 2; axis++) {
        box.rises[axis] = frame->sign[axis] < 0;
        box.least[axis] = frame->origin[axis] - box.rises[axis] * FAN_SIDE;
        box.most[axis] = box.least[axis] + FAN_SIDE;
    }
    return box;
}

/* With guards, past the edge of the box, over finished positions, below zero, both ways, and with cycles. */
static void fans_agree_with_their_moves(void **state)
{
    static const char *const ENDS[] = {"", "or A + B < 9", "or A == 0 or B == 3\nlose B > 7",
                                       "or A < 4\nlose true", "or (A + B) % 11 == 5\nlose A % 2"};
    struct job *job = *state;
    struct random random = {5};
    int relaxed_cycles = 0;
    for (size_t game = 0; game < 2 * COUNT_OF(FANS); game++) {
        struct frame frame = {{(int)random_between(&random, -60, 20), (int)random_between(&random, -60, 20)},
                              {random_below(&random, 2) ? 1 : -1, random_below(&random, 2) ? 1 : -1}};
        struct text text = text_new(job);
        write_framed(&text, &frame, "position a, b\nend A < 0 or B < 0 ");
        write_framed(&text, &frame, ENDS[random_below(&random, COUNT_OF(ENDS))]);
        text_add_char(&text, '\n');
        write_fan(&text, &frame, game / 2);
        write_fan(&text, &frame, random_below(&random, ACYCLIC_FANS));
        struct rules rules = parsed_rules(job, text_string(&text));
        const char *choices = FANS[game / 2].choices;
        assert_int_equal(move_is_fan(rules.moves.items),
                         !strstr(choices, "k != ") && !strstr(choices, "k * k"));

        struct box box = box_of_frame(&frame);
        struct table table = {0};
        bool is_filled = false;
        assert_job(job,
                   table_lay_out(job, &rules, &box, &table) && table_sweep(job, &rules, &table, &is_filled));
        assert_int_equal(is_filled, game / 2 < ACYCLIC_FANS);
        if (is_filled) {
            check_cells(job, &rules, &table);
        }
        /* Sweeps never read a cell that may still change, so try the other methods on every game. */
        assert_job(job, table_relax(job, &rules, &table, &is_filled));
        if (is_filled) {
            relaxed_cycles += game / 2 >= ACYCLIC_FANS;
            check_cells(job, &rules, &table);
        }
        assert_job(job, table_retrograde(job, &rules, &table, &is_filled) && is_filled);
        check_cells(job, &rules, &table);
    }
    assert_true(relaxed_cycles > 1);
}

/* Each position has a ray of its own, so they overflow the scorer's memory; and they read packed cells. */
static void many_rays_agree_with_their_moves(void **state)
{
    struct job *job = *state;
    struct rules rules = parsed_rules(job, "position a\nmove a -= 701 * k for k in 1..24 + (a > 140000)\n"
                                           "move a -= 1 if a % 3\nend a <= -9 or a % 1000 == 7");
    struct table table = {0};
    assert_job(job, table_attempt(job, &rules, &(int64_t){160000}, SWEPT, &table));
    assert_true(table.cells.packed > 0);
    check_cells(job, &rules, &table);
}

/* Two leave the box, at either side, and one divides by zero. */
static void fans_that_cannot_be_read_fill_nothing(void **state)
{
    static const struct {
        const char *rules;
        jocus_status status;
    } GAMES[] = {{"position a\nmove a -= k for k in 1..30\nend a < -9", JOCUS_DONE},
                 {"position a\nmove a += k for k in -30..1\nend a < 0", JOCUS_DONE},
                 {"position a\nmove a -= k for k in 1..a if k < 90 // (a - 35)", JOCUS_BAD_INPUT}};
    bool (*const methods[])(struct job *, const struct rules *, struct table *,
                            bool *) = {table_sweep, table_relax, table_retrograde};
    for (size_t i = 0; i < COUNT_OF(GAMES) * COUNT_OF(methods); i++) {
        struct job job;
        job_begin_child(&job, *state);
        struct rules rules = parsed_rules(&job, GAMES[i / COUNT_OF(methods)].rules);
        struct table table = {0};
        bool is_filled = true;
        assert_job(&job, table_lay_out(&job, &rules, &(struct box){.most = {FAN_SIDE}}, &table));
        methods[i % COUNT_OF(methods)](&job, &rules, &table, &is_filled);
        assert_false(is_filled);
        assert_int_equal(job.error.status, GAMES[i / COUNT_OF(methods)].status);
        job_end(&job);
    }
}

/* For a game of many moves, and for a large one with cycles. */
static void the_oracle_turns_to_a_table(void **state)
{
    static const struct {
        const char *rules;
        int64_t start[2];
    } GAMES[] = {
        {"position a, b\nmove a -= k for k in 1..a\nmove b -= k for k in 1..b\nend a + b < 3", {90, 85}},
        {"position a\nmove a += 2 if a < 140000\nmove a -= 1 if a > 0 and a % 9\nend a >= 140000", {1}}};
    struct job *job = *state;
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        struct rules rules = parsed_rules(job, GAMES[i].rules);
        struct oracle oracle = {job, &rules};
        struct verdict verdict = {0};
        struct verdict in_table = {0};
        struct error unproved;
        assert_job(job, oracle_judge(&oracle, GAMES[i].start, NEED_LENGTH, &verdict, &unproved));
        assert_true(table_find(&oracle.table, GAMES[i].start, &in_table));
        assert_int_equal(verdict_score(verdict), verdict_score(in_table));
        check_cells(job, &rules, &oracle.table);
    }
}

/* The budget refuses each allocation in turn: the table is then refused, or right all the same. */
static void tables_survive_each_failure(void **state)
{
    static const char *const GAMES[] = {
        "position a\nmove a -= 1\nmove a //= 2\nend a <= 0\nstart 70000",
        "position a\nmove a -= k for k in 1..a // 2\nstart 99",
        "position a\nmove a = (a * 5 + 1) % 256\nend a == 0\nstart S for S in 0..255"};
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        struct rules rules = parsed_rules(*state, GAMES[i]);
        struct tally sound = {0};
        for (size_t failing = 0, allocations = 0; failing <= allocations; failing++) {
            struct budget budget;
            struct job job;
            struct table table;
            enum table_cover cover = COVERS_ALL_PLAY;
            budget_begin(&budget, NULL);
            budget.failing_allocation = failing > 0 ? failing : SIZE_MAX;
            job_begin(&job, &budget, ((struct job *)*state)->language);
            struct solver *solver = solver_new(&job, &rules);
            bool ok = solver && table_build(solver, &table, &cover);
            if (ok && failing == 0) {
                sound = table.tally;
                allocations = budget.allocations;
                assert_true(allocations > 0);
            }
            assert_true(ok ? memcmp(&sound, &table.tally, sizeof sound) == 0
                           : failing > 0 && job.error.status == JOCUS_LIMIT);
            job_end(&job);
            assert_int_equal(budget.memory_used, 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(long_tables_agree_with_their_moves),   JOB_TEST(games_of_every_shape_are_swept),
        JOB_TEST(packed_tables_agree_with_their_moves), JOB_TEST(packs_give_back_their_scores),
        JOB_TEST(fans_agree_with_their_moves),          JOB_TEST(many_rays_agree_with_their_moves),
        JOB_TEST(the_oracle_turns_to_a_table),          JOB_TEST(fans_that_cannot_be_read_fill_nothing),
        JOB_TEST(tables_survive_each_failure)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
