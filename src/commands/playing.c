#include "commands/playing.h"

#include "game/play.h"
#include "game/players.h"
#include "game/tree.h"

const struct parameter PLAY_PARAMETERS[] = {
    {"play", NULL, 0, {"play against a perfect opponent", "сыграть с безошибочным соперником"}},
    {"side",
     "PLAYER",
     0,
     {"whom you play: first, second, or a player's name", "за кого вы играете: first, second или имя игрока"},
     "play"},
    {"move",
     "MOVE",
     REPEATED,
     {"a move that you have already made, one for each", "уже сделанный вами ход, по одному на каждый"},
     "play"},
    {"hint", NULL, 0, {"show what each move is worth", "показать, к чему ведёт каждый ход"}, "play"},
    {0},
};

const struct parameter TREE_PARAMETERS[] = {
    {"full",
     NULL,
     0,
     {"with --tree: every move of both players", "вместе с --tree: все ходы обоих игроков"},
     "tree"},
    {"depth",
     "N",
     0,
     {"with --tree: only the first N moves", "вместе с --tree: только первые N ходов"},
     "tree"},
    {0},
};

bool call_side(const struct call *call, const struct game *game, int *side)
{
    struct source typed = call_source(call, "side");
    struct players players = {0};
    for (int i = 0; i < 2; i++) {
        players.names[i] = *game_player(game, i);
        players.given[i] = game->given_names ? game->given_names[i] : players.names[i].english;
    }
    enum outcome winner = OUTCOME_WIN;
    size_t size = call_has(call, "side") ? players_read_winner(&players, typed.bytes, &winner) : 0;
    *side = winner == OUTCOME_LOSS;
    if (size == typed.size && winner != OUTCOME_DRAW && (size > 0 || !call_has(call, "side"))) {
        return true;
    }
    return job_fail(
        call->job, JOCUS_BAD_INPUT,
        game->players ? SAY("--side is first, second, {1} or {2}, not “{0}”.",
                            "--side принимает значения first, second, {1} или {2}, а не «{0}».",
                            STRING(typed.bytes), STRING(players.given[0]), STRING(players.given[1]))
                      : SAY("--side is first or second, not “{0}”.",
                            "--side принимает значения first или second, а не «{0}».", STRING(typed.bytes)));
}

bool call_play(struct call *call, const struct game *game, struct position start)
{
    struct play_request request = {.start = start, .hint = call_has(call, "hint")};
    request.moves = call_all(call, "move", &request.move_count);
    return request.moves && call_side(call, game, &request.person) &&
           play_report(call->report, game, &request);
}

bool call_tree(struct call *call, const struct game *game, struct position start)
{
    struct tree_request request = {.start = start, .full = call_has(call, "full")};
    return call_number(call, "depth", 1, TREE_MOST_NODES, &request.depth) &&
           tree_report(call->report, "tree", game, &request);
}
