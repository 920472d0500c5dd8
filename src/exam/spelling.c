/* A word that goes on from another is never reached, since the game ends at the shorter. */
#include "exam/spelling.h"

#include "core/unicode.h"

#include <string.h>

static bool add_word(struct job *job, struct spelling_game *game, const struct interner *whole,
                     const char *word, size_t size)
{
    struct text from = text_new(job);
    struct text to = text_new(job);
    uint32_t number = 0;
    for (size_t end = 1; end <= size && !interner_find(whole, text_string(&from), from.size, &number);
         end++) {
        if (end < size && unicode_floor(word, end) != end) {
            continue;
        }
        text_add_bytes(&to, word + to.size, end - to.size);
        if (!graph_game_move(job, &game->graph, from.size ? text_string(&from) : "—", text_string(&to))) {
            return false;
        }
        text_add_bytes(&from, word + from.size, end - from.size);
    }
    return job_ok(job);
}

struct spelling_game *spelling_solve(struct job *job, const char *words, bool misere)
{
    struct spelling_game *game = job_alloc(job, 1, sizeof *game);
    struct interner whole = {0};
    uint32_t number = 0;
    for (const char *word = words; *word && job_ok(job); word += strspn(word, ",")) {
        size_t size = strcspn(word, ",");
        if (size) {
            interner_add(job, &whole, word, size, &number);
        }
        word += size;
    }
    for (uint32_t i = 0; i < whole.count && job_ok(job); i++) {
        size_t size = 0;
        const char *word = interner_key(&whole, i, &size);
        add_word(job, game, &whole, word, size);
    }
    if (!job_ok(job) || !graph_game_solve(job, &game->graph, misere)) {
        return NULL;
    }
    const struct graph *graph = &game->graph.graph;
    game->verdict = induction_verdict(&game->graph.induction, 0);
    for (uint32_t move = graph->first[0]; move < graph->first[1]; move++) {
        if (game->graph.induction.outcome[graph->target[move]] == OUTCOME_LOSS &&
            !array_push(job, &game->winning_letters, graph_game_name(&game->graph, graph->target[move]))) {
            return NULL;
        }
    }
    return game;
}
