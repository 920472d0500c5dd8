/* jocus graph: any finite game, given as a list of moves. */
#include "commands/playing.h"
#include "game/graph_values.h"
#include "game/move_table.h"
#include "graph/picture.h"

#include <string.h>

static const size_t MOST_FILE_BYTES = (size_t)1 << 30;

static const struct parameter PARAMETERS[] = {
    {"file",
     "MOVES.csv",
     POSITIONAL | REQUIRED | NAMES_FILE,
     {"the moves, one a row: from,to", "ходы, по одному в строке: откуда,куда"}},
    {"start",
     "POSITION",
     0,
     {"where the game starts (default: the first position in the file)",
      "начальная позиция (по умолчанию первая в файле)"}},
    {"misere", NULL, 0, {"a player with no move wins", "кто не может сделать ход, тот выигрывает"}},
    {"exact-names",
     NULL,
     0,
     {"allow positions whose names differ only in letter case",
      "допускать позиции, имена которых различаются только регистром"}},
    {"summary", NULL, 0, {"leave out the table of all positions", "не выводить таблицу всех позиций"}},
    {"tree", "POSITION", 0, {"the strategy tree from this position", "дерево стратегии из этой позиции"}},
    {0},
};

static const struct example EXAMPLES[] = {
    {"examples/moves.csv",
     {"who wins from each position of a game", "кто выигрывает из каждой позиции игры"}},
    {"examples/moves.csv -o game.svg", {"the coloured graph", "раскрашенный граф"}},
    {"examples/moves.csv --tree hall", {"a winning strategy", "выигрышная стратегия"}},
    {0},
};

struct solved {
    struct graph_game game;
    const uint32_t *grundy; /* NULL in misère play, where the values mean nothing */
};

static bool has_grundy_value(const struct solved *solved, uint32_t state)
{
    return solved->grundy && solved->grundy[state] != NO_GRUNDY_VALUE;
}

static bool is_winning(const struct graph_game *game, uint32_t move)
{
    return game->induction.outcome[game->graph.target[move]] == OUTCOME_LOSS;
}

/* The members that a position and the whole answer share. */
static void write_verdict(struct report *report, const struct solved *solved, uint32_t state)
{
    const struct graph_game *game = &solved->game;
    struct verdict verdict = induction_verdict(&game->induction, state);
    data_string(report, "winner", outcome_winner(verdict.outcome));
    if (verdict.outcome != OUTCOME_DRAW) {
        data_number(report, "moves", verdict_winner_moves(verdict));
        data_number(report, "plies", verdict.plies);
    }
    if (has_grundy_value(solved, state)) {
        data_number(report, "grundy", solved->grundy[state]);
    }
    data_array(report, "winning_moves");
    for (uint32_t move = game->graph.first[state]; move < game->graph.first[state + 1]; move++) {
        if (is_winning(game, move)) {
            data_string(report, NULL, graph_game_name(game, game->graph.target[move]));
        }
    }
    data_end(report);
}

/* The quickest win, the slowest loss, or a move that keeps the draw; "" if there is no move. */
static const char *best_move(const struct graph_game *game, uint32_t state)
{
    struct verdict wanted = induction_verdict(&game->induction, state);
    for (uint32_t move = game->graph.first[state]; move < game->graph.first[state + 1]; move++) {
        uint32_t target = game->graph.target[move];
        if (!verdict_better(wanted, verdict_before(induction_verdict(&game->induction, target)))) {
            return graph_game_name(game, target);
        }
    }
    return "";
}

static void write_number_if(struct report *report, bool known, int64_t number)
{
    if (known) {
        table_number(report, number);
    } else {
        table_cell(report, "");
    }
}

static void write_row(struct report *report, const struct solved *solved, uint32_t state)
{
    struct verdict verdict = induction_verdict(&solved->game.induction, state);
    table_cell(report, graph_game_name(&solved->game, state));
    table_tone(report, outcome_tone(verdict.outcome));
    table_cell(report, phrase_in(outcome_phrase(verdict.outcome), report_job(report)->language));
    write_number_if(report, verdict.outcome != OUTCOME_DRAW, verdict.plies);
    write_number_if(report, has_grundy_value(solved, state), solved->grundy ? solved->grundy[state] : 0);
    table_cell(report, best_move(&solved->game, state));
    table_end_row(report);
}

static bool write_positions(struct report *report, const struct solved *solved)
{
    table_begin(report, NULL, TABLE_ROW_HEADERS);
    table_say(report, SAY("Position", "Позиция"));
    table_say(report, SAY("For the mover", "Для ходящего"));
    table_say(report, SAY("Plies", "Полуходов"));
    table_say(report, SAY("Grundy", "Гранди"));
    table_say(report, SAY("Best move", "Лучший ход"));
    table_end_row(report);
    data_object(report, "positions");
    for (uint32_t state = 0; state < solved->game.graph.states; state++) {
        if (report_wants(report, REPORT_TABLES)) {
            write_row(report, solved, state);
        }
        if (report_wants(report, REPORT_DATA)) {
            data_object(report, graph_game_name(&solved->game, state));
            write_verdict(report, solved, state);
            data_end(report);
        }
        if (state % GRAPH_STATES_A_POLL == 0 && !job_poll(report_job(report))) {
            return false;
        }
    }
    data_end(report);
    table_end(report);
    return true;
}

static void write_summary(struct report *report, const struct solved *solved, uint32_t start)
{
    const struct graph_game *game = &solved->game;
    struct verdict verdict = induction_verdict(&game->induction, start);
    struct fact name = STRING(graph_game_name(game, start));
    struct fact winner = PHRASE(game_player(&(struct game){0}, verdict.outcome == OUTCOME_LOSS));
    report_answer(report, verdict.outcome == OUTCOME_DRAW
                              ? SAY("From {0} it is a draw: play can go on for ever.",
                                    "Из позиции {0} ничья: игра может идти бесконечно.", name)
                              : SAY("From {0}, {1} wins, in {2} {2|ply|plies}.",
                                    "Из позиции {0} выигрывает {1} за {2} {2|полуход|полухода|полуходов}.",
                                    name, winner, NUMBER(verdict.plies)));
    data_string(report, "start", graph_game_name(game, start));
    write_verdict(report, solved, start);

    int64_t counts[3] = {0};
    for (uint32_t state = 0; state < game->graph.states; state++) {
        counts[game->induction.outcome[state]]++;
    }
    report_paragraph(
        report, SAY("{0} {0|position|positions} and {1} {1|move|moves}. For the player to move: won {2}, "
                    "lost {3}, drawn {4}.",
                    "{0} {0|позиция|позиции|позиций} и {1} {1|ход|хода|ходов}. Для того, чей ход: выигрышных "
                    "{2}, проигрышных {3}, ничейных {4}.",
                    NUMBER(game->graph.states), NUMBER(graph_move_count(&game->graph)),
                    NUMBER(counts[OUTCOME_WIN]), NUMBER(counts[OUTCOME_LOSS]), NUMBER(counts[OUTCOME_DRAW])));
    data_number(report, "wins", counts[OUTCOME_WIN]);
    data_number(report, "losses", counts[OUTCOME_LOSS]);
    data_number(report, "draws", counts[OUTCOME_DRAW]);
}

static void draw_state(void *context, uint32_t state, struct look *look)
{
    const struct graph_game *game = context;
    enum outcome outcome = game->induction.outcome[state];
    text_say(&look->label, SAY("{0}\n{1}", "{0}\n{1}", STRING(graph_game_name(game, state)),
                               PHRASE(outcome_phrase(outcome))));
    look->tone = outcome_tone(outcome);
}

static void draw_move(void *context, uint32_t from, uint32_t move, struct look *look)
{
    (void)from;
    look->tone = is_winning(context, move) ? TONE_WIN : TONE_PLAIN;
}

static bool draw(struct report *report, struct graph_game *game)
{
    bool has_table_instead = report_wants(report, REPORT_PROSE) && !picture_fits(&game->graph);
    return has_table_instead ||
           graph_picture(report, SAY("Bold arrows are winning moves.", "Жирные стрелки — выигрышные ходы."),
                         &game->graph, &(struct picture_style){game, draw_state, draw_move});
}

static bool find_start(struct call *call, const struct graph_game *game, uint32_t *start)
{
    const char *name = call_text(call, call_has(call, "tree") ? "tree" : "start");
    return !name || interner_find(&game->names, name, strlen(name) + 1, start) ||
           job_fail(call->job, JOCUS_BAD_INPUT,
                    SAY("The file has no position “{0}”.", "Позиции «{0}» в файле нет.", STRING(name)));
}

/* A header that was not recognised reads as a first move that has nothing to do with the others. */
static void warn_of_header(struct report *report, const struct graph_game *game)
{
    const struct graph *graph = &game->graph;
    bool is_apart = graph->states > 2 && graph->first[2] == 1 && graph->target[0] == 1;
    for (uint32_t move = 1; is_apart && move < graph_move_count(graph); move++) {
        is_apart = graph->target[move] > 1;
    }
    if (is_apart) {
        report_warning(
            report,
            SAY("No other row has “{0}” or “{1}”. If the first row is a header, make it “from,to”.",
                "Ни «{0}», ни «{1}» больше не встречаются. Если первая строка — заголовок, замените её на «откуда,куда».",
                STRING(graph_game_name(game, 0)), STRING(graph_game_name(game, 1))));
    }
}

static bool run(struct call *call)
{
    struct solved solved = {0};
    struct source source;
    uint32_t start = 0;
    bool misere = call_has(call, "misere");
    if (!call_read(call, call_text(call, "file"), MOST_FILE_BYTES, &source) ||
        !move_table_read(call->job, &source, &solved.game) || !find_start(call, &solved.game, &start) ||
        (!call_has(call, "exact-names") && !move_table_check_names(call->job, &solved.game)) ||
        !graph_game_solve(call->job, &solved.game, misere)) {
        return false;
    }
    warn_of_header(call->report, &solved.game);
    struct game game = graph_game_interface(&solved.game);
    struct position position = {&(int64_t){start}, 1};
    if (call_has(call, "play")) {
        return call_play(call, &game, position);
    }
    if (call_has(call, "tree")) {
        return call_tree(call, &game, position);
    }
    if (!misere && !(solved.grundy = graph_grundy_values(call->job, &solved.game.graph))) {
        return false;
    }
    write_summary(call->report, &solved, start);
    return draw(call->report, &solved.game) &&
           (call_has(call, "summary") || write_positions(call->report, &solved));
}

const struct command GRAPH_COMMAND = {
    .name = "graph",
    .summary = {"Solve any finite game, given as a list of moves",
                "Решить любую конечную игру, заданную списком ходов"},
    .parameters = {PARAMETERS, TREE_PARAMETERS, PLAY_PARAMETERS},
    .examples = EXAMPLES,
    .run = run,
};
