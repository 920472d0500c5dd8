/* A whole sentence of moves: what is set aside before it is cut into pieces, and whether it offers them. */
#include "exam/reader/moves/move_reader.h"

#include <string.h>

#define OFFERING_WORDS "can|cannot|must|need|just|or|bullet|colon|otherwise|round|same_case"

/* "…, при этом после каждого хода в куче должно быть нечётное число" is said of all the moves. */
static struct token *common_tail(struct clause clause)
{
    struct token *tail = clause.end;
    while (tail > clause.begin && !token_means(tail - 1, "verb|scaling|" OPERANDS)) {
        tail--;
    }
    struct clause rest = {clause_find((struct clause){tail, clause.end}, "comma|semicolon"), clause.end};
    bool restricts = rest.begin && clause_has(rest, "must|cannot") && clause_has(rest, "test|repeat") &&
                     !clause_has(rest, "if|when|open");
    return restricts ? rest.begin : clause.end;
}

/* "Если в куче n камней и n кратно k…" gives the heap a name, which is then no amount. */
static void name_heap(struct problem *problem, struct clause clause)
{
    struct token *name = clause_find(clause, "heap_name");
    if (name && problem->heaps == 1) {
        problem->coordinates[0] = name->value;
        consume(problem, name);
        return;
    }
    name = clause_find(clause, "variable");
    if (!name || problem->heaps != 1 || !clause_has((struct clause){clause.begin, name}, "if") ||
        !token_means(name - 1, "heap") ||
        (clause_has((struct clause){clause.begin, name}, "verb") &&
         !token_means(clause_at(clause, name + 1 - clause.begin), "test"))) {
        return;
    }
    problem->coordinates[0] = name->value;
    struct token *next = clause_stray((struct clause){name + 1, clause.end}, "");
    if (!token_means(next, "and|test|variable")) {
        consume(problem, clause_find(clause, "if"));
        consume(problem, name);
        return;
    }
    for (struct token *token = name; token < clause.end && !token_means(token, "test"); token++) {
        if (token_means(token, "and") || strcmp(token->value, problem->coordinates[0]) == 0) {
            consume(problem, token);
        }
    }
}

static bool has_moves_of(const struct problem *problem, int player)
{
    bool found = false;
    for (size_t i = 0; i < problem->moves.count; i++) {
        found |= problem->moves.items[i].player == player;
    }
    return found;
}

/* Whether the sentence offers its moves. "Затем он удваивает кучу" is rather a second step, or an event. */
static bool offers_moves(const struct move_reader *reader)
{
    const struct problem *problem = reader->problem;
    struct clause clause = reader->clause;
    size_t count = problem->moves.count;
    bool after_own = count && problem->moves.items[count - 1].player;
    /* After Petya's own moves, "Ваня может ещё…" may or may not give Vanya those too. */
    if (after_own && (!clause_has(clause, "name|player|everyone") ||
                      (clause_has(clause, "name") && clause_has(clause, "anew|besides|filler=also") &&
                       !has_moves_of(problem, reader->player)))) {
        return false;
    }
    /* Beside the moves of both, those of one player may be added to them or stand in their place. */
    bool has_common = has_moves_of(problem, 0) || !reader->pieces.items[0].player;
    if (has_common && reader->player &&
        !clause_has(clause, "cannot|anew|besides|filler=also|once|verb=skip")) {
        return false;
    }
    /* "При этом добавить можно не более 10" is a cap on the moves, not more of them. */
    const struct piece *first = reader->pieces.items;
    if (count && first->range && !strchr(first->range, '>') && !first->any_amount &&
        !first->guard.condition.count && !first->player && !first->heap) {
        return false;
    }
    const struct token *verb = clause_find(clause, "verb|scaling");
    /* "Если…, игрок добавляет 3" may shut out a move that needs no condition. */
    bool has_free_move = false;
    for (size_t i = 0; i < count; i++) {
        has_free_move |= !problem->moves.items[i].guards.count;
    }
    return clause_has(clause, OFFERING_WORDS) || (!has_free_move && clause_has(clause, "if|when|test")) ||
           (after_own && clause_has(clause, "name")) ||
           (!count && reader->pieces.count < 2 && !clause_has(clause, "verb=skip")) ||
           (!count && clause_has(clause, "next|name")) || !verb || has_ending(problem, verb, "ть");
}

bool moves_read(struct problem *problem, struct clause clause)
{
    struct token *unknown = clause_find(clause, "unknown");
    if (unknown) {
        /* The moves before it are still worth offering. */
        refuse_token(problem, unknown);
        for (clause.end = unknown;
             clause.end > clause.begin && !token_means(clause.end, "or|bullet|semicolon");) {
            clause.end--;
        }
    }
    struct clause tail = {common_tail(clause), clause.end};
    clause.end = tail.begin;
    struct move_reader reader = {.problem = problem, .clause = clause};
    for (struct token *token = clause.begin; token < clause.end; token++) {
        if (token_means(token, "round") && !rounding_isolate(problem, clause, token)) {
            return false;
        }
    }
    /* "Игроки по очереди берут камни из кучи" only says what kind of game it is. */
    if (!problem->moves.count && clause_count(clause, "verb") == 1 && !clause_has(clause, "item=one") &&
        !clause_stray(clause, "verb=add|verb=take|verb=change|verb=go|chip|heap=|heaps|stop|everyone")) {
        return true;
    }
    name_heap(problem, clause);
    if (!read_pieces(&reader)) {
        return false;
    }
    if (reader.pieces.count && !offers_moves(&reader)) {
        return refuse(problem, clause_span(clause),
                      SAY("I cannot tell who may make this move, or when.",
                          "Не понимаю, кто и когда может сделать этот ход."));
    }
    /* "Игрок должен убрать камень", beside other moves, is rather a price of each. */
    bool is_duty =
        clause_has(clause, "must|need") &&
        !clause_has(clause, "if|when|test|otherwise|same_case|name|cannot|round|just|or|choice|choose|next");
    if ((problem->duty.end && !clause_has(clause, "cannot|just")) ||
        (is_duty && (problem->moves.count || reader.pieces.count > 1))) {
        return refuse(
            problem, problem->duty.end ? problem->duty : clause_span(clause),
            SAY("I cannot tell whether this is one of the moves, a part of each, or no move at all.",
                "Не понимаю, что это: один из ходов, часть каждого хода или вовсе не ход."));
    }
    /* "…куча, в которую добавили 2 камня" gives a move only if nothing else does. */
    bool is_told =
        !problem->moves.count && !clause_has(clause, OFFERING_WORDS "|if|when|turns=1|move|shorthand");
    problem->duty = is_duty || is_told ? clause_span(clause) : problem->duty;
    return pieces_apply(problem, reader.pieces.items, reader.pieces.count) &&
           (tail.begin == tail.end || restriction_read(problem, tail));
}
