#include "boards/board_game.h"

#include "boards/notation.h"
#include "report/data.h"

#include <string.h>

/* Two in a row are the players of a game that crosses, or noughts, are to open. */
static const struct phrase PLAYERS[] = {{"X", "игрок X"}, {"O", "игрок O"}, {"X", "игрок X"}};

static struct board_position marks_of(struct position position)
{
    return (struct board_position){(cell_set)position.numbers[0], (cell_set)position.numbers[1]};
}

static cell_set playable_cells(const struct board *board, struct board_position position)
{
    return board_stage_of(board, position) == BOARD_OPEN ? board_free_cells(board, position) : 0;
}

static bool add_moves(struct job *job, struct board_position from, cell_set cells, struct move_list *moves)
{
    for (; cells != 0; cells &= cells - 1) {
        struct board_position to = board_after(from, first_cell(cells));
        int64_t numbers[] = {(int64_t)to.crosses, (int64_t)to.noughts};
        if (!move_list_add(job, moves, (struct position){numbers, 2}, first_cell(cells))) {
            return false;
        }
    }
    return true;
}

static bool list_moves(void *rules, struct job *job, struct position from, struct move_list *moves)
{
    const struct board_game *game = rules;
    return add_moves(job, marks_of(from), playable_cells(&game->board, marks_of(from)), moves);
}

static bool judge(void *rules, struct job *job, struct position position, struct verdict *verdict)
{
    const struct board_game *game = rules;
    return job_ok(job) && board_search_judge(game->search, marks_of(position), verdict);
}

static bool best_move(void *rules, struct job *job, struct position from, struct move_list *moves)
{
    const struct board_game *game = rules;
    int cell = 0;
    return playable_cells(&game->board, marks_of(from)) == 0 ||
           (board_search_best(game->search, marks_of(from), &cell) &&
            add_moves(job, marks_of(from), cell_bit(cell), moves));
}

static bool read_move(void *rules, struct job *job, struct position from, const char *typed,
                      struct move_list *moves)
{
    const struct board_game *game = rules;
    int cell = 0;
    return !board_cell_read(&game->board, typed, strlen(typed), &cell) ||
           add_moves(job, marks_of(from), playable_cells(&game->board, marks_of(from)) & cell_bit(cell),
                     moves);
}

static void spell(void *rules, struct position position, struct text *text)
{
    const struct board_game *game = rules;
    board_position_spell(text, &game->board, marks_of(position), "/");
}

static void spell_move(void *rules, struct position from, struct move move, struct text *text)
{
    const struct board_game *game = rules;
    (void)from;
    board_cell_spell(text, &game->board, (int)move.label);
}

static void draw(void *rules, struct position position, struct text *text)
{
    const struct board_game *game = rules;
    board_draw(text, &game->board, marks_of(position));
}

static void annotate(void *rules, struct report *report, struct position position)
{
    const struct board_game *game = rules;
    struct text cells = text_new(report_job(report));
    board_position_spell(&cells, &game->board, marks_of(position), "");
    data_string(report, "cells", text_string(&cells));
    data_number(report, "columns", game->board.columns);
}

bool board_game_begin(struct job *job, struct board_game *game, struct board_position start)
{
    game->start[0] = (int64_t)start.crosses;
    game->start[1] = (int64_t)start.noughts;
    game->search = board_search_new(job, &game->board);
    game->game = (struct game){
        .rules = game,
        .players = &PLAYERS[!board_crosses_to_move(start)],
        .moves = list_moves,
        .judge = judge,
        .spell = spell,
        .spell_move = spell_move,
        .draw = draw,
        .read_move = read_move,
        .best_move = best_move,
        .annotate = annotate,
    };
    return game->search != NULL;
}
