/* A condition belongs to the move before it ("удвоить, если…") or to those after it ("если…, то…"). */
#include "exam/reader/moves/move_reader.h"

#include <string.h>

enum { AMOUNTS_MOST = 30 };

/* A condition runs until the move that it governs, or until the list goes on. */
static struct token *condition_end(const struct move_reader *reader, struct token *token)
{
    for (bool tested = false; token < reader->clause.end; token++) {
        bool is_joint = token_means(token, "comma|or|and|but|dash");
        if (tested && (token_means(token, "then|while|colon|number|variable") ||
                       (is_joint && !token_means(next_strong(reader, token + 1), "test|and|constraint")))) {
            break;
        }
        if (!token->meaning->weak && !token_means(token, CONDITION_WORDS "|after|get|move")) {
            break;
        }
        tested |= token_means(token, "test|equal|number");
    }
    return token;
}

/* "Если окажется" after a move is of its result; before one, or "если остаётся", it might be of either. */
static bool read_tense(struct move_reader *reader, struct token *opening, struct clause clause,
                       bool *on_result)
{
    *on_result = clause_has(clause, "after|get|result|lead|fresh");
    struct token *tense = token_means(opening, "if=result")
                              ? opening
                              : clause_find(clause, "become|be=future|remain=future|remain=present");
    /* "Если игрок получил 10 камней, он…" is of the heap that he was left. */
    if (*on_result && !is_begun(&reader->piece) && clause_has(clause, "player") &&
        clause_has(clause, "get")) {
        return refuse_found(reader->problem, clause, "get");
    }
    if (*on_result || !tense) {
        return true;
    }
    *on_result = true;
    return (is_begun(&reader->piece) && !token_means(opening, "when") &&
            !token_means(tense, "remain=present") && !has_ending(reader->problem, tense, "ло")) ||
           refuse(reader->problem, tense->span,
                  SAY("I cannot tell whether this is before the move or after it.",
                      "Не понимаю, до хода это или после него."));
}

/* After "на сумму" or "от 1 до 7 камней", "если она чётна" may be of that amount, not of the heap. */
static bool has_two_subjects(const struct move_reader *reader, struct clause condition)
{
    const struct piece *piece = &reader->piece;
    return (piece->range || token_means(piece->operand, "sum|product|difference|divisor|amount")) &&
           clause_has(condition, "it|this") &&
           !clause_has(condition, "heap|heaps|sum|product|difference|variable|after|result");
}

/* "Если при этом…" at the head of a sentence goes on with the case of the one before. */
static bool adds_to_earlier_case(const struct move_reader *reader, struct clause condition)
{
    const struct problem *problem = reader->problem;
    return !reader->pieces.count && !is_begun(&reader->piece) && problem->moves.count &&
           problem->moves.items[problem->moves.count - 1].guards.count &&
           token_means(condition.begin, "at") && token_precedes(condition, condition.begin, "this");
}

/* The condition in `clause`, which `opening` leads into. */
static bool read_guard(struct move_reader *reader, struct token *opening, struct clause clause,
                       struct guard *guard)
{
    struct problem *problem = reader->problem;
    if (!read_tense(reader, opening, clause, &guard->on_result) ||
        !condition_read(problem, clause, &guard->condition)) {
        return false;
    }
    if (!guard->condition.count) {
        return refuse_token(problem, opening);
    }
    guard->condition.negated = token_means(opening, "if=not");
    /* "При чётном S" is of the start. */
    bool is_of_start =
        token_means(opening, "at|with") && token_precedes(reader->clause, clause.end - 1, "variable");
    return !(is_of_start || has_two_subjects(reader, clause) || adds_to_earlier_case(reader, clause)) ||
           refuse(problem, clause_span(clause),
                  SAY("I cannot tell what this condition is said of.",
                      "Не понимаю, о чём сказано это условие."));
}

/* Gives the last condition to the move before it. `next` is the first strong token after it, or NULL. */
static bool guard_piece(struct move_reader *reader, struct token *opening, struct clause clause,
                        struct token *next)
{
    struct problem *problem = reader->problem;
    if (token_means(next, "verb|scaling|can") &&
        !clause_has((struct clause){next, reader->clause.end}, "if|when")) {
        return refuse(problem, clause_span(clause),
                      SAY("I cannot tell which move this condition belongs to.",
                          "Не понимаю, к какому ходу относится это условие."));
    }
    /* "Игрок обязан удвоить, если…" may shut out the moves that were given before. */
    struct clause before = {reader->clause.begin, opening};
    if (reader->scope.condition.count ||
        (problem->moves.count && clause_has(before, "must|need") && !clause_has(before, "just|cannot"))) {
        return refuse_token(problem, opening);
    }
    if (reader->last.on_result && reader->pieces.count && token_means(next, "stop")) {
        return refuse(problem, clause_span(clause),
                      SAY("I cannot tell whether this condition is of the last move or of them all.",
                          "Не понимаю, относится это условие к последнему ходу или ко всем."));
    }
    reader->piece.guard = reader->last;
    widen(&reader->piece, clause_span(clause));
    return true;
}

/* Puts the last condition in force for the moves that follow it. */
static bool open_scope(struct move_reader *reader, struct token *opening, struct clause clause,
                       struct token *next)
{
    /* "Иначе, если…" would need two conditions. */
    bool is_nested = reader->scope.condition.negated && reader->scope.condition.count &&
                     !is_begun(&reader->piece) && reader->piece.span.end;
    /* "…в два раза (если чётно, то в пять)" and "…, а если чётно — в пять" take the place of a move. */
    bool replaces =
        token_follows(reader->clause, opening, "open") ||
        (token_follows(reader->clause, opening, "while") && token_means(next, OPERANDS) &&
         reader->pieces.count && !reader->pieces.items[reader->pieces.count - 1].guard.condition.count);
    if (is_nested || replaces) {
        return refuse_token(reader->problem, opening);
    }
    reader->problem->open_cases++;
    bool done = end_piece(reader);
    struct clause rest = {clause.end, reader->clause.end};
    reader->scope = reader->last;
    reader->scope_is_long = token_means(clause_find(rest, "bullet|verb|scaling|" OPERANDS), "bullet");
    reader->scope_is_short = reader->pieces.count && (token_follows(reader->clause, opening, "or") ||
                                                      token_follows(reader->clause, opening - 1, "or"));
    widen(&reader->piece, (struct span){opening->span.begin, clause_span(clause).end});
    return done;
}

struct token *read_condition(struct move_reader *reader, struct token *token)
{
    struct token *first = token + !token_means(token, "test");
    struct clause clause = {first, condition_end(reader, first)};
    struct guard guard = {0};
    if (!read_guard(reader, token, clause, &guard)) {
        return NULL;
    }
    reader->last = guard;
    struct token *next = next_strong(reader, clause.end);
    /* "(если нечётно, сначала добавляют камень)" is more than a condition of the move before it. */
    if (token_follows(reader->clause, token, "open") && token_means(next, "verb|scaling|firstly|start|can")) {
        refuse_token(reader->problem, next);
        return NULL;
    }
    struct clause gap = {clause.end, next ? next : reader->clause.end};
    bool follows_move =
        is_begun(&reader->piece) && !reader->piece.guard.condition.count &&
        !(reader->scope.condition.count && next && !token_means(next, "stop|or|bullet|semicolon")) &&
        !clause_has(gap, "then");
    return (follows_move ? guard_piece : open_scope)(reader, token, clause, next) ? clause.end - 1 : NULL;
}

/* When the last move of an earlier sentence can be made, with any of its amounts. No parts if it is not
 * known. */
static struct guard last_move_guard(struct problem *problem)
{
    const struct stone_move *move =
        problem->moves.count ? &problem->moves.items[problem->moves.count - 1] : NULL;
    int64_t least = 0;
    int64_t most = 0;
    if (!move || move->guards.count != 1 ||
        (move->least && !(snippet_number(move->least, &least) && snippet_number(move->most, &most) &&
                          least <= most && least >= 0 && most - least < AMOUNTS_MOST))) {
        return (struct guard){0};
    }
    struct guard guard = move->guards.items[0];
    const char *any = NULL;
    for (int64_t step = 0; move->least && step <= most - least; step++) {
        const char *test = snippet_put(problem->job, guard.condition.parts[0].test, "k",
                                       snippet_format(problem->job, "%lld", (long long)least + step));
        any = any ? snippet_format(problem->job, "%s or %s", any, test) : test;
    }
    guard.condition.parts[0].test = any ? any : guard.condition.parts[0].test;
    return guard;
}

bool read_otherwise(struct move_reader *reader, struct token *token)
{
    struct problem *problem = reader->problem;
    if (token_means(token, "same_case") && reader->scope.condition.count) {
        return true;
    }
    if (!reader->last.condition.count && !reader->pieces.count && !is_begun(&reader->piece)) {
        reader->last = last_move_guard(problem);
    }
    /* On its own after several cases, it may be the opposite of them all. */
    bool stands_apart =
        token - reader->clause.begin < 2 || clause_has((struct clause){token - 2, token}, "semicolon|bullet");
    if (!reader->last.condition.count || strpbrk(reader->last.condition.parts[0].test, "KMN") ||
        (stands_apart && problem->open_cases > 1 && token_means(token, "otherwise"))) {
        return refuse_token(problem, token);
    }
    problem->open_cases = 0;
    bool done = end_piece(reader);
    reader->scope = reader->last;
    reader->scope.condition.negated ^= token_means(token, "otherwise");
    reader->scope_is_short = false;
    reader->last.condition.count = 0;
    widen(&reader->piece, token->span);
    return done;
}
