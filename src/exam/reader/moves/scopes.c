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
        return refuse_token(reader->problem, clause_find(clause, "get"));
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

struct token *read_condition(struct move_reader *reader, struct token *token)
{
    struct problem *problem = reader->problem;
    struct token *first = token + !token_means(token, "test");
    struct clause clause = {first, condition_end(reader, first)};
    struct guard guard = {0};
    if (!read_tense(reader, token, clause, &guard.on_result)) {
        return NULL;
    }
    if (!condition_read(problem, clause, &guard.condition) ||
        (!guard.condition.count && !refuse_token(problem, token))) {
        return NULL;
    }
    guard.condition.negated = token_means(token, "if=not");
    if (has_two_subjects(reader, clause) ||
        (token_means(token, "at|with") && token_precedes(reader->clause, clause.end - 1, "variable")) ||
        adds_to_earlier_case(reader, clause)) {
        refuse(
            problem, clause_span(clause),
            SAY("I cannot tell what this condition is said of.", "Не понимаю, о чём сказано это условие."));
        return NULL;
    }
    reader->last = guard;
    struct token *next = clause_stray((struct clause){clause.end, reader->clause.end}, "");
    /* "(если нечётно, сначала добавляют камень)" is more than a condition of the move before it. */
    if (token_follows(reader->clause, token, "open") && token_means(next, "verb|scaling|firstly|start|can")) {
        refuse_token(problem, next);
        return NULL;
    }
    struct clause gap = {clause.end, next ? next : reader->clause.end};
    bool follows_move =
        is_begun(&reader->piece) && !reader->piece.guard.condition.count &&
        !(reader->scope.condition.count && next && !token_means(next, "stop|or|bullet|semicolon")) &&
        !clause_has(gap, "then");
    if (follows_move && token_means(next, "verb|scaling|can") &&
        !clause_has((struct clause){next, reader->clause.end}, "if|when")) {
        refuse(problem, clause_span(clause),
               SAY("I cannot tell which move this condition belongs to.",
                   "Не понимаю, к какому ходу относится это условие."));
        return NULL;
    }
    if (follows_move) {
        if (reader->scope.condition.count) {
            refuse_token(problem, token);
            return NULL;
        }
        if (guard.on_result && reader->pieces.count && token_means(next, "stop")) {
            refuse(problem, clause_span(clause),
                   SAY("I cannot tell whether this condition is of the last move or of them all.",
                       "Не понимаю, относится это условие к последнему ходу или ко всем."));
            return NULL;
        }
        reader->piece.guard = guard;
        widen(&reader->piece, clause_span(clause));
        return clause.end - 1;
    }
    /* "Иначе, если…" would need two conditions, and "(если…, то 3)" takes the place of a move. */
    if ((reader->scope.condition.negated && reader->scope.condition.count && !is_begun(&reader->piece) &&
         reader->piece.span.end) ||
        (token_follows(reader->clause, token, "open"))) {
        refuse_token(problem, token);
        return NULL;
    }
    problem->open_cases++;
    bool done = end_piece(reader);
    struct token *bullet =
        clause_find((struct clause){clause.end, reader->clause.end}, "bullet|verb|scaling");
    reader->scope = guard;
    reader->scope_is_long = token_means(bullet, "bullet");
    reader->scope_is_short = reader->pieces.count && (token_follows(reader->clause, token, "or") ||
                                                      token_follows(reader->clause, token - 1, "or"));
    widen(&reader->piece, (struct span){token->span.begin, clause_span(clause).end});
    return done ? clause.end - 1 : NULL;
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
