/* What is said of all the moves: how they round, what they must leave, and which may not be repeated. */
#include "exam/reader/pieces.h"

#include <string.h>

/* The words that explain a rounding begin at its bracket, or after the move that they follow. */
static struct clause remark_around(struct clause clause, struct token *round)
{
    struct clause remark = {round, round + 1};
    while (remark.begin > clause.begin &&
           !token_means(remark.begin, "open|bullet|semicolon|close|or|can|factor|fraction|number")) {
        remark.begin--;
    }
    while (remark.end < clause.end &&
           !token_means(remark.end, "close|open|bullet|semicolon|or|comma|otherwise")) {
        remark.end++;
    }
    struct token *open = round;
    while (open > clause.begin && !token_means(open, "open|close")) {
        open--;
    }
    struct token *close = clause_find((struct clause){round, clause.end}, "close");
    if (token_means(open, "open") && close) {
        return (struct clause){open, close + 1};
    }
    remark.begin += remark.begin < round;
    return remark;
}

static bool consume_remark(struct problem *problem, struct clause remark, struct token *round)
{
    if (clause_has(remark, "remain") && token_means(round, "round=up|round=down")) {
        round->value = token_means(round, "round=up") ? "keep_up" : "keep_down";
    } else if (clause_has(remark, "verb=take") && token_means(round, "round=up|round=down")) {
        round->value = token_means(round, "round=up") ? "keep_down" : "keep_up";
    }
    for (struct token *token = remark.begin; token < remark.end; token++) {
        bool is_inexact =
            token_means(token, "test") &&
            (strstr(token->value, "% 2 == 1") || strncmp(token->value, "not (@ %", strlen("not (@ %")) == 0);
        bool explains =
            is_inexact ||
            token_means(
                token,
                "if|when|open|close|stop|get|heap=|equal|after|verb=divide|verb=shrink|verb=take|factor|number|remainder");
        if (explains) {
            consume(problem, token);
        } else if (token != round && !token->meaning->weak) {
            return refuse_token(problem, token);
        }
    }
    return true;
}

bool rounding_isolate(struct problem *problem, struct clause clause, struct token *round)
{
    /* "Целочисленно разделить на 3" needs no explaining. */
    struct token *next = clause_stray((struct clause){round + 1, clause.end}, "");
    struct clause remark = remark_around(clause, round);
    if (!token_means(remark.begin, "open") &&
        (token_means(next, "verb|number|factor") || token_means(round, "round=exact"))) {
        return true;
    }
    bool done = consume_remark(problem, remark, round);
    for (struct token *token = remark.begin; token < remark.end; token++) {
        if (token_means(token, "comma|just|then|at|with")) {
            consume(problem, token);
        }
    }
    return done;
}

bool rounding_apply(struct problem *problem, const struct token *round)
{
    bool is_up = token_means(round, "round=up|round=keep_up");
    bool applied = token_means(round, "round=exact");
    for (size_t i = 0; i < problem->moves.count; i++) {
        struct stone_move *move = &problem->moves.items[i];
        bool of_share = move->takes_share && token_means(round, "round=up|round=down");
        enum rounding rounding = token_means(round, "round=exact")     ? ROUND_EXACT
                                 : token_means(round, "round=nearest") ? ROUND_NEAREST
                                 : is_up != of_share                   ? ROUND_UP
                                                                       : ROUND_DOWN;
        if (move->action == SCALE && (!move->rounding || move->rounding == rounding) &&
            !(rounding == ROUND_NEAREST && move->takes_share)) {
            move->rounding = rounding;
            applied = true;
        }
    }
    return applied || refuse_token(problem, round);
}

/* The numbers in a remark must be those of a division that was read, or it is a move of its own. */
static bool read_rounding(struct problem *problem, struct clause clause)
{
    for (const struct token *token = clause.begin; token < clause.end; token++) {
        bool is_known = !token_means(token, "factor|number");
        for (size_t i = 0; i < problem->moves.count; i++) {
            const struct stone_move *move = &problem->moves.items[i];
            is_known |= move->action == SCALE && strcmp(move->operand, token->value) == 0;
        }
        if (!is_known) {
            return refuse_token(problem, token);
        }
    }
    struct token *round = clause_find(clause, "round");
    return consume_remark(problem, clause, round) && rounding_apply(problem, round);
}

static bool read_repetition(struct problem *problem, struct clause clause)
{
    if (!allow_only(
            problem, clause,
            "cannot|can|repeat|move|last_move|previous|older|more|foreign|rival|self|name=second|everyone|and|but|running")) {
        return false;
    }
    bool is_rivals = clause_has(clause, "rival|foreign|name");
    bool is_own = clause_has(clause, "self|own");
    if (!clause_has(clause, "cannot")) {
        /* "Повторять чужие ходы и свои более старые разрешается". */
        bool agrees = problem->repetition == NOT_ONES_OWN_MOVE
                          ? is_rivals && (!is_own || clause_has(clause, "older"))
                          : problem->repetition && is_own && !is_rivals;
        return agrees || refuse_token(problem, clause_find(clause, "repeat"));
    }
    if (is_rivals == is_own || problem->repetition || clause_has(clause, "can|older")) {
        return refuse(
            problem, clause_span(clause),
            SAY("I cannot tell whose move may not be repeated.", "Не понимаю, чей ход нельзя повторять."));
    }
    problem->repetition = is_own ? NOT_ONES_OWN_MOVE : NOT_THE_RIVALS_MOVE;
    return true;
}

/* "Свой ход повторять нельзя (ход соперника можно повторить)" says two things. */
static bool read_repetitions(struct problem *problem, struct clause clause)
{
    struct clause rest = {clause_find(clause, "repeat") + 1, clause.end};
    struct token *joint = clause_has(rest, "repeat") && clause_has(rest, "can")
                              ? clause_find(rest, "open|semicolon|but|while")
                              : NULL;
    return read_repetition(problem, (struct clause){clause.begin, joint ? joint : clause.end}) &&
           (!joint || read_repetition(problem, (struct clause){joint, clause.end}));
}

/* "После хода в куче должно быть нечётное число", "нельзя делать ход, после которого станет больше 100". */
static bool read_result(struct problem *problem, struct clause clause)
{
    struct guard guard = {.on_result = true};
    bool is_conditional = clause_has(clause, "if|when");
    if (clause_count(clause, "cannot|must|can") != 1 ||
        (is_conditional && !clause_has(clause, "after|result|get")) ||
        (clause_has(clause, "can") && !clause_has(clause, "just"))) {
        return refuse_token(problem, clause_find(clause, "cannot|must|can"));
    }
    if (!allow_only(problem, clause,
                    CONDITION_WORDS "|cannot|must|can|if|when|after|each|any|move|get|always|everyone") ||
        !condition_read(problem, clause, &guard.condition)) {
        return false;
    }
    if (problem->heaps > 1 && !guard.condition.parts[0].subject && !clause_has(clause, "heap=same")) {
        return refuse(problem, clause_span(clause),
                      SAY("I cannot tell whether this is one heap or their sum.",
                          "Не понимаю, об одной куче здесь речь или об их сумме."));
    }
    guard.condition.negated = clause_has(clause, "cannot");
    return array_push(problem->job, &problem->guards, guard);
}

void remarks_read(struct problem *problem, struct clause clause)
{
    for (struct token *token = clause.begin; token < clause.end; token++) {
        if (token_means(token, "opener|follower")) {
            opener_read(problem, token);
        }
    }
    for (struct token *token = NULL;
         (token = clause_find(clause, "no_debt|no_excess|perfect_play|misere|ties|same_heap"));) {
        problem->never_negative |= token_means(token, "no_debt");
        problem->never_beyond |= token_means(token, "no_excess");
        problem->plays_perfectly |= token_means(token, "perfect_play");
        problem->last_loses |= token_means(token, "misere");
        problem->ties_said |= token_means(token, "ties");
        problem->ties_count |= token_means(token, "ties");
        problem->longest_run = token_means(token, "same_heap") ? 1 : problem->longest_run;
        consume(problem, token);
    }
}

bool restriction_read(struct problem *problem, struct clause clause)
{
    bool done = false;
    if (clause_has(clause, "round")) {
        done = read_rounding(problem, clause);
    } else if (clause_has(clause, "repeat")) {
        done = read_repetitions(problem, clause);
    } else if (clause_has(clause, "test|number|equal")) {
        done = read_result(problem, clause);
    } else {
        /* "В игре разрешены следующие ходы" only opens a list. */
        struct token *modal = clause_find(clause, "can|must|cannot");
        return allow_only(problem, clause, "can|must|move|turns=1|action|everyone|choose|and") &&
               (clause_has(clause, "following|colon|action") || refuse_token(problem, modal));
    }
    if (done) {
        add_passage(problem, (struct passage){.kind = PASSAGE_MOVE, .span = clause_span(clause)});
    }
    return done;
}
