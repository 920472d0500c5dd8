#include "commands/playing.h"

#include "game/play.h"
#include "game/tree.h"

const struct parameter PLAY_PARAMETERS[] = {
    {"play", NULL, 0, {"play against a perfect opponent", "сыграть с безошибочным соперником"}},
    {"side", "first|second", 0, {"whether you move first or second", "ходите вы первым или вторым"}, "play"},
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

bool call_play(struct call *call, const struct game *game, struct position start)
{
    struct play_request request = {
        .start = start, .person = call_choice(call, "side"), .hint = call_has(call, "hint")};
    request.moves = call_all(call, "move", &request.move_count);
    return request.moves && play_report(call->report, game, &request);
}

bool call_tree(struct call *call, const struct game *game, struct position start)
{
    struct tree_request request = {.start = start, .full = call_has(call, "full")};
    return call_number(call, "depth", 1, TREE_MOST_NODES, &request.depth) &&
           tree_report(call->report, "tree", game, &request);
}
