/*
 * The moves. A sentence is cut into pieces, each a verb with its amount and its heap in any order; a piece
 * that lacks a verb has the one before it. A piece that only mentions a move already read restricts that
 * move.
 */
#include "exam/reader/moves/move_reader.h"

#include <string.h>

bool end_piece(struct move_reader *reader)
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

static bool read_heap(struct move_reader *reader, struct token *token)
{
    struct piece *piece = &reader->piece;
    if (!heaps_fit(reader->problem, token)) {
        return refuse_token(reader->problem, token);
    }
    /* "Положить в мешок из кучи" takes, and "взять из мешка в кучу" adds. */
    bool goes_in = token_follows(reader->clause, token, "in") && has_ending(reader->problem, token, "у");
    bool goes_out =
        token_follows(reader->clause, token, "from") && has_beginning(reader->problem, token, "куч");
    if (token_means(token, "heap=") &&
        (token_means(piece->verb, "verb=add") ? goes_out
                                              : goes_in && token_means(piece->verb, "verb=take"))) {
        return refuse_token(reader->problem, token);
    }
    if (token_means(token, "heap=") || (token_means(token, "heap=same") && piece->heap)) {
        return true;
    }
    piece->heap_is_goal |= !piece->heap && !piece->verb && token_follows(reader->clause, token, "in|to");
    /* Stones are moved from the piece's heap, whichever is named first. */
    if (token_means(piece->verb, "verb=shift") && token_follows(reader->clause, token, "in|to|on") &&
        !piece->target) {
        piece->target = token;
        return true;
    }
    /* "Выбрать кучу и добавить в эту кучу". */
    if (piece->heap && !is_whole(reader) && subject_of(piece->heap) == subject_of(token)) {
        return true;
    }
    return fill_slot(reader, &piece->heap, token);
}

static bool read_allowance(struct move_reader *reader, struct token *token)
{
    bool is_each = clause_has(reader->clause, "everyone|once=each");
    if (!clause_has(reader->clause, "game") || !token_means(token, "once=|once=each|once=@ <= 1") ||
        clause_has(reader->clause, "must") || (is_each && clause_has(reader->clause, "shared")) ||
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

/* Returns whether the token is one of those that change what the piece as a whole does. */
static bool take_modifier(struct move_reader *reader, struct token *token)
{
    struct piece *piece = &reader->piece;
    if (token_means(token, "running") && *token->value) {
        piece->running = token;
    } else if (token_means(token, "then_move") && is_begun(piece)) {
        piece->then_moves = true;
    } else if (token_means(token, "always") && !is_begun(piece)) {
        reader->scope.condition.count = 0;
    } else if (token_means(token, "instead") && token_means(next_strong(reader, token + 1), "scaling") &&
               !is_begun(piece) && reader->scope.condition.count) {
        piece->ban = token; /* "Если…, вместо удвоения можно…" forbids the doubling there */
    } else {
        return false;
    }
    return true;
}

/* "Только 1 камень" and "только удваивать" shut out other moves; "только если" limits this one. */
static bool read_insistence(struct move_reader *reader, struct token *token)
{
    struct piece *piece = &reader->piece;
    bool shuts_out =
        token_means(token, "just") && token_means(next_strong(reader, token), "number|verb|scaling");
    bool insists = reader->scope.condition.count &&
                   (shuts_out || (token_means(token, "just|must|need") && !is_begun(piece)));
    if ((shuts_out && !insists && reader->problem->moves.count) ||
        (token_means(token, "besides") && reader->scope.condition.count &&
         token_means(next_strong(reader, token), "can"))) {
        return refuse_token(reader->problem, token);
    }
    piece->excludes |= insists;
    piece->only |= token_means(token, "just") && !insists;
    return true;
}

/* Whether a word that a move has no use for stands where it can add nothing. */
static bool is_in_place(const struct move_reader *reader, const struct token *token)
{
    struct clause clause = reader->clause;
    bool has_move = is_begun(&reader->piece) || reader->pieces.count;
    if (token_means(token, "game|shared")) {
        /* "За игру можно утроить" has left out how often. */
        return clause_has(clause, "once") || token_follows(clause, token, "in|this|following|play|rule");
    }
    if (token_means(token, "move|turns=1") && has_move) {
        /* "…, и ходить снова", "удвоить ход". */
        return token_follows(clause, token, "by|own|this|in|on|after|result|name") ||
               token_precedes(clause, token, "can|cannot|possible|be|player|everyone");
    }
    if (token_means(token, "anew")) {
        return clause_stray((struct clause){(struct token *)token + 1, clause.end}, "stop") != NULL;
    }
    if (token_means(token, "item")) {
        return !token_follows(clause, token, "by"); /* "за монету" */
    }
    if (token_means(token, "firstly|next")) {
        return has_move || clause_has(clause, "next|choose");
    }
    return !token_means(token, "before|would|moment|condition|several") &&
           !(token_means(token, "player") && token_follows(clause, token, "this"));
}

/* What qualifies the piece without being one of its three parts. */
static bool read_qualifier(struct move_reader *reader, struct token *token)
{
    struct piece *piece = &reader->piece;
    if (token_means(token, "test") && !piece->verb && token_follows(reader->clause, token, "which")) {
        return refuse_token(reader->problem, token); /* "в кучу, где меньше 10" */
    }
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
    } else if (token_means(token, "name") || (token_means(token, "everyone") && reader->player)) {
        /* "Добавить камень может Петя" names the player too late. */
        if (is_begun(piece) && !token_follows(reader->clause, token, "comma|while")) {
            return refuse_token(reader->problem, token);
        }
        bool done = end_piece(reader);
        reader->player = player_of(reader->problem, token);
        widen(piece, token->span);
        return done;
    } else if (token_means(token, "once")) {
        return read_allowance(reader, token);
    } else if (take_modifier(reader, token)) {
        return true;
    }
    piece->any_amount |= token_means(token, "some");
    if (!is_in_place(reader, token)) {
        return refuse_token(reader->problem, token);
    }
    if (!read_insistence(reader, token)) {
        return false;
    }
    piece->has_pronoun |= token_means(token, "it");
    piece->has_stone |= token_means(token, "item=one");
    return token->meaning->weak || token_means(token, "test|constraint|proper|toward|cannot|round") ||
           allow_only(
               reader->problem, (struct clause){token, token + 1},
               "can|must|move|turns=1|action|everyone|choose|chip|some|several|but|equal|special|use|anew|firstly|shared");
}

/* Whether the piece is over at a word that is no separator: a gloss, or a remark on a move. */
static bool breaks_piece(const struct move_reader *reader, struct token *token)
{
    const struct piece *piece = &reader->piece;
    /* "…или удвоить, но удвоением можно воспользоваться один раз". */
    if (token_means(token, "but")) {
        struct token *next = clause_stray((struct clause){token + 1, reader->clause.end}, "can|use|everyone");
        return is_whole(reader) && token_means(next, "verb|scaling");
    }
    return (token_means(token, "close") && piece->restates) ||
           (token_means(token, "can|must") && token_means(piece->ban, "instead"));
}

static bool read_token(struct move_reader *reader, struct token *token)
{
    struct piece *piece = &reader->piece;
    bool is_gloss = token_means(token, "namely") || (token_means(token, "open") && is_begun(piece));
    if (is_gloss && token_means(next_strong(reader, token + 1), "verb|scaling|shorthand")) {
        bool done = end_piece(reader);
        piece->restates = true;
        return done;
    }
    if (breaks_piece(reader, token)) {
        return end_piece(reader);
    }
    /* "Изменить одну из куч: …" only opens a list. */
    if (token_means(token, "colon") && token_means(piece->verb, "verb=change") && !piece->operand &&
        token_means(next_strong(reader, token), "heap")) {
        *piece = (struct piece){0};
    }
    piece->heap_leads |= token_means(token, "colon|can") && piece->heap && !is_begun(piece);
    if (token_means(token, "verb|scaling")) {
        /* "Изменить любое число: прибавить 3" only says where the moves apply. */
        if (token_means(piece->verb, "verb=change") && !piece->operand) {
            piece->verb = NULL;
        }
        return fill_slot(reader, &piece->verb, token);
    }
    if (token_means(token, OPERANDS)) {
        /* "Вычесть из 100", "увеличить в 2". */
        if (token_means(token, "number") &&
            token_follows(reader->clause, token,
                          piece->verb ? "from|to|in|since|with" : "from|to|in|since|with|be")) {
            return refuse_token(reader->problem, token);
        }
        piece->is_apiece |= token_follows(reader->clause, token, "along");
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
    return token_means(token, "otherwise|same_case") ? read_otherwise(reader, token)
                                                     : read_qualifier(reader, token);
}

static bool read_pieces(struct move_reader *reader)
{
    for (struct token *token = reader->clause.begin; token < reader->clause.end; token++) {
        bool is_bare = token_means(token, "at|with") && token_precedes(reader->clause, token, "test") &&
                       strchr(token[1].value, '%');
        /* "Чётное число можно разделить". */
        is_bare |= token_means(token, "test") && strchr(token->value, '%') && !is_begun(&reader->piece) &&
                   token_means(next_strong(reader, token + 1), "can");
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
    struct token *name = clause_find(clause, "heap_name");
    if (name && problem->heaps == 1) {
        problem->coordinates[0] = name->value;
        consume(problem, name);
        return;
    }
    name = clause_find(clause, "variable");
    if (!name || problem->heaps != 1 || !clause_has((struct clause){clause.begin, name}, "if") ||
        !token_means(name - 1, "heap") ||
        (clause_has((struct clause){clause.begin, name}, "verb") &&
         !token_means(clause_at(clause, name + 1 - clause.begin), "test"))) {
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

/* Whether the sentence offers its moves. "Затем он удваивает кучу" is rather a second step, or an event. */
static bool offers_moves(const struct move_reader *reader)
{
    const struct problem *problem = reader->problem;
    struct clause clause = reader->clause;
    size_t count = problem->moves.count;
    bool after_own = count && problem->moves.items[count - 1].player;
    if (after_own && !clause_has(clause, "name|player|everyone")) {
        return false;
    }
    const struct token *verb = clause_find(clause, "verb|scaling");
    /* "Если…, игрок добавляет 3" may shut out a move that needs no condition. */
    bool has_free_move = false;
    for (size_t i = 0; i < count; i++) {
        has_free_move |= !problem->moves.items[i].guards.count;
    }
    return clause_has(clause, "can|cannot|must|need|just|or|bullet|colon|otherwise|round|same_case") ||
           (!has_free_move && clause_has(clause, "if|when|test")) ||
           (after_own && clause_has(clause, "name")) ||
           (!count && reader->pieces.count < 2 && !clause_has(clause, "verb=skip")) ||
           (!count && clause_has(clause, "next|name")) || !verb || has_ending(problem, verb, "ть");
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
    if (!read_pieces(&reader)) {
        return false;
    }
    if (reader.pieces.count && !offers_moves(&reader)) {
        return refuse(problem, clause_span(clause),
                      SAY("I cannot tell who may make this move, or when.",
                          "Не понимаю, кто и когда может сделать этот ход."));
    }
    /* "Игрок должен убрать камень", beside other moves, is rather a price of each. */
    bool is_duty =
        clause_has(clause, "must|need") &&
        !clause_has(clause, "if|when|test|otherwise|same_case|name|cannot|round|just|or|choice|choose|next");
    if (problem->duty.end || (is_duty && (problem->moves.count || reader.pieces.count > 1))) {
        return refuse(problem, problem->duty.end ? problem->duty : clause_span(clause),
                      SAY("I cannot tell whether this is one of the moves or a part of each.",
                          "Не понимаю, один ли это из ходов или часть каждого хода."));
    }
    problem->duty = is_duty ? clause_span(clause) : problem->duty;
    return pieces_apply(problem, reader.pieces.items, reader.pieces.count) &&
           (tail.begin == tail.end || restriction_read(problem, tail));
}
