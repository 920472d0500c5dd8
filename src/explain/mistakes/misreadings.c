#include "explain/mistakes/misreadings.h"

#include "explain/algebra/formula.h"

#include <string.h>

enum { DEEPEST_CARELESS_CLAIM = 6 };

static bool rewrite(struct job *job, const struct expression **expression, formula_rewriter rewriter)
{
    const struct expression *before = *expression;
    *expression = formula_rewrite(job, before, rewriter, NULL);
    return *expression != before;
}

static bool is_short_strategy(const struct expression *node)
{
    return (claim_is_class(node->operation) || claim_is_forced(node->operation)) && node->value >= 1 &&
           node->value <= DEEPEST_CARELESS_CLAIM;
}

/* The claim's player can force a win within `moves`. */
static const struct expression *can_force(struct job *job, const struct expression *claim, int64_t moves)
{
    return formula_claim(job, claim_is_of_first(claim->operation) ? OP_FIRST : OP_SECOND, moves);
}

/* What the usual recursion finds instead when it has `any` for both players. */
static const struct expression *may_happen(struct job *job, const struct expression *claim, int64_t moves)
{
    const struct expression *any = formula_truth(job, false);
    for (int64_t k = 1; k <= moves; k++) {
        any = formula_join(
            job, OP_OR, any,
            formula_claim(job, claim_is_of_first(claim->operation) ? OP_FIRST_MAY : OP_SECOND_MAY, k));
    }
    return any;
}

static const struct expression *any_everywhere(struct job *job, const struct expression *node, void *context)
{
    (void)context;
    if (!is_short_strategy(node)) {
        return node;
    }
    return formula_join(
        job, OP_AND, may_happen(job, node, node->value),
        formula_not(job, may_happen(job, node, claim_is_class(node->operation) ? node->value - 1 : 0)));
}

static const struct expression *any_in_the_win(struct job *job, const struct expression *node, void *context)
{
    (void)context;
    if (!is_short_strategy(node) || !claim_is_class(node->operation)) {
        return node;
    }
    return formula_join(job, OP_AND, may_happen(job, node, node->value),
                        formula_not(job, can_force(job, node, node->value - 1)));
}

static const struct expression *all_for_any(struct job *job, const struct expression *node, void *context)
{
    (void)context;
    return claim_is_possible(node->operation) ? can_force(job, node, node->value) : node;
}

static const struct expression *sooner_too(struct job *job, const struct expression *node, void *context)
{
    (void)context;
    if (node->operation == OP_NOT && is_short_strategy(node->left)) {
        return formula_truth(job, true);
    }
    return claim_is_class(node->operation) && node->value > 1 ? can_force(job, node, node->value) : node;
}

static const struct expression *other_player(struct job *job, const struct expression *node, void *context)
{
    static const enum operation OTHER[] = {
        [OP_FIRST] = OP_SECOND,         [OP_SECOND] = OP_FIRST,         [OP_FIRST_MAY] = OP_SECOND_MAY,
        [OP_SECOND_MAY] = OP_FIRST_MAY, [OP_WIN_CLASS] = OP_LOSS_CLASS, [OP_LOSS_CLASS] = OP_WIN_CLASS,
    };
    (void)context;
    bool swaps = claim_is_test(node->operation) && node->value != 0;
    return swaps ? formula_claim(job, OTHER[node->operation], node->value) : node;
}

static const struct expression *other_rounding(struct job *job, const struct expression *node, void *context)
{
    (void)context;
    int64_t divisor = 0;
    if (node->operation != OP_DIVIDE || !expression_constant(node->right, &divisor) || divisor < 2) {
        return node;
    }
    const struct expression *dividend = expression_rounded_up(node);
    if (dividend == NULL) {
        dividend = formula_join(job, OP_ADD, node->left, formula_number(job, divisor - 1));
    }
    return formula_join(job, OP_DIVIDE, dividend, node->right);
}

static const struct expression *other_strictness(struct job *job, const struct expression *node,
                                                 void *context)
{
    static const enum operation OTHER[] = {[OP_LESS] = OP_AT_MOST,
                                           [OP_AT_MOST] = OP_LESS,
                                           [OP_GREATER] = OP_AT_LEAST,
                                           [OP_AT_LEAST] = OP_GREATER};
    (void)context;
    return operation_is_inequality(node->operation)
               ? formula_join(job, OTHER[node->operation], node->left, node->right)
               : node;
}

static bool use_any_everywhere(struct job *job, struct variation *variation)
{
    return rewrite(job, &variation->question.condition, any_everywhere);
}

static bool use_any_in_the_win(struct job *job, struct variation *variation)
{
    return rewrite(job, &variation->question.condition, any_in_the_win);
}

static bool use_all(struct job *job, struct variation *variation)
{
    return rewrite(job, &variation->question.condition, all_for_any);
}

static bool allow_sooner(struct job *job, struct variation *variation)
{
    return rewrite(job, &variation->question.condition, sooner_too);
}

static bool swap_players(struct job *job, struct variation *variation)
{
    return rewrite(job, &variation->question.condition, other_player);
}

static bool shift_threshold(struct job *job, struct variation *variation)
{
    return rewrite(job, &variation->rules.end, other_strictness);
}

static bool ignore_overshoot(struct job *job, struct variation *variation)
{
    bool had_one = variation->rules.lose != NULL;
    (void)job;
    variation->rules.lose = NULL;
    return had_one;
}

static bool count_otherwise(struct job *job, struct variation *variation)
{
    (void)job;
    variation->rules.count_made = !variation->rules.count_made;
    return variation->rules.lose != NULL;
}

static bool own_the_moves(struct job *job, struct rules *rules)
{
    struct move_rule *moves = job_alloc(job, rules->moves.count + 1, sizeof *moves);
    for (size_t i = 0; i < rules->moves.count && moves != NULL; i++) {
        moves[i] = rules->moves.items[i];
    }
    rules->moves.items = moves;
    return moves != NULL;
}

bool variation_drop_move(struct job *job, struct variation *variation, size_t index)
{
    struct rules *rules = &variation->rules;
    if (!own_the_moves(job, rules)) {
        return false;
    }
    rules->moves.items[index] = rules->moves.items[--rules->moves.count];
    return rules->moves.count > 0;
}

static bool round_otherwise(struct job *job, struct variation *variation)
{
    bool changed = false;
    own_the_moves(job, &variation->rules);
    for (size_t i = 0; i < variation->rules.moves.count && job_ok(job); i++) {
        struct move_rule *move = &variation->rules.moves.items[i];
        struct assignment *assignments = job_alloc(job, move->count, sizeof *assignments);
        for (size_t a = 0; a < move->count && assignments != NULL; a++) {
            assignments[a] = move->assignments[a];
            changed |= rewrite(job, &assignments[a].value, other_rounding);
        }
        move->assignments = assignments;
    }
    return changed;
}

static bool ignore_limits_on_moves(struct job *job, struct variation *variation)
{
    bool changed = false;
    own_the_moves(job, &variation->rules);
    for (size_t i = 0; i < variation->rules.moves.count && job_ok(job); i++) {
        struct selection *selection = &variation->rules.moves.items[i].selection;
        changed |= selection->filter != NULL;
        selection->filter = NULL;
    }
    return changed;
}

static bool pick_other_end(struct job *job, struct variation *variation)
{
    static const enum pick_kind OTHER[] = {[PICK_MIN] = PICK_MAX,
                                           [PICK_MAX] = PICK_MIN,
                                           [PICK_SMALLEST] = PICK_LARGEST,
                                           [PICK_LARGEST] = PICK_SMALLEST,
                                           [PICK_COUNT] = PICK_ALL};
    struct pick *pick = &variation->question.picks[0];
    (void)job;
    pick->kind = OTHER[pick->kind];
    return variation->question.pick_count == 1 && pick->kind != PICK_ALL;
}

static bool reverse_order(struct job *job, struct variation *variation)
{
    (void)job;
    variation->question.picks[0].descending = !variation->question.picks[0].descending;
    return variation->question.pick_count == 1;
}

const struct misreading MISREADINGS[] = {
    {"order",
     {"The numbers are right, but their order is not.", "Числа верны, но записаны не в том порядке."},
     {reverse_order}},
    {"any_for_all",
     {"The opponent is taken to play into the winner's hands: “any” stands where “all” should. A strategy "
      "must win against every reply, not against some.",
      "Соперник как будто подыгрывает: any стоит там, где нужно all. Стратегия должна выигрывать при любом "
      "ответе, а не при каком-нибудь."},
     {use_any_everywhere, use_any_in_the_win}},
    {"all_for_any",
     {"Every move is required to lose, where one bad move is enough: “all” stands where “any” should.",
      "Потребовано, чтобы проигрывал каждый ход, хотя достаточно одного неудачного: all стоит там, где "
      "нужно any."},
     {use_all}},
    {"sooner_win",
     {"The words “but not sooner” were forgotten: starts that are won by an earlier move must be left out.",
      "Забыто условие «но не раньше»: позиции, где победа гарантирована более ранним ходом, нужно исключить."},
     {allow_sooner}},
    {"rounding",
     {"A division was rounded the wrong way.", "При делении округлили не в ту сторону."},
     {round_otherwise}},
    {"overshoot",
     {"Every move that ends the game was taken to win, but here such a move can lose.",
      "Любой ход, заканчивающий игру, посчитан выигрышным, а здесь такой ход может и проиграть."},
     {ignore_overshoot}},
    {"other_end",
     {"The least and the greatest were mixed up.", "Перепутаны наименьшее и наибольшее."},
     {pick_other_end}},
    {"threshold",
     {"The end of the game is out by one: a strict inequality and a loose one were mixed up.",
      "Конец игры сдвинут на единицу: перепутаны строгое и нестрогое неравенства."},
     {shift_threshold}},
    {"counting",
     {"Moves were counted the other way in the games that a player loses by his own move.",
      "Ходы посчитаны иначе в партиях, которые игрок проигрывает собственным ходом."},
     {count_otherwise}},
    {"barred_move",
     {"Moves were made where the rules do not allow them.", "Ходы сделаны и там, где правила их запрещают."},
     {ignore_limits_on_moves}},
    {"players", {"The two players were mixed up.", "Перепутаны игроки."}, {swap_players}},
    {0},
};
