#include "game/graph_game.h"

#include <string.h>

bool graph_game_state(struct job *job, struct graph_game *game, const char *name, uint32_t *state)
{
    return interner_add(job, &game->names, name, strlen(name) + 1, state);
}

bool graph_game_move(struct job *job, struct graph_game *game, const char *from, const char *to)
{
    struct edge edge = {0};
    return graph_game_state(job, game, from, &edge.from) && graph_game_state(job, game, to, &edge.to) &&
           array_push(job, &game->edges, edge);
}

static bool drop_repeated_moves(struct job *job, struct graph *graph)
{
    uint32_t *reached_from = job_alloc(job, graph->states, sizeof *reached_from); /* the state, plus one */
    if (!reached_from) {
        return false;
    }
    uint32_t kept = 0;
    uint32_t move = 0;
    for (uint32_t state = 0; state < graph->states; state++) {
        for (; move < graph->first[state + 1]; move++) {
            uint32_t target = graph->target[move];
            if (reached_from[target] != state + 1) {
                reached_from[target] = state + 1;
                graph->target[kept++] = target;
            }
        }
        graph->first[state + 1] = kept;
    }
    job_free(job, reached_from);
    return true;
}

bool graph_game_solve(struct job *job, struct graph_game *game, bool misere)
{
    uint8_t *endings = job_alloc(job, game->names.count, sizeof *endings);
    if (!endings || !graph_build(job, &game->graph, game->names.count, &game->edges, false)) {
        return false;
    }
    job_free(job, game->edges.items);
    game->edges = (edge_array){0};
    memset(endings, misere ? OUTCOME_WIN : OUTCOME_LOSS, game->names.count);
    return drop_repeated_moves(job, &game->graph) &&
           induction_run(job, &game->graph, endings, &game->induction);
}

const char *graph_game_name(const struct graph_game *game, uint32_t state)
{
    return interner_key(&game->names, state, NULL);
}

static bool list_moves(void *rules, struct job *job, struct position from, struct move_list *moves)
{
    const struct graph *graph = &((const struct graph_game *)rules)->graph;
    for (uint32_t move = graph->first[from.numbers[0]]; move < graph->first[from.numbers[0] + 1]; move++) {
        int64_t target = graph->target[move];
        if (!move_list_add(job, moves, (struct position){&target, 1}, 0)) {
            return false;
        }
    }
    return true;
}

static bool judge(void *rules, struct job *job, struct position position, struct verdict *verdict)
{
    (void)job;
    *verdict =
        induction_verdict(&((const struct graph_game *)rules)->induction, (uint32_t)position.numbers[0]);
    return true;
}

static void spell(void *rules, struct position position, struct text *text)
{
    text_add(text, graph_game_name(rules, (uint32_t)position.numbers[0]));
}

static void spell_move(void *rules, struct position from, struct move move, struct text *text)
{
    (void)from;
    spell(rules, move.to, text);
}

struct game graph_game_interface(struct graph_game *game)
{
    return (struct game){
        .rules = game, .moves = list_moves, .judge = judge, .spell = spell, .spell_move = spell_move};
}
