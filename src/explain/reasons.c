/*
 * A claim that a player can win is shown by a move, and refuted by all the moves; a claim about every move is
 * refuted by one. Conditions are walked by recursion, which EXPRESSION_MOST_HEIGHT bounds.
 */
#include "explain/reasons.h"

#include "core/number.h"
#include "explain/algebra/formula.h"
#include "rules/walk.h"

enum { MOST_LISTED_MOVES = 10 };

static void reach_widen(void *context, const struct expression *node)
{
    struct reach *reach = context;
    enum operation claim = node->operation;
    if (claim == OP_WINNING_MOVES || (claim_is_forced(claim) && node->value == ANY_LENGTH)) {
        reach->any_length = true;
    } else if (claim == OP_FIRST || claim == OP_WIN_CLASS) {
        reach->win_class = greatest_of(reach->win_class, node->value);
    } else if (claim == OP_SECOND || claim == OP_LOSS_CLASS) {
        reach->loss_class = greatest_of(reach->loss_class, node->value);
    } else if (claim == OP_SECOND_MAY && node->value == 1) {
        reach->unlucky_move = true;
    }
}

void reach_add(struct reach *reach, const struct question *question)
{
    reach->any_length |= question_asks_winner(question);
    struct node_visitor visitor = {reach_widen, reach};
    expression_walk(question->condition, visitor);
    for (size_t i = 0; i < question->pick_count; i++) {
        expression_walk(question->picks[i].value, visitor);
    }
}

bool reach_is_of_strategy(struct reach reach)
{
    return reach.any_length || reach.win_class >= 0 || reach.loss_class >= 0;
}

int64_t reach_plies(const struct rules *rules, struct reach reach)
{
    if (reach.any_length) {
        return TO_THE_END;
    }
    return greatest_of(rules_last_ply(rules, OUTCOME_WIN, greatest_of(reach.win_class, 1)),
                       rules_last_ply(rules, OUTCOME_LOSS, greatest_of(reach.loss_class, 1)));
}

const char *verdict_words(const struct tutor *tutor, const struct standing *standing)
{
    if (standing->verdict.outcome == OUTCOME_DRAW) {
        return job_say(tutor->job,
                       SAY("neither player can force a win", "ни один из игроков не может добиться победы"));
    }
    const char *winner = player_words(tutor, standing->verdict.outcome == OUTCOME_LOSS);
    int64_t moves = rules_winner_moves(tutor->rules, standing->verdict);
    if (moves <= 1) {
        return job_say(
            tutor->job,
            moves == 0 ? SAY("{0} wins without a move", "{0} выигрывает, не сделав ни хода", STRING(winner))
                       : SAY("{0} wins in 1 move", "{0} выигрывает первым ходом", STRING(winner)));
    }
    static const char *const ORDINALS[] = {"второго", "третьего", "четвёртого", "пятого"};
    const char *ordinal = moves - 2 < (int64_t)COUNT_OF(ORDINALS)
                              ? ORDINALS[moves - 2]
                              : job_say(tutor->job, SAY("{0}", "{0}-го", NUMBER(moves)));
    return job_say(tutor->job, SAY("{0} wins within {1} moves", "{0} выигрывает не позднее своего {2} хода",
                                   STRING(winner), NUMBER(moves), STRING(ordinal)));
}

static void say_options(struct text *text, const struct tutor *tutor, const standing_array *options)
{
    struct fact mover = OF_PLAYER(tutor->rules, 0);
    text_say(text, options->count == 1 ? SAY(" ({0}'s one move gives ", " (единственный ход {0} даёт ", mover)
                                       : SAY(" ({0}'s moves give ", " (ходы {0} дают ", mover));
    for (size_t i = 0; i < options->count && i < MOST_LISTED_MOVES; i++) {
        text_format(text, "%s%s", i > 0 ? ", " : "", standing_words(tutor, &options->items[i]));
    }
    text_add(text, options->count > MOST_LISTED_MOVES ? ", …)" : ")");
}

/* The moves behind a decided verdict: the winning one, or all of the loser's. */
static void say_evidence(struct text *text, const struct tutor *tutor, const struct standing *at,
                         const standing_array *options)
{
    const struct standing *best = best_option(options);
    if (at->verdict.outcome == OUTCOME_LOSS) {
        say_options(text, tutor, options);
    } else {
        text_say(text, SAY(" (the move {0} gives {1})", " (ход {0} даёт {1})",
                           STRING(move_words(tutor, best)), STRING(arrival_words(tutor, best))));
    }
}

/* The side has no win in `moves`, and perhaps none at all. */
static void say_no_quick_win(struct text *text, const struct tutor *tutor, enum outcome side, int64_t moves,
                             const standing_array *options)
{
    if (side == OUTCOME_LOSS) {
        text_say(text, SAY("{0} {1}, and then ", "{0} {1}, после чего ", PLAYER(tutor->rules, 0),
                           STRING(deed_words(tutor, best_option(options)))));
    }
    struct fact player = STRING(player_words(tutor, side == OUTCOME_LOSS));
    text_say(text,
             moves == ANY_LENGTH ? SAY("{0} cannot force a win", "{0} не может добиться победы", player)
             : moves == 1
                 ? SAY("{0} cannot win in one move", "{0} не может выиграть одним ходом", player)
                 : SAY("{0} cannot force a win in {1} moves",
                       "{0} не может добиться победы за {1} {1|ход|хода|ходов}", player, NUMBER(moves)));
    if (side == OUTCOME_WIN) {
        say_options(text, tutor, options);
    }
}

/* first(k), second(k), Wk or Lk. */
static bool say_forced_win(struct text *text, struct tutor *tutor, const struct start *start,
                           const struct expression *claim)
{
    enum outcome side = claim_is_of_first(claim->operation) ? OUTCOME_WIN : OUTCOME_LOSS;
    int64_t plies = claim->value == ANY_LENGTH
                        ? TO_THE_END
                        : greatest_of(rules_last_ply(tutor->rules, side, claim->value), 1);
    struct standing at;
    standing_array options;
    if (!tutor_judge(tutor, start->position, plies, &at) || !tutor_options(tutor, &at, plies, &options)) {
        return false;
    }
    /* A win that takes longer than the claim looks would be a reason that the reader cannot check. */
    bool is_near = plies == TO_THE_END || at.verdict.plies <= plies;
    bool in_time = is_near && at.verdict.outcome == side;
    bool other_wins = is_near && side == OUTCOME_LOSS && at.verdict.outcome == OUTCOME_WIN;
    if (!in_time && !other_wins) {
        say_no_quick_win(text, tutor, side, claim->value, &options);
        return true;
    }
    if (in_time && claim_is_class(claim->operation) &&
        rules_winner_moves(tutor->rules, at.verdict) < claim->value) {
        text_say(text, SAY("this is too quick, as ", "это слишком быстро, ведь "));
    }
    text_add(text, verdict_words(tutor, &at));
    if (options.count > 0) {
        say_evidence(text, tutor, &at, &options);
    }
    return true;
}

/* first_may(k) or second_may(k). */
static bool say_possible_win(struct text *text, struct tutor *tutor, const struct start *start,
                             const struct expression *claim, bool holds)
{
    int64_t ply = possible_win_ply(claim);
    struct standing at;
    standing_array options;
    if (!tutor_judge(tutor, start->position, 2, &at)) {
        return false;
    }
    if (holds) {
        text_say(text, SAY("the play may go ", "возможна партия "));
        return lucky_line_say(text, tutor, &at, ply);
    }
    if (ply != 2) {
        text_say(text,
                 SAY("no play at all ends with {0} winning on his move {1}",
                     "нет ни одной партии, в которой {0} выигрывает своим {1}-м ходом",
                     STRING(player_words(tutor, claim->operation == OP_SECOND_MAY)), NUMBER(claim->value)));
        return true;
    }
    if (!tutor_options(tutor, &at, 2, &options)) {
        return false;
    }
    text_say(text, SAY("no move lets {0} win at once", "ни после какого хода {0} не выигрывает сразу",
                       PLAYER(tutor->rules, 1)));
    say_options(text, tutor, &options);
    return true;
}

static bool say_winning_moves(struct text *text, struct tutor *tutor, const struct start *start)
{
    struct move_list moves = {0};
    if (!solver_winning_moves(tutor->solver, start->position, &moves)) {
        return false;
    }
    text_say(text, SAY("{1} has {0} winning {0|move|moves}",
                       "у {1} {0} {0|выигрышный ход|выигрышных хода|выигрышных ходов}",
                       NUMBER(move_count(&moves)), OF_PLAYER(tutor->rules, 0)));
    for (size_t i = 0; i < move_count(&moves) && i < MOST_LISTED_MOVES; i++) {
        text_say(text, i == 0 ? SAY(": to ", ": в ") : VERBATIM(", "));
        text_add(text, position_words(tutor, move_at(&moves, i).to.numbers));
    }
    text_add(text, move_count(&moves) > MOST_LISTED_MOVES ? ", …" : "");
    return true;
}

/* A junction is decided by its first operand, by its second, or by the two together. */
static bool say_junction(struct text *text, struct tutor *tutor, const struct start *start,
                         const struct expression *node, bool holds)
{
    int64_t left = 0;
    if (!start_value(tutor->solver, start, node->left, &left)) {
        return false;
    }
    if (holds == (node->operation == OP_OR)) {
        return reasons_say(text, tutor, start, (left != 0) == holds ? node->left : node->right);
    }
    if (!reasons_say(text, tutor, start, node->left)) {
        return false;
    }
    text_add(text, "; ");
    return reasons_say(text, tutor, start, node->right);
}

/* A choice is decided by its test, and then by the branch that the test takes, unless that is a constant. */
static bool say_choice(struct text *text, struct tutor *tutor, const struct start *start,
                       const struct expression *choice)
{
    int64_t takes_left = 0;
    if (!start_value(tutor->solver, start, choice->test, &takes_left) ||
        !reasons_say(text, tutor, start, choice->test)) {
        return false;
    }
    const struct expression *taken = takes_left != 0 ? choice->left : choice->right;
    text_add(text, taken->is_constant ? "" : "; ");
    return taken->is_constant || reasons_say(text, tutor, start, taken);
}

bool reasons_say(struct text *text, struct tutor *tutor, const struct start *start,
                 const struct expression *condition)
{
    int64_t value = 0;
    if (!start_value(tutor->solver, start, condition, &value)) {
        return false;
    }
    if (!condition->has_claim) {
        if (condition->slots == 0) {
            text_say(text, value != 0 ? SAY("every start fits", "подходит любое начало")
                                      : SAY("no start fits", "никакое начало не подходит"));
        } else {
            formula_say_condition(text, condition, value != 0);
        }
        return true;
    }
    switch (condition->operation) {
    case OP_AND:
    case OP_OR:
        return say_junction(text, tutor, start, condition, value != 0);
    case OP_FIRST:
    case OP_SECOND:
    case OP_WIN_CLASS:
    case OP_LOSS_CLASS:
        return say_forced_win(text, tutor, start, condition);
    case OP_FIRST_MAY:
    case OP_SECOND_MAY:
        return say_possible_win(text, tutor, start, condition, value != 0);
    case OP_WINNING_MOVES:
        return say_winning_moves(text, tutor, start);
    case OP_CHOICE:
        return say_choice(text, tutor, start, condition);
    default:
        return reasons_say(text, tutor, start,
                           condition->left->has_claim ? condition->left : condition->right);
    }
}

const struct expression *winner_claim(struct job *job, const struct answer *answer)
{
    return formula_claim(job, answer->verdict.outcome == OUTCOME_LOSS ? OP_SECOND : OP_FIRST, ANY_LENGTH);
}
