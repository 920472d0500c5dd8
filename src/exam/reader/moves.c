/*
 * The moves. A sentence is cut into pieces, each a verb with its amount and its heap in any order; a piece
 * that lacks a verb has the one before it. Conditions attach to the piece before them ("удвоить, если…") or
 * to those after ("если…, то…"). A piece that only mentions a move already read restricts that move.
 */
#include "exam/reader/pieces.h"

#include <string.h>

#define OPERANDS "number|variable|factor|fraction|amount|divisor|tuple|shorthand|sum|product|difference"

enum { AMOUNTS_MOST = 30 };

struct move_reader {
    struct problem *problem;
    struct clause clause;
    struct piece piece;
    ARRAY(struct piece) pieces;
    struct guard scope, last; /* the condition in force, and the last one seen */
    bool scope_is_short, scope_is_long;
    enum allowance allowance;
    int player;
};

static bool is_begun(const struct piece *piece)
{
    return piece->verb || piece->operand || piece->range;
}

static bool is_whole(const struct move_reader *reader)
{
    const struct piece *piece = &reader->piece;
    return token_means(piece->verb, "scaling") || token_means(piece->operand, "shorthand") ||
           ((piece->operand || piece->range) && (piece->verb || reader->pieces.count));
}

static bool end_piece(struct move_reader *reader)
{
    struct piece piece = reader->piece;
    if (!is_begun(&piece)) {
        return true;
    }
    piece.allowance = piece.allowance ? piece.allowance : reader->allowance;
    piece.player = reader->player;
    piece.among_others = clause_has(reader->clause, "or|bullet");
    piece.guard = piece.guard.condition.count ? piece.guard : reader->scope;
    reader->scope.condition.count *= !reader->scope_is_short;
    reader->piece = (struct piece){0};
    return array_push(reader->problem->job, &reader->pieces, piece);
}

static void widen(struct piece *piece, struct span span)
{
    piece->span = (struct span){piece->span.end ? piece->span.begin : span.begin, span.end};
}

static bool fill_slot(struct move_reader *reader, struct token **slot, struct token *token)
{
    /* With nothing between them, two moves are no list; but "из (x, y) в (x + 1, y)" only names the place. */
    bool may_end = token->starts_line || !is_whole(reader) ||
                   token_means(reader->piece.operand, "tuple|variable|shorthand");
    if (*slot && may_end && !end_piece(reader)) {
        return false;
    }
    if (*slot) {
        return refuse_token(reader->problem, token);
    }
    *slot = token;
    widen(&reader->piece, token->span);
    return true;
}

static struct token *next_strong(const struct move_reader *reader, struct token *token)
{
    return clause_stray((struct clause){token, reader->clause.end}, "");
}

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

/* Returns the last token of the condition, or NULL. */
static struct token *read_condition(struct move_reader *reader, struct token *token)
{
    struct problem *problem = reader->problem;
    struct clause clause = {token + 1, condition_end(reader, token + 1)};
    struct guard guard = {.on_result = clause_has(clause, "after|get|result|become")};
    if (!condition_read(problem, clause, &guard.condition) ||
        (!guard.condition.count && !refuse_token(problem, token))) {
        return NULL;
    }
    reader->last = guard;
    struct token *next = clause_stray((struct clause){clause.end, reader->clause.end}, "");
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
            note(problem, SAY("I take the closing condition to be of the last move alone.",
                              "Условие в конце списка ходов отношу только к последнему ходу."));
        }
        reader->piece.guard = guard;
        widen(&reader->piece, clause_span(clause));
        return clause.end - 1;
    }
    bool done = end_piece(reader);
    struct token *bullet =
        clause_find((struct clause){clause.end, reader->clause.end}, "bullet|verb|scaling");
    reader->scope = guard;
    reader->scope_is_long = token_means(bullet, "bullet");
    reader->scope_is_short =
        reader->pieces.count && (token_means(token - 1, "or") || token_means(token - 2, "or"));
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

static bool read_otherwise(struct move_reader *reader, struct token *token)
{
    struct problem *problem = reader->problem;
    if (!reader->last.condition.count && !reader->pieces.count && !is_begun(&reader->piece)) {
        reader->last = last_move_guard(problem);
    }
    if (!reader->last.condition.count || strpbrk(reader->last.condition.parts[0].test, "KMN")) {
        return refuse_token(problem, token);
    }
    bool done = end_piece(reader);
    reader->scope = reader->last;
    reader->scope.condition.negated ^= true;
    reader->scope_is_short = false;
    reader->last.condition.count = 0;
    widen(&reader->piece, token->span);
    return done;
}

static bool read_heap(struct move_reader *reader, struct token *token)
{
    struct piece *piece = &reader->piece;
    if (token_means(token, "heap=") || (token_means(token, "heap=same") && piece->heap)) {
        return true;
    }
    /* Stones are moved from the piece's heap, whichever is named first. */
    if (token_means(piece->verb, "verb=shift") && token_means(token - 1, "in|to|on") && !piece->target) {
        piece->target = token;
        return true;
    }
    /* "Выбрать кучу и добавить в эту кучу". */
    if (piece->heap && !is_whole(reader) && subject_of(piece->heap) == subject_of(token)) {
        return true;
    }
    return fill_slot(reader, &piece->heap, token);
}

static struct token *item_end(const struct move_reader *reader, struct token *token)
{
    struct token *end = clause_find((struct clause){token, reader->clause.end}, "or|bullet|semicolon");
    return end ? end : reader->clause.end;
}

/* "Удвоить, добавив один камень" is one move, not two. */
static bool is_gerund(const struct move_reader *reader, const struct token *verb)
{
    const char *end =
        token_means(verb, "verb|scaling") ? reader->problem->source->bytes + verb->span.end : NULL;
    return end && (strncmp(end - strlen("в"), "в", strlen("в")) == 0 ||
                   strncmp(end - strlen("я"), "я", strlen("я")) == 0);
}

static bool read_separator(struct move_reader *reader, struct token *token)
{
    bool is_strong = token_means(token, "bullet|semicolon|stop");
    struct token *next = next_strong(reader, token + 1);
    bool condition_follows = token_means(next, "if|when") && token_means(token, "comma") &&
                             !clause_has((struct clause){token, next}, "while");
    bool goes_on =
        condition_follows ||
        token_means(next, "test|constraint|proper|toward|but|round|equal|running|cannot|then_move") ||
        (token_means(token, "comma") && (!is_whole(reader) || token_means(token + 1, "which")));
    bool awaits_amount = token_means(reader->piece.verb, "verb") && !is_whole(reader) &&
                         !reader->piece.has_stone && token_means(next, OPERANDS);
    if (!is_strong &&
        (awaits_amount || (goes_on && !(token_means(token, "or") && token_means(next, "round"))))) {
        return true;
    }
    /* An item of the list that holds no move says something that was not understood. */
    if (token_means(token, "or|bullet") && reader->pieces.count + is_begun(&reader->piece) &&
        !clause_has((struct clause){token, item_end(reader, token + 1)},
                    "verb|scaling|test|heap|" OPERANDS) &&
        !token_means(token + 1 < reader->clause.end ? token + 1 : NULL, "bullet|or")) {
        return refuse_token(reader->problem, token);
    }
    /* "Или, если…, добавить 3 или удвоить": how far the condition reaches is not said. */
    bool cuts_scope = reader->scope_is_short && reader->scope.condition.count && is_whole(reader) &&
                      token_means(token, "or") && !token_means(next, "if|when");
    bool adds_gerund = token_means(token, "comma") && is_whole(reader) && is_gerund(reader, next) &&
                       !is_gerund(reader, reader->piece.verb);
    if (cuts_scope || adds_gerund) {
        return refuse_token(reader->problem, adds_gerund ? next : token);
    }
    /* "В одну кучу один камень, а в другую два". */
    if (token_means(token, "comma") && token_means(token + 1, "while") && token_means(next, "heap=other") &&
        is_whole(reader)) {
        reader->piece.joined = token;
    }
    bool is_list =
        token_means(token, "and") && clause_has((struct clause){reader->clause.begin, token}, "colon");
    if (token_means(token, "and|next") && !is_list && !is_begun(&reader->piece) && reader->pieces.count &&
        !reader->scope.condition.count) {
        reader->pieces.items[reader->pieces.count - 1].joined = token;
    } else if (token_means(token, "and|next") && is_whole(reader) && !is_list) {
        reader->piece.joined = token;
    }
    bool done = end_piece(reader);
    if (is_strong && !reader->scope_is_long) {
        reader->scope.condition.count = 0;
    }
    reader->allowance = is_strong ? ALWAYS : reader->allowance;
    return done;
}

static bool read_allowance(struct move_reader *reader, struct token *token)
{
    bool is_each = clause_has(reader->clause, "everyone");
    if (!clause_has(reader->clause, "game") || (*token->value && strcmp(token->value, "@ <= 1") != 0) ||
        (is_each && clause_has(reader->clause, "shared")) ||
        (!is_each && reader->player == 0 && clause_has(reader->clause, "player") &&
         !clause_has(reader->clause, "sum|shared"))) {
        return refuse(reader->problem, token->span,
                      SAY("I cannot tell whether this is once for each player or once for both.",
                          "Не понимаю, один ли это раз у каждого игрока или один на двоих."));
    }
    *(is_begun(&reader->piece) ? &reader->piece.allowance : &reader->allowance) =
        is_each ? ONCE_A_PLAYER : ONCE_A_GAME;
    return true;
}

/* What qualifies the piece without being one of its three parts. */
static bool read_qualifier(struct move_reader *reader, struct token *token)
{
    struct piece *piece = &reader->piece;
    if (token_means(token, "test|constraint")) {
        piece->range = snippet_and(reader->problem->job, piece->range, token->value);
        widen(piece, token->span);
    } else if (token_means(token, "proper|toward|cannot|round")) {
        struct token **slot = token_means(token, "cannot")  ? &piece->ban
                              : token_means(token, "round") ? &piece->round
                                                            : &piece->limit;
        if (*slot) {
            return refuse_token(reader->problem, token);
        }
        *slot = token;
        widen(piece, token->span);
    } else if (token_means(token, "name")) {
        bool done = end_piece(reader);
        reader->player = player_of(reader->problem, token);
        return done;
    } else if (token_means(token, "once")) {
        return read_allowance(reader, token);
    } else if (token_means(token, "running") && *token->value) {
        piece->running = token;
        return true;
    }
    piece->any_amount |= token_means(token, "some");
    if (token_means(token, "before") && is_begun(piece)) {
        return refuse_token(reader->problem, token);
    }
    bool insists = token_means(token, "just|must") && reader->scope.condition.count && !is_begun(piece);
    piece->excludes |= insists;
    piece->only |= token_means(token, "just") && !insists;
    piece->has_pronoun |= token_means(token, "it");
    piece->has_stone |= token_means(token, "item=one");
    return token->meaning->weak || token_means(token, "test|constraint|proper|toward|cannot|round") ||
           allow_only(
               reader->problem, (struct clause){token, token + 1},
               "can|must|move|turns=1|action|everyone|choose|chip|some|several|but|equal|special|use|anew|firstly|shared");
}

static bool read_token(struct move_reader *reader, struct token *token)
{
    struct piece *piece = &reader->piece;
    if (token_means(token, "open|namely") &&
        token_means(next_strong(reader, token + 1), "verb|scaling|shorthand") &&
        (is_begun(piece) || token_means(token, "namely"))) {
        bool done = end_piece(reader);
        piece->restates = true;
        return done;
    }
    if (token_means(token, "close") && piece->restates) {
        return end_piece(reader);
    }
    piece->heap_leads |= token_means(token, "colon|can") && piece->heap && !is_begun(piece);
    if (token_means(token, "always") && !is_begun(piece)) {
        reader->scope.condition.count = 0;
        return true;
    }
    /* "Если…, вместо удвоения можно…" forbids the doubling there. */
    if (token_means(token, "instead") &&
        token_means(token + 1 < reader->clause.end ? token + 1 : NULL, "scaling") && !is_begun(piece) &&
        reader->scope.condition.count) {
        piece->ban = token;
        return true;
    }
    if (token_means(token, "can|must") && token_means(piece->ban, "instead")) {
        return end_piece(reader);
    }
    /* "…или удвоить, но удвоением можно воспользоваться один раз". */
    if (token_means(token, "but") && is_whole(reader) &&
        token_means(clause_stray((struct clause){token + 1, reader->clause.end}, "can|use|everyone"),
                    "verb|scaling")) {
        return end_piece(reader);
    }
    if (token_means(token, "then_move") && is_begun(piece)) {
        piece->then_moves = true;
        return true;
    }
    if (token_means(token, "verb|scaling")) {
        /* "Изменить любое число: прибавить 3" only says where the moves apply. */
        if (token_means(piece->verb, "verb=change") && !piece->operand) {
            piece->verb = NULL;
        }
        return fill_slot(reader, &piece->verb, token);
    }
    if (token_means(token, OPERANDS)) {
        bool said_again = token_means(token, "variable") && piece->operand &&
                          strcmp(piece->operand->value, token->value) == 0;
        return said_again || fill_slot(reader, &piece->operand, token);
    }
    if (token_means(token, "heap|heaps")) {
        return read_heap(reader, token);
    }
    if (token_means(token, "comma|or|and|next|bullet|semicolon|stop")) {
        return read_separator(reader, token);
    }
    return token_means(token, "otherwise") ? read_otherwise(reader, token) : read_qualifier(reader, token);
}

static bool read_pieces(struct move_reader *reader)
{
    for (struct token *token = reader->clause.begin; token < reader->clause.end; token++) {
        bool is_bare = token_means(token, "at|with") && token + 1 < reader->clause.end &&
                       token_means(token + 1, "test") && strchr(token[1].value, '%');
        if (token_means(token, "if|when") || is_bare) {
            token = read_condition(reader, token);
        } else if (!read_token(reader, token)) {
            return false;
        }
        if (!token) {
            return false;
        }
    }
    struct piece *rest = &reader->piece;
    if (!is_begun(rest) && rest->round && !rest->heap && !rest->ban && !rest->limit && reader->pieces.count &&
        !reader->pieces.items[reader->pieces.count - 1].round) {
        reader->pieces.items[reader->pieces.count - 1].round = rest->round;
        return true;
    }
    if (!is_begun(rest) && (rest->heap || rest->ban || rest->limit || rest->round || rest->span.end)) {
        return refuse(
            reader->problem, rest->span,
            SAY("I cannot tell which move this belongs to.", "Не понимаю, к какому ходу это относится."));
    }
    return end_piece(reader);
}

/* "…, при этом после каждого хода в куче должно быть нечётное число" is said of all the moves. */
static struct token *common_tail(struct clause clause)
{
    struct token *tail = clause.end;
    while (tail > clause.begin && !token_means(tail - 1, "verb|scaling|" OPERANDS)) {
        tail--;
    }
    struct clause rest = {clause_find((struct clause){tail, clause.end}, "comma|semicolon"), clause.end};
    bool restricts = rest.begin && clause_has(rest, "must|cannot") && clause_has(rest, "test|repeat") &&
                     !clause_has(rest, "if|when|open");
    return restricts ? rest.begin : clause.end;
}

/* "Если в куче n камней и n кратно k…" gives the heap a name, which is then no amount. */
static void name_heap(struct problem *problem, struct clause clause)
{
    struct token *name = clause_find(clause, "variable");
    if (!name || problem->heaps != 1 || !clause_has((struct clause){clause.begin, name}, "if") ||
        !token_means(name - 1, "heap") || clause_has((struct clause){clause.begin, name}, "verb")) {
        return;
    }
    problem->coordinates[0] = name->value;
    struct token *next = clause_stray((struct clause){name + 1, clause.end}, "");
    if (!token_means(next, "and|test|variable")) {
        consume(problem, clause_find(clause, "if"));
        consume(problem, name);
        return;
    }
    for (struct token *token = name; token < clause.end && !token_means(token, "test"); token++) {
        if (token_means(token, "and") || strcmp(token->value, problem->coordinates[0]) == 0) {
            consume(problem, token);
        }
    }
}

bool moves_read(struct problem *problem, struct clause clause)
{
    struct token *unknown = clause_find(clause, "unknown");
    if (unknown) {
        /* The moves before it are still worth offering. */
        refuse_token(problem, unknown);
        for (clause.end = unknown;
             clause.end > clause.begin && !token_means(clause.end, "or|bullet|semicolon");) {
            clause.end--;
        }
    }
    struct clause tail = {common_tail(clause), clause.end};
    clause.end = tail.begin;
    struct move_reader reader = {.problem = problem, .clause = clause};
    for (struct token *token = clause.begin; token < clause.end; token++) {
        if (token_means(token, "round") && !rounding_isolate(problem, clause, token)) {
            return false;
        }
    }
    /* "Игроки по очереди берут камни из кучи" only says what kind of game it is. */
    if (!problem->moves.count && clause_count(clause, "verb") == 1 && !clause_has(clause, "item=one") &&
        !clause_stray(clause, "verb=add|verb=take|verb=change|verb=go|chip|heap=|heaps|stop|everyone")) {
        return true;
    }
    name_heap(problem, clause);
    return read_pieces(&reader) && pieces_apply(problem, reader.pieces.items, reader.pieces.count) &&
           (tail.begin == tail.end || restriction_read(problem, tail));
}
