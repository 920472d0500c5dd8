/* A piece that names a move which was read before does not add it again, but forbids or limits it. */
#include "exam/reader/moves/pieces.h"

#include <string.h>

bool guard_is_tie(const struct guard *guard)
{
    const struct condition *condition = &guard->condition;
    return condition->count == 1 && !condition->negated &&
           condition->parts[0].subject == SUBJECT_DIFFERENCE &&
           strcmp(condition->parts[0].test, "@ == 0") == 0;
}

static bool is_mentioned(struct problem *problem, const struct piece *piece, const struct stone_move *move)
{
    if (token_means(piece->verb, "verb=last")) {
        const struct stone_move *last = &problem->moves.items[problem->moves.count - 1];
        return !piece->operand && !piece->range && move->span.begin == last->span.begin;
    }
    struct stone_move meant = {.action = PASS};
    bool has_amount = piece->operand || piece->has_stone ||
                      token_means(piece->verb, "scaling|verb=skip|verb=swap|verb=square");
    if (has_amount) {
        return !piece->range && piece_mean(problem, piece, piece_amount(piece), &meant) &&
               meant.action == move->action && strcmp(meant.operand, move->operand) == 0 &&
               (meant.action != SCALE || meant.numerator == move->numerator);
    }
    static const char *const VERBS[] = {
        [ADD] = "verb=add",      [TAKE] = "verb=take",      [MULTIPLY] = "verb=multiply",
        [SCALE] = "verb=divide", [ASSIGN] = "verb=replace", [SHIFT] = "verb=shift",
        [PASS] = "verb=skip"};
    bool swaps = move->other && strcmp(move->operand, "~") == 0;
    return !piece->range && token_means(piece->verb, swaps ? "verb=change" : VERBS[move->action]);
}

static bool has_guard(const struct stone_move *move, const struct guard *guard)
{
    for (size_t i = 0; i < move->guards.count; i++) {
        const struct condition *known = &move->guards.items[i].condition;
        if (known->count == 1 && guard->condition.count == 1 && known->negated == guard->condition.negated &&
            known->parts[0].subject == guard->condition.parts[0].subject &&
            move->guards.items[i].on_result == guard->on_result &&
            strcmp(known->parts[0].test, guard->condition.parts[0].test) == 0) {
            return true;
        }
    }
    return false;
}

/* How many moves in a row "больше двух раз подряд" leaves, or 0. */
static int64_t run_limit(struct problem *problem, const struct token *running)
{
    struct bounds bounds = {0};
    int64_t least = 0;
    return !snippet_bounds(problem->job, running->value, "@", &bounds) && !bounds.most &&
                   snippet_number(bounds.least, &least) && least > 1
               ? least - 1
               : 0;
}

/* "Удваивать можно, только если…", "если…, удваивать нельзя", "утроить можно один раз за игру". */
static bool restrict_move(struct problem *problem, const struct piece *piece, struct stone_move *move)
{
    struct guard guard = piece->guard;
    bool by_size = move->heap == SUBJECT_BIGGER || move->heap == SUBJECT_SMALLER;
    if (guard_is_tie(&guard) && by_size) {
        problem->ties_said = true;
        problem->ties_count |= !piece->ban;
        return !piece->ban || !problem->ties_count || refuse_piece(problem, piece);
    }
    if (piece->ban && piece->player && !move->player && !guard.condition.count && !piece->running &&
        !piece->allowance && !piece->heap) {
        move->player = 3 - piece->player;
        return true;
    }
    if (piece->running) {
        move->allowance = NOT_RUNNING;
        note(problem, SAY("I take “running” to mean that the other player has just made the same move.",
                          "Под ходом «подряд» понимаю тот же ход, который только что сделал соперник."));
        return (piece->ban && !guard.condition.count && !piece->player && !subject_of(piece->heap) &&
                run_limit(problem, piece->running) == 1) ||
               refuse_piece(problem, piece);
    }
    /* "Удваивать можно только первую кучу". */
    if (piece->only && !piece->ban && piece->heap && !guard.condition.count && !piece->allowance &&
        !piece->player && subject_of(piece->heap) && (!move->heap || move->heap == SUBJECT_ANY)) {
        move->heap = subject_of(piece->heap);
        return true;
    }
    bool restricts = piece->ban ? guard.condition.count && !piece->allowance && !piece->only
                                : guard.condition.count || piece->allowance;
    if (!restricts || piece->player || piece->limit || token_means(piece->heap, "heaps") ||
        (piece->heap && subject_of(piece->heap) != move->heap) ||
        (piece->meant_heap && guard.condition.count && piece->meant_heap != move->heap)) {
        return refuse_piece(problem, piece);
    }
    guard.condition.negated ^= piece->ban != NULL;
    move->allowance = piece->allowance ? piece->allowance : move->allowance;
    return has_guard(move, &guard) || move_add_guard(problem, move, guard);
}

/* Whether a move of one named heap is never made on the other that is named. */
static bool are_apart(enum subject left, enum subject right)
{
    bool by_order = left && right && left <= SUBJECT_THIRD && right <= SUBJECT_THIRD;
    bool by_size = (left == SUBJECT_BIGGER || left == SUBJECT_SMALLER) &&
                   (right == SUBJECT_BIGGER || right == SUBJECT_SMALLER);
    return (by_order || by_size) && left != right;
}

/* Whether a ban on a named heap is surely not of this move, since it is of another heap or of another kind.
 */
static bool spares(const struct piece *piece, const struct stone_move *move)
{
    if (move->action == ASSIGN && move->other && strcmp(move->operand, "~") == 0 &&
        strcmp(move->other, "@") == 0) {
        return subject_of(piece->heap) && !token_means(piece->verb, "verb=change|verb=swap");
    }
    bool is_other_kind = (move->action == ADD && token_means(piece->verb, "scaling|verb=multiply") &&
                          !strchr(move->operand, '@') && !move->least) ||
                         (move->action == MULTIPLY && token_means(piece->verb, "verb=add"));
    return subject_of(piece->heap) && !move->other && move->action != SHIFT &&
           (are_apart(move->heap, subject_of(piece->heap)) || is_other_kind);
}

/* "Изменять большую кучу нельзя" is true already if no move touches it; so is a ban on going back. */
static bool is_untouched(const struct problem *problem, const struct piece *piece)
{
    bool untouched = piece->ban && problem->moves.count;
    for (size_t i = 0; i < problem->moves.count; i++) {
        untouched &= spares(piece, &problem->moves.items[i]);
    }
    /* "Перекладывать камни нельзя". */
    bool none_shifts = piece->ban && token_means(piece->verb, "verb=shift|verb=swap");
    for (size_t i = 0; i < problem->moves.count; i++) {
        none_shifts &= problem->moves.items[i].action != SHIFT && !problem->moves.items[i].other;
    }
    untouched |= none_shifts;
    int direction = problem->moves.count && piece->ban ? moves_direction(problem) : 0;
    return untouched || (direction && token_means(piece->verb, direction > 0 ? "verb=take|verb=shrink"
                                                                             : "verb=add|verb=grow"));
}

/* "Нельзя менять одну кучу больше двух раз подряд". */
static bool limit_run(struct problem *problem, const struct piece *piece)
{
    problem->longest_run = run_limit(problem, piece->running);
    return (piece->ban && !piece->operand && !piece->player && problem->longest_run && problem->heaps > 1) ||
           refuse_piece(problem, piece);
}

/* A verb that needs an amount and has none: "удаление", "добавлять". */
static bool is_vague(const struct piece *piece)
{
    return !piece_amount(piece) && !piece_is_free(piece) && token_means(piece->verb, "verb") &&
           !token_means(piece->verb, "verb=skip|verb=swap|verb=square|verb=level");
}

/* "Если…, игрок должен…" forbids the moves that came before, wherever its condition holds. */
static bool exclude_others(struct problem *problem, const struct piece *piece)
{
    struct guard unless = piece->guard;
    unless.condition.negated = !unless.condition.negated;
    for (size_t i = 0; i < problem->moves.count; i++) {
        if (piece->player || unless.on_result) {
            return refuse_piece(problem, piece);
        }
        struct stone_move *move = &problem->moves.items[i];
        if (!(is_vague(piece) && is_mentioned(problem, piece, move)) && !has_guard(move, &unless) &&
            !move_add_guard(problem, move, unless)) {
            return false;
        }
    }
    return true;
}

static bool mentions_any(struct problem *problem, const struct piece *piece)
{
    bool found = false;
    for (size_t i = 0; i < problem->moves.count; i++) {
        found |= is_mentioned(problem, piece, &problem->moves.items[i]);
    }
    return found;
}

static bool restrict_mentioned(struct problem *problem, const struct piece *piece, bool *restricted)
{
    *restricted = is_untouched(problem, piece);
    bool may_restrict = !*restricted && (piece->ban || piece->only || piece->allowance || is_vague(piece));
    for (size_t i = 0; may_restrict && i < problem->moves.count; i++) {
        if (is_mentioned(problem, piece, &problem->moves.items[i])) {
            *restricted = true;
            if (!restrict_move(problem, piece, &problem->moves.items[i])) {
                return false;
            }
        }
    }
    return true;
}

bool mention_apply(struct problem *problem, const struct piece *piece, bool *is_new)
{
    *is_new = false;
    if (piece->restates) {
        return (problem->moves.count && !piece->guard.condition.count && !piece->ban && !piece->only &&
                !piece->allowance && !piece->player && !piece->running &&
                is_mentioned(problem, piece, &problem->moves.items[problem->moves.count - 1])) ||
               refuse_piece(problem, piece);
    }
    struct passage passage = {.kind = PASSAGE_MOVE, .span = piece->span};
    if (piece->running && token_means(piece->verb, "verb=change") &&
        token_means(piece->heap, "heap=one|heap=same")) {
        add_passage(problem, passage);
        return limit_run(problem, piece);
    }
    if (piece->excludes && !piece->ban && !exclude_others(problem, piece)) {
        return false;
    }
    /* "Если…, можно только добавлять" has done all that it says. */
    if (piece->excludes && !piece->ban && is_vague(piece)) {
        add_passage(problem, passage);
        return (token_means(piece->verb, "verb=add|verb=take|verb=multiply|verb=divide") &&
                !subject_of(piece->heap) && !guard_is_tie(&piece->guard) && mentions_any(problem, piece)) ||
               refuse_piece(problem, piece);
    }
    /* "Если кучи равны, уменьшать можно любую". */
    if (is_vague(piece) && !piece->ban && guard_is_tie(&piece->guard) &&
        subject_of(piece->heap) == SUBJECT_ANY) {
        problem->ties_said = problem->ties_count = true;
        return true;
    }
    bool restricted = false;
    if (!restrict_mentioned(problem, piece, &restricted)) {
        return false;
    }
    *is_new = !restricted && !piece->ban && !piece->running && !is_vague(piece);
    if (!*is_new) {
        add_passage(problem, passage);
    }
    return *is_new || restricted || refuse_piece(problem, piece);
}
