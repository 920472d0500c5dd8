/* A piece is a new move, unless it forbids or limits one that was read before. */
#include "exam/reader/moves/pieces.h"

#include <string.h>

static bool is_tie(const struct guard *guard)
{
    const struct condition *condition = &guard->condition;
    return condition->count == 1 && !condition->negated &&
           condition->parts[0].subject == SUBJECT_DIFFERENCE &&
           strcmp(condition->parts[0].test, "@ == 0") == 0;
}

static bool refuse_piece(struct problem *problem, const struct piece *piece)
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
                    (piece->heap_is_goal && token_means(piece->verb, "verb=shift"));
    if (has_limit || is_vague || (piece->target && !is_the_other(move.heap, subject_of(piece->target))) ||
        !piece_mean(problem, piece, amount, &move) || !move_add_guard(problem, &move, piece->guard) ||
        (piece_is_free(piece) && !piece_bound_amount(problem, piece, &move))) {
        return refuse_piece(problem, piece);
    }
    problem->ties_said |= is_tie(&piece->guard);
    return token_means(piece->verb, "verb=change") ? add_both_ways(problem, piece, move)
                                                   : push_move(problem, &move);
}

static bool is_mentioned(struct problem *problem, const struct piece *piece, const struct stone_move *move)
{
    struct stone_move meant = {.action = PASS};
    bool has_amount = piece->operand || piece->has_stone ||
                      token_means(piece->verb, "scaling|verb=skip|verb=swap|verb=square");
    if (has_amount) {
        return !piece->range &&
               piece_mean(problem, piece,
                          piece->operand     ? piece->operand->value
                          : piece->has_stone ? "1"
                                             : NULL,
                          &meant) &&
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
    if (is_tie(&guard) && by_size) {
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
        !piece->player && (!move->heap || move->heap == SUBJECT_ANY)) {
        move->heap = subject_of(piece->heap);
        return true;
    }
    bool restricts = piece->ban ? guard.condition.count && !piece->allowance && !piece->only
                                : guard.condition.count || piece->allowance;
    if (!restricts || piece->player || piece->limit ||
        (piece->heap && subject_of(piece->heap) != move->heap)) {
        return refuse_piece(problem, piece);
    }
    guard.condition.negated ^= piece->ban != NULL;
    move->allowance = piece->allowance ? piece->allowance : move->allowance;
    return has_guard(move, &guard) || move_add_guard(problem, move, guard);
}

/* "Изменять большую кучу нельзя" is true already if no move touches it; so is a ban on going back. */
static bool is_untouched(const struct problem *problem, const struct piece *piece)
{
    enum subject heap = subject_of(piece->heap);
    enum subject other = heap == SUBJECT_BIGGER ? SUBJECT_SMALLER : SUBJECT_BIGGER;
    bool untouched = piece->ban && !piece->operand && (heap == SUBJECT_BIGGER || heap == SUBJECT_SMALLER);
    for (size_t i = 0; i < problem->moves.count; i++) {
        untouched &= problem->moves.items[i].heap == other;
    }
    int direction = problem->moves.count && piece->ban ? moves_direction(problem) : 0;
    return untouched || (direction && token_means(piece->verb, direction > 0 ? "verb=take|verb=shrink"
                                                                             : "verb=add|verb=grow"));
}

static bool apply_piece(struct problem *problem, const struct piece *piece)
{
    if (piece->restates) {
        return (problem->moves.count && !piece->guard.condition.count &&
                is_mentioned(problem, piece, &problem->moves.items[problem->moves.count - 1])) ||
               refuse_piece(problem, piece);
    }
    if (piece->running && token_means(piece->verb, "verb=change") &&
        token_means(piece->heap, "heap=one|heap=same")) {
        problem->longest_run = run_limit(problem, piece->running);
        add_passage(problem, (struct passage){.kind = PASSAGE_MOVE, .span = piece->span});
        return (piece->ban && !piece->operand && problem->longest_run && problem->heaps > 1) ||
               refuse_piece(problem, piece);
    }
    for (size_t i = 0; piece->excludes && !piece->ban && i < problem->moves.count; i++) {
        struct guard unless = piece->guard;
        unless.condition.negated = !unless.condition.negated;
        if (piece->player || unless.on_result) {
            return refuse_piece(problem, piece);
        }
        if (!has_guard(&problem->moves.items[i], &unless) &&
            !move_add_guard(problem, &problem->moves.items[i], unless)) {
            return false;
        }
    }
    bool is_vague = !piece->operand && !piece_is_free(piece) && !piece->has_stone &&
                    token_means(piece->verb, "verb") &&
                    !token_means(piece->verb, "verb=skip|verb=swap|verb=square|verb=level");
    bool may_restrict = piece->ban || piece->only || piece->allowance || is_vague;
    /* "Если кучи равны, уменьшать можно любую". */
    if (is_vague && !piece->ban && is_tie(&piece->guard) && subject_of(piece->heap) == SUBJECT_ANY) {
        problem->ties_said = problem->ties_count = true;
        return true;
    }
    bool restricted = is_untouched(problem, piece);
    for (size_t i = 0; may_restrict && i < problem->moves.count; i++) {
        if (is_mentioned(problem, piece, &problem->moves.items[i])) {
            restricted = true;
            if (!restrict_move(problem, piece, &problem->moves.items[i])) {
                return false;
            }
        }
    }
    if (restricted || piece->ban || piece->running || is_vague) {
        add_passage(problem, (struct passage){.kind = PASSAGE_MOVE, .span = piece->span});
        return restricted || refuse_piece(problem, piece);
    }
    if (piece_is_free(piece) || !piece->operand || token_means(piece->operand, "tuple")) {
        return add_move(problem, piece,
                        piece_is_free(piece) ? piece_free_amount(problem, piece)
                        : piece->has_stone   ? "1"
                                             : NULL);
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
    bool on_one = (!second->heap || second->heap == first->heap) &&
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

/* A piece has the verb of the one before it; and its heap too, if it says "в неё" or has no verb. */
static bool inherit(struct problem *problem, struct piece *piece, const struct piece *before)
{
    enum subject heap = subject_of(before->heap);
    piece->heap_leads |= before->heap_leads && !piece->heap;
    bool refers_back = piece->has_pronoun || !piece->verb || token_means(piece->heap, "heap=same") ||
                       piece->heap_leads || piece->restates;
    if (!piece->verb && !token_means(piece->operand, "shorthand")) {
        piece->verb = before->verb;
        piece->ban = piece->ban ? piece->ban : before->ban;
    }
    if (piece->heap && !token_means(piece->heap, "heap=same")) {
        return true;
    }
    piece->heap = refers_back ? before->heap : NULL;
    bool is_open = !heap || heap == SUBJECT_ANY || refers_back || piece->ban ||
                   token_means(piece->verb, "verb=skip|verb=swap");
    return is_open || refuse(problem, piece->span,
                             SAY("I cannot tell which heap this move changes.",
                                 "Не понимаю, какую кучу меняет этот ход."));
}

/* In "удвоить или утроить меньшую кучу" the heap is of both verbs; after a fuller move it may or may not be.
 */
static bool share_heap(struct problem *problem, struct piece *piece, const struct piece *next)
{
    enum subject heap = subject_of(next->heap);
    if (piece->heap || piece->has_pronoun || piece->joined || !heap || heap == SUBJECT_ANY || next->only ||
        next->ban || token_means(piece->verb, "verb=skip|verb=swap|verb=level")) {
        return true;
    }
    piece->heap = next->heap;
    return (piece->verb && token_means(piece->verb + 1, "or|comma")) ||
           refuse(
               problem, piece->span,
               SAY("I cannot tell which heap this move changes.", "Не понимаю, какую кучу меняет этот ход."));
}

/* "Её", with no heap in its own sentence, is the heap of its condition, or else of the move before. */
static void bind_pronoun(const struct problem *problem, struct piece *piece)
{
    enum subject *tested =
        piece->guard.condition.count == 1 ? &piece->guard.condition.parts[0].subject : NULL;
    if (problem->heaps < 2 || subject_of(piece->heap) ||
        !(piece->has_pronoun || token_means(piece->heap, "heap=same"))) {
        return;
    }
    if (tested && *tested == SUBJECT_ANY) {
        *tested = SUBJECT_PLAIN;
    } else if (tested && *tested && *tested <= SUBJECT_SMALLER && *tested != SUBJECT_EACH) {
        piece->meant_heap = *tested;
    } else if (!tested && problem->moves.count) {
        piece->meant_heap = problem->moves.items[problem->moves.count - 1].heap;
    }
}

bool pieces_apply(struct problem *problem, struct piece *pieces, size_t count)
{
    size_t first_heap = 0;
    while (first_heap < count && !pieces[first_heap].heap) {
        first_heap++;
    }
    for (size_t i = 0; first_heap < count && i < first_heap; i++) {
        if (!share_heap(problem, &pieces[i], &pieces[first_heap])) {
            return false;
        }
    }
    size_t before = problem->moves.count;
    for (size_t i = 0; i < count; i++) {
        struct piece *piece = &pieces[i];
        const struct piece *joined = i && piece[-1].joined ? piece - 1 : NULL;
        before = joined ? before : problem->moves.count;
        if (i && i + 1 < count && !piece->heap && subject_of(piece[-1].heap) == subject_of(piece[1].heap)) {
            piece->heap = piece[1].heap;
        }
        /* "Удвоить или утроить кучу, если…". */
        if (i + 1 < count && piece->verb && !piece->operand && token_means(piece->verb + 1, "or") &&
            !piece->guard.condition.count) {
            piece->guard = piece[1].guard;
        }
        if (i && !inherit(problem, piece, piece - 1)) {
            return false;
        }
        bind_pronoun(problem, piece);
        if (!names_coordinates(problem, piece) &&
            !(apply_piece(problem, piece) && (!joined || join_moves(problem, joined, before)) &&
              (!piece->then_moves || prefix_moves(problem, piece, before)) &&
              (!piece->round || rounding_apply(problem, piece->round)))) {
            return false;
        }
    }
    return true;
}
