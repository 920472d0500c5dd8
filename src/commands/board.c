/* jocus board: noughts and crosses, on any small board, with any length of line. */
#include "boards/board_game.h"
#include "boards/census/census.h"
#include "boards/notation.h"
#include "commands/playing.h"
#include "core/number.h"
#include "game/play.h"

enum { MOST_CELLS_VALUED_UNASKED = 16 };

static const struct parameter PARAMETERS[] = {
    {"size", "ROWSxCOLUMNS", POSITIONAL | REQUIRED, {"the board, such as 3x3", "доска, например 3x3"}},
    {"line",
     "K",
     0,
     {"how many in a row end the game (default: the shorter side)",
      "сколько знаков в ряд заканчивают игру (по умолчанию меньшая сторона)"}},
    {"misere", NULL, 0, {"the player who completes a line loses", "собравший ряд проигрывает"}},
    {"position", "ROWS", 0, {"start from this position: x.o/.x./...", "начать с этой позиции: x.o/.x./..."}},
    {"after", "MOVES", 0, {"start after these moves: \"b2 a1\"", "начать после этих ходов: \"b2 a1\""}},
    {"moves",
     NULL,
     0,
     {"the value of each move, even with more than 16 free cells",
      "оценка каждого хода, даже если свободных клеток больше 16"}},
    {"census", NULL, 0, {"solve and count every position", "решить и сосчитать все позиции"}},
    {"tree", NULL, 0, {"the strategy tree", "дерево стратегии"}},
    {0},
};

static const struct example EXAMPLES[] = {
    {"3x3", {"noughts and crosses is a draw", "крестики-нолики — ничья"}},
    {"3x3 --after \"b2 b1\" --tree", {"how to punish a move to the edge", "как наказать за ход на край"}},
    {"3x4 --census", {"every position of a larger board", "все позиции доски побольше"}},
    {"5x5 --line 4", {"a board too large to list", "доска, которую целиком не перечислить"}},
    {0},
};

static bool read_board(struct call *call, struct board *board)
{
    struct source size = call_source(call, "size");
    int rows = 0;
    int columns = 0;
    if (!board_size_read(call->job, &size, &rows, &columns)) {
        return false;
    }
    int64_t line = least_of(rows, columns);
    if (!call_number(call, "line", 1, INT64_MAX, &line)) {
        return false;
    }
    if (line > greatest_of(rows, columns)) {
        return job_fail(call->job, JOCUS_BAD_INPUT,
                        SAY("A line of {0} does not fit on a board of {1}×{2}.",
                            "Ряд длины {0} не помещается на доске {1}×{2}.", NUMBER(line), NUMBER(rows),
                            NUMBER(columns)));
    }
    board_init(board, rows, columns, (int)line, call_has(call, "misere"));
    return true;
}

static bool read_start(struct call *call, const struct board *board, struct board_position *start)
{
    struct source position = call_source(call, "position");
    struct source after = call_source(call, "after");
    *start = (struct board_position){0};
    return (!call_has(call, "position") || board_position_read(call->job, board, &position, start)) &&
           board_moves_read(call->job, board, &after, start);
}

static void write_verdict(struct report *report, const struct game *game, struct verdict verdict)
{
    struct fact winner = PHRASE(game_player(game, verdict.outcome == OUTCOME_LOSS));
    data_string(report, "winner", outcome_winner(verdict.outcome));
    if (verdict.outcome == OUTCOME_DRAW) {
        report_answer(report, verdict.plies == 0
                                  ? SAY("The game has ended in a draw.", "Игра закончилась вничью.")
                                  : SAY("With best play it is a draw.", "При правильной игре — ничья."));
        return;
    }
    data_number(report, "moves", verdict_winner_moves(verdict));
    data_number(report, "plies", verdict.plies);
    report_answer(
        report,
        verdict.plies == 0
            ? SAY("The game is over: {0} has won.", "Игра окончена: выиграл {0}.", winner)
            : SAY("With best play {0} wins, and the game lasts {1} more {1|move|moves}.",
                  "При правильной игре выигрывает {0}, и партия продлится ещё {1} {1|ход|хода|ходов}.",
                  winner, NUMBER(verdict.plies)));
}

static bool write_position(struct call *call, struct board_game *solved, struct board_position start)
{
    const struct board *board = &solved->board;
    const struct game *game = &solved->game;
    struct report *report = call->report;
    struct text text = text_new(call->job);
    struct verdict verdict;
    int cell = 0;
    report_paragraph(report, SAY("A board of {0}×{1}; the player who gets {2} in a row {3}.",
                                 "Доска {0}×{1}; кто выстроит {2} в ряд, тот {3}.", NUMBER(board->rows),
                                 NUMBER(board->columns), NUMBER(board->line_length),
                                 NESTED(board->misere ? SAY("loses", "проиграл") : SAY("wins", "выиграл"))));
    board_draw(&text, board, start);
    report_code(report, NULL, text_string(&text));
    data_string(report, "position", game_spelling(game, board_game_start(solved), &text));
    data_string(report, "to_move", board_crosses_to_move(start) ? "x" : "o");
    if (!board_search_judge(solved->search, start, &verdict)) {
        return false;
    }
    write_verdict(report, game, verdict);
    if (verdict.plies == 0) {
        return true;
    }
    if (!board_search_best(solved->search, start, &cell)) {
        return false;
    }
    text_cut(&text, 0);
    board_cell_spell(&text, board, cell);
    data_string(report, "best_move", text_string(&text));
    report_paragraph(report,
                     SAY("{0} is to move, and can do no better than {1}.", "Ходит {0}; лучший ход — {1}.",
                         PHRASE(game_player(game, 0)), STRING(text_string(&text))));
    bool is_small =
        cell_count(board_free_cells(board, start)) <= MOST_CELLS_VALUED_UNASKED && !call_has(call, "census");
    return !(is_small || call_has(call, "moves")) ||
           moves_report(report, "move_values", game, board_game_start(solved));
}

static void write_tally(struct report *report, struct census_tally tally)
{
    static const char *const KEYS[] = {"positions", "wins", "draws", "losses", "distinct"};
    uint64_t counts[] = {tally.wins + tally.draws + tally.losses, tally.wins, tally.draws, tally.losses,
                         tally.distinct};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        table_number(report, (int64_t)counts[i]);
        data_number(report, KEYS[i], (int64_t)counts[i]);
    }
    table_end_row(report);
}

static void write_census(struct report *report, const struct board *board, const struct census *census)
{
    table_begin(report,
                SAY("The positions that play can reach, by their value for the player to move",
                    "Достижимые позиции по их исходу для того, чей ход"),
                TABLE_ROW_HEADERS);
    table_say(report, SAY("Marks", "Знаков"));
    table_say(report, SAY("Positions", "Позиций"));
    table_say(report, SAY("Won", "Выигрышных"));
    table_say(report, SAY("Drawn", "Ничейных"));
    table_say(report, SAY("Lost", "Проигрышных"));
    table_say(report, SAY("Up to symmetry", "Без симметричных"));
    table_end_row(report);
    data_array(report, "by_marks");
    for (int marks = 0; marks <= board->cells && census->by_marks[marks].distinct > 0; marks++) {
        data_object(report, NULL);
        table_number(report, marks);
        write_tally(report, census->by_marks[marks]);
        data_end(report);
    }
    data_end(report);
    table_say(report, SAY("All", "Всего"));
    write_tally(report, census->total);
    table_end(report);
    report_paragraph(report, SAY("Complete games: {0}.", "Всего партий: {0}.", NUMBER(census->games)));
    data_number(report, "games", (int64_t)census->games);
}

static bool check_census(struct call *call, const struct board *board)
{
    static const char *const OTHERS[] = {"position", "after", "tree", "play"};
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        if (!call_exclusive(call, "census", OTHERS[i])) {
            return false;
        }
    }
    return !call_has(call, "census") || board->cells <= CENSUS_MOST_CELLS ||
           job_fail(
               call->job, JOCUS_LIMIT,
               SAY("A census takes boards of up to {0} cells. Without --census, single positions of larger boards "
                   "are solved.",
                   "Все позиции перебираются на досках не больше чем из {0} клеток. Без --census решаются "
                   "отдельные позиции и на больших досках.",
                   NUMBER(CENSUS_MOST_CELLS)));
}

static bool run(struct call *call)
{
    struct board_game *solved = job_alloc(call->job, 1, sizeof *solved);
    struct board_position start;
    struct census census;
    if (solved == NULL || !read_board(call, &solved->board) || !read_start(call, &solved->board, &start) ||
        !check_census(call, &solved->board) || !board_game_begin(call->job, solved, start)) {
        return false;
    }
    if (call_has(call, "play")) {
        return call_play(call, &solved->game, board_game_start(solved));
    }
    if (call_has(call, "tree")) {
        return call_tree(call, &solved->game, board_game_start(solved));
    }
    if (!write_position(call, solved, start)) {
        return false;
    }
    if (call_has(call, "census") && board_census_take(call->job, &solved->board, &census)) {
        write_census(call->report, &solved->board, &census);
    }
    return job_ok(call->job);
}

const struct command BOARD_COMMAND = {
    .name = "board",
    .summary = {"Solve noughts and crosses on any small board",
                "Решить крестики-нолики на любой небольшой доске"},
    .parameters = {PARAMETERS, TREE_PARAMETERS, PLAY_PARAMETERS},
    .examples = EXAMPLES,
    .run = run,
};
