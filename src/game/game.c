#include "game/game.h"

#include <string.h>

const struct phrase *game_player(const struct game *game, int player)
{
    static const struct phrase by_turn[2] = {{"the first player", "первый игрок"},
                                             {"the second player", "второй игрок"}};
    return &(game->players ? game->players : by_turn)[player];
}

bool move_list_add(struct job *job, struct move_list *list, struct position to, int64_t label)
{
    if (!array_reserve(job, &list->numbers, to.count + 1) ||
        !array_push(job, &list->moves, (struct listed_move){list->numbers.count, to.count, label})) {
        return false;
    }
    for (size_t i = 0; i < to.count; i++) {
        list->numbers.items[list->numbers.count++] = to.numbers[i];
    }
    return true;
}

struct move move_at(const struct move_list *list, size_t index)
{
    struct listed_move listed = list->moves.items[index];
    return (struct move){{list->numbers.items + listed.begin, listed.count}, listed.label};
}

void move_list_clear(struct move_list *list)
{
    list->numbers.count = list->moves.count = 0;
}

void move_list_free(struct job *job, struct move_list *list)
{
    job_free(job, list->numbers.items);
    job_free(job, list->moves.items);
    *list = (struct move_list){0};
}

bool position_equal(struct position left, struct position right)
{
    return left.count == right.count &&
           (left.count == 0 || memcmp(left.numbers, right.numbers, left.count * sizeof *left.numbers) == 0);
}

bool position_copy(struct job *job, struct position position, struct position *copy)
{
    const void *numbers = job_copy(job, position.numbers, position.count * sizeof *position.numbers);
    *copy = (struct position){numbers, position.count};
    return numbers != NULL;
}

struct verdict verdict_before(struct verdict after)
{
    static const enum outcome opposite[] = {
        [OUTCOME_DRAW] = OUTCOME_DRAW, [OUTCOME_WIN] = OUTCOME_LOSS, [OUTCOME_LOSS] = OUTCOME_WIN};
    return (struct verdict){opposite[after.outcome], after.plies < 0 ? PLIES_UNKNOWN : after.plies + 1};
}

static int worth(enum outcome outcome)
{
    return (outcome == OUTCOME_WIN) - (outcome == OUTCOME_LOSS);
}

bool verdict_better(struct verdict left, struct verdict right)
{
    if (left.outcome != right.outcome) {
        return worth(left.outcome) > worth(right.outcome);
    }
    /* Unsigned, an unknown length is longer than any known one. */
    return (left.outcome == OUTCOME_WIN && (uint64_t)left.plies < (uint64_t)right.plies) ||
           (left.outcome == OUTCOME_LOSS && (uint64_t)left.plies > (uint64_t)right.plies);
}

int64_t verdict_winner_moves(struct verdict verdict)
{
    return verdict.outcome == OUTCOME_WIN ? verdict.plies / 2 + 1 : (verdict.plies + 1) / 2;
}

const char *outcome_winner(enum outcome outcome)
{
    return outcome == OUTCOME_WIN ? "first" : outcome == OUTCOME_LOSS ? "second" : "draw";
}

enum tone outcome_tone(enum outcome outcome)
{
    return outcome == OUTCOME_WIN ? TONE_WIN : outcome == OUTCOME_LOSS ? TONE_LOSS : TONE_DRAW;
}

const struct phrase *outcome_phrase(enum outcome outcome)
{
    static const struct phrase names[] = {[OUTCOME_DRAW] = {"draw", "ничья"},
                                          [OUTCOME_WIN] = {"win", "выигрыш"},
                                          [OUTCOME_LOSS] = {"loss", "проигрыш"}};
    return &names[outcome];
}

bool game_judge_move(struct job *job, const struct game *game, struct move move, struct verdict *verdict)
{
    struct verdict after = {0};
    bool judged = job_poll(job) && game->judge(game->rules, job, move.to, &after);
    *verdict = verdict_before(after);
    return judged;
}

bool game_best_move(struct job *job, const struct game *game, struct position from, struct move_list *best)
{
    if (game->best_move) {
        return game->best_move(game->rules, job, from, best);
    }
    struct move_list moves = {0};
    bool judged = game->moves(game->rules, job, from, &moves);
    size_t chosen = 0;
    struct verdict chosen_verdict = {0};
    for (size_t i = 0; judged && i < move_count(&moves); i++) {
        struct verdict verdict = {0};
        judged = game_judge_move(job, game, move_at(&moves, i), &verdict);
        if (i == 0 || verdict_better(verdict, chosen_verdict)) {
            chosen = i;
            chosen_verdict = verdict;
        }
    }
    if (judged && move_count(&moves) > 0) {
        judged = move_list_add(job, best, move_at(&moves, chosen).to, move_at(&moves, chosen).label);
    }
    move_list_free(job, &moves);
    return judged;
}

const char *game_spelling(const struct game *game, struct position position, struct text *text)
{
    text_cut(text, 0);
    game->spell(game->rules, position, text);
    return text_string(text);
}

const char *game_move_spelling(const struct game *game, struct position from, struct move move,
                               struct text *text)
{
    text_cut(text, 0);
    game->spell_move(game->rules, from, move, text);
    return text_string(text);
}
