/* Where one move of a sentence ends and the next begins, and whether the two are steps of one. */
#include "exam/reader/moves/move_reader.h"

#include <string.h>

static struct token *item_end(const struct move_reader *reader, struct token *token)
{
    struct token *end = clause_find((struct clause){token, reader->clause.end}, "or|bullet|semicolon");
    return end ? end : reader->clause.end;
}

static bool is_gerund(const struct move_reader *reader, const struct token *verb)
{
    if (!token_means(verb, "verb|scaling")) {
        return false;
    }
    struct token word = *verb; /* the first, of a phrase such as "поменяв кучи местами" */
    size_t size = strcspn(reader->problem->source->bytes + word.span.begin, " \n");
    word.span.end = word.span.begin + size < word.span.end ? word.span.begin + size : word.span.end;
    return has_ending(reader->problem, &word, "в") || has_ending(reader->problem, &word, "я");
}

/* What follows a comma or a conjunction may be the piece's own condition, range or amount. */
static bool piece_goes_on(const struct move_reader *reader, struct token *token, struct token *next)
{
    if (token_means(reader->piece.verb, "verb") && !is_whole(reader) && !reader->piece.has_stone &&
        token_means(next, OPERANDS)) {
        return true;
    }
    if (token_means(next, "test|constraint|proper|toward|but|round|equal|running|cannot|then_move")) {
        return !token_means(token, "or") || !token_means(next, "round");
    }
    bool condition_follows =
        token_means(next, "if|when") && !clause_has((struct clause){token, next}, "while");
    return token_means(token, "comma") &&
           (condition_follows || !is_whole(reader) || token_precedes(reader->clause, token, "which"));
}

/* An item of the list that holds no move says something that was not understood. */
static bool opens_empty_item(const struct move_reader *reader, struct token *token)
{
    return token_means(token, "or|bullet") && (reader->pieces.count || is_begun(&reader->piece)) &&
           !clause_has((struct clause){token, item_end(reader, token + 1)},
                       "verb|scaling|test|heap|" OPERANDS) &&
           !token_precedes(reader->clause, token, "bullet|or");
}

/* How far a condition reaches is not said in "или, если…, добавить 3 или удвоить", or "если…, убрать 2;
 * убрать 4". */
static bool leaves_scope_in_doubt(const struct move_reader *reader, struct token *token, struct token *next)
{
    if (token_means(token, "or")) {
        return reader->scope_is_short && reader->scope.condition.count && is_whole(reader) &&
               !token_means(next, "if|when");
    }
    return token_means(token, "semicolon") && token_means(reader->clause.begin, "if") &&
           !reader->scope_is_long && token_means(next, "verb|scaling") &&
           !clause_has((struct clause){token, item_end(reader, token + 1)}, "if");
}

/* "Добавить 1 и удвоить", "в одну кучу 1, а в другую 2". After a colon, a lone "и" only ends a list. */
static void mark_joint(struct move_reader *reader, struct token *token, struct token *next)
{
    struct clause clause = reader->clause;
    bool contrasts = token_means(token, "comma") && token_precedes(clause, token, "while") &&
                     token_means(next, clause_has(clause, "can") ? "heap=other" : "heap=other|heap=2");
    bool ends_list = token_means(token, "and") && clause_has((struct clause){clause.begin, token}, "colon") &&
                     !clause_has(clause, "bullet|semicolon|or");
    bool joins = token_means(token, "and|next") && !ends_list;
    if (joins && !is_begun(&reader->piece) && reader->pieces.count && !reader->scope.condition.count) {
        reader->pieces.items[reader->pieces.count - 1].joined = token;
    } else if ((joins || contrasts) && is_whole(reader)) {
        reader->piece.joined = token;
    }
}

bool read_separator(struct move_reader *reader, struct token *token)
{
    /* "Потом можно утроить" does not say when. */
    if (token_means(token, "next") && !reader->pieces.count && !is_begun(&reader->piece) &&
        !clause_has((struct clause){reader->clause.begin, token}, "firstly|choose")) {
        return refuse_token(reader->problem, token);
    }
    /* "…, а затем может удвоить" leaves the second step to choice. */
    struct clause step = {token, item_end(reader, token + 1)};
    if (token_means(token, "and|next") && (is_whole(reader) || reader->pieces.count) &&
        clause_has(step, "next") && clause_has(step, "can|choice")) {
        return refuse_found(reader->problem, step, "can|choice");
    }
    bool is_strong = token_means(token, "bullet|semicolon|stop");
    struct token *next = next_strong(reader, token + 1);
    if (!is_strong && piece_goes_on(reader, token, next)) {
        return true;
    }
    /* "…и в другую или удвоить" leaves a heap with no move. */
    bool leaves_heap =
        token_means(token, "or") && reader->piece.heap && !is_begun(&reader->piece) && reader->pieces.count;
    if (leaves_heap || opens_empty_item(reader, token) || leaves_scope_in_doubt(reader, token, next)) {
        return refuse_token(reader->problem, token);
    }
    /* "Удвоить, добавив один камень" is one move, not two. */
    if (token_means(token, "comma") && is_whole(reader) && is_gerund(reader, next) &&
        !is_gerund(reader, reader->piece.verb)) {
        return refuse_token(reader->problem, next);
    }
    mark_joint(reader, token, next);
    bool done = end_piece(reader);
    if (is_strong && !reader->scope_is_long) {
        reader->scope.condition.count = 0;
    }
    reader->allowance = is_strong ? ALWAYS : reader->allowance;
    return done;
}
