/* Makes moves of pieces: one for each amount, or one of two steps. */
#include "exam/reader/moves/pieces.h"

#include <string.h>

bool refuse_piece(struct problem *problem, const struct piece *piece)
{
    return refuse(problem, piece->span, SAY("I do not understand this move.", "Не понимаю этот ход."));
}

static bool push_move(struct problem *problem, const struct stone_move *move)
{
    return problem->moves.count < MOVES_MOST
               ? array_push(problem->job, &problem->moves, *move)
               : refuse(problem, move->span,
                        SAY("There are more than {0} moves.", "Ходов больше {0}.", NUMBER(MOVES_MOST)));
}

/* "Изменить на 3 в сторону числа 42" adds below it and takes above it. */
static bool add_both_ways(struct problem *problem, const struct piece *piece, struct stone_move move)
{
    if (!token_means(piece->limit, "toward") || move.guards.count) {
        return refuse_piece(problem, piece);
    }
    struct stone_move up = move;
    up.action = ADD;
    return move_add_test(problem, &up, snippet_format(problem->job, "@ < %s", piece->limit->value)) &&
           move_add_test(problem, &move, snippet_format(problem->job, "@ > %s", piece->limit->value)) &&
           push_move(problem, &up) && push_move(problem, &move);
}

static bool is_the_other(enum subject heap, enum subject target)
{
    return target == SUBJECT_OTHER || (heap == SUBJECT_FIRST && target == SUBJECT_SECOND) ||
           (heap == SUBJECT_SECOND && target == SUBJECT_FIRST) ||
           (heap == SUBJECT_BIGGER && target == SUBJECT_SMALLER) ||
           (heap == SUBJECT_SMALLER && target == SUBJECT_BIGGER);
}

static bool add_move(struct problem *problem, const struct piece *piece, const char *amount)
{
    bool to_all = token_means(piece->heap, "heaps") && !token_means(piece->operand, "sum|product|difference");
    struct stone_move move = {.heap = to_all              ? SUBJECT_EACH
                                      : piece->meant_heap ? piece->meant_heap
                                                          : subject_of(piece->heap),
                              .allowance = piece->allowance,
                              .player = piece->player,
                              .span = piece->span};
    bool has_limit = token_means(piece->limit, "proper")
                         ? !piece_is_free(piece)
                         : piece->limit && !token_means(piece->verb, "verb=change");
    bool is_vague = (piece->is_apiece && problem->heaps > 1 && !move.heap) ||
                    (token_means(piece->heap, "heaps") && !to_all && piece->heap < piece->operand) ||
                    (piece->heap_is_goal && token_means(piece->verb, "verb=shift"));
    if (has_limit || is_vague || (piece->target && !is_the_other(move.heap, subject_of(piece->target))) ||
        !piece_mean(problem, piece, amount, &move) || !move_add_guard(problem, &move, piece->guard) ||
        (piece_is_free(piece) && !piece_bound_amount(problem, piece, &move))) {
        return refuse_piece(problem, piece);
    }
    problem->ties_said |= guard_is_tie(&piece->guard);
    return token_means(piece->verb, "verb=change") ? add_both_ways(problem, piece, move)
                                                   : push_move(problem, &move);
}

static bool apply_piece(struct problem *problem, const struct piece *piece)
{
    bool is_new = false;
    bool done = mention_apply(problem, piece, &is_new);
    if (!done || !is_new) {
        return done;
    }
    if (piece_is_free(piece) || !piece->operand || token_means(piece->operand, "tuple")) {
        return add_move(problem, piece,
                        piece_is_free(piece) ? piece_free_amount(problem, piece) : piece_amount(piece));
    }
    string_array amounts = snippet_split(problem->job, piece->operand->value, ";");
    for (size_t i = 0; i < amounts.count; i++) {
        if (!add_move(problem, piece, amounts.items[i])) {
            return false;
        }
    }
    return true;
}

/* "Из точки (x, y)" and "заменить число x" give the heaps their names. */
static bool names_coordinates(struct problem *problem, const struct piece *piece)
{
    bool is_replaced = token_means(piece->operand, "variable") && token_means(piece->verb, "verb=replace");
    const char *named =
        problem->coordinates[1]
            ? snippet_format(problem->job, "%s;%s", problem->coordinates[0], problem->coordinates[1])
            : "";
    if (token_means(piece->operand, "tuple") && strcmp(piece->operand->value, named) == 0) {
        return true;
    }
    if (problem->coordinates[0] || !(is_replaced || token_means(piece->operand, "tuple")) ||
        strpbrk(piece->operand->value, " 0123456789")) {
        return false;
    }
    string_array names = snippet_split(problem->job, piece->operand->value, ";");
    for (size_t i = 0; i < names.count; i++) {
        problem->coordinates[i] = names.items[i];
    }
    return names.count == (is_replaced ? 1U : 2U);
}

/* "Добавить 1 камень в одну кучу и 2 в другую" is one move, and so is "утроить и затем убрать 1". */
static bool join_moves(struct problem *problem, const struct piece *piece, size_t before)
{
    static const char SIGNS[] = {[ADD] = '+', [TAKE] = '-', [MULTIPLY] = '*'};
    if (problem->moves.count != before + 2) {
        return refuse_token(problem, piece->joined);
    }
    struct stone_move *first = &problem->moves.items[before];
    const struct stone_move *second = first + 1;
    bool on_two = first->heap == SUBJECT_ANY ? second->heap == SUBJECT_OTHER
                                             : first->heap == SUBJECT_FIRST && second->heap == SUBJECT_SECOND;
    /* Without "затем" or another move to choose, "удвоить и добавить 1" may be a list of two. */
    bool on_one =
        (!second->heap || (second->heap == first->heap &&
                           (first->heap != SUBJECT_ANY || !piece[1].heap || piece[1].heap == piece->heap))) &&
        (token_means(piece->joined, "next") || (piece->among_others && first->action == MULTIPLY));
    if (first->action > MULTIPLY || second->action > MULTIPLY || first->least || second->least ||
        second->guards.count || !(on_two || on_one)) {
        return refuse_token(problem, piece->joined);
    }
    const char *then =
        snippet_format(problem->job, "%s %c %s", on_two ? "~" : "@", SIGNS[second->action], second->operand);
    first->operand = snippet_format(problem->job, "@ %c %s", SIGNS[first->action], first->operand);
    first->operand = on_two ? first->operand : snippet_put(problem->job, then, "@", first->operand);
    first->other = on_two ? then : NULL;
    first->action = ASSIGN;
    first->span.end = second->span.end;
    problem->moves.count--;
    return true;
}

/* The move just read is only a first step, after which any of the earlier moves is made. */
static bool prefix_moves(struct problem *problem, const struct piece *piece, size_t before)
{
    if (problem->moves.count != before + 1) {
        return refuse_piece(problem, piece);
    }
    struct stone_move step = problem->moves.items[--problem->moves.count];
    if (problem->heaps != 1 || step.action > TAKE || step.least || step.guards.count != 1 ||
        step.guards.items[0].on_result) {
        return refuse_piece(problem, piece);
    }
    for (size_t i = 0; i < before; i++) {
        struct stone_move move = problem->moves.items[i];
        move.prelude = snippet_format(problem->job, "@ %c %s", step.action == ADD ? '+' : '-', step.operand);
        move.prelude_guard = step.guards.items[0];
        move.span = step.span;
        if (!push_move(problem, &move)) {
            return false;
        }
    }
    return true;
}

bool pieces_apply(struct problem *problem, struct piece *pieces, size_t count)
{
    bool done = pieces_share_heap(problem, pieces, count);
    size_t before = problem->moves.count;
    for (size_t i = 0; done && i < count; i++) {
        struct piece *piece = &pieces[i];
        const struct piece *joined = i && piece[-1].joined ? piece - 1 : NULL;
        before = joined ? before : problem->moves.count;
        /* A gloss has nothing to lend to the next move. */
        size_t back = 1 + (i > 1 && piece[-1].restates);
        done = piece_complete(problem, piece, i ? piece - back : NULL, i + 1 < count ? piece + 1 : NULL);
        if (done && !names_coordinates(problem, piece)) {
            done = apply_piece(problem, piece) && (!joined || join_moves(problem, joined, before)) &&
                   (!piece->then_moves || prefix_moves(problem, piece, before)) &&
                   (!piece->round || rounding_apply(problem, piece->round));
        }
    }
    return done;
}
