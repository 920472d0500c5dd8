/* How a division rounds, which the text says in a remark beside it or in a sentence of its own. */
#include "exam/reader/moves/pieces.h"

#include <string.h>

/* The words that explain a rounding begin at its bracket, or after the move that they follow. */
static struct clause remark_around(struct clause clause, struct token *round)
{
    struct clause remark = {round, round + 1};
    bool follows_heap = round - clause.begin > 1 && token_means(round - 1, "comma") && subject_of(round - 2);
    while (remark.begin > clause.begin && !follows_heap &&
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
    /* Of "убрать половину", the result is what remains, unless it is the result of dividing. */
    bool of_result = (clause_has(remark, "result|heap|fresh") || token_follows(remark, round, "remainder")) &&
                     !clause_has(remark, "verb=divide|verb=take");
    if ((of_result || clause_has(remark, "remain")) && token_means(round, "round=up|round=down")) {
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
                "if|when|open|close|stop|get|heap=|equal|after|verb=divide|verb=shrink|verb=take|factor|number|remainder|same_case");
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
bool rounding_read(struct problem *problem, struct clause clause)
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
