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
    if (!heaps_fit(reader->problem, token) ||
        (!subject_of(token) && !token_means(token, "heap=|heap=same|heaps"))) {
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

static bool is_participle(const struct problem *problem, const struct token *verb)
{
    static const char *const ENDINGS[] = {"нную", "нное", "нный", "нной", "нным", "нные", "нных", "нного"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        if (has_ending(problem, verb, ENDINGS[i])) {
            return true;
        }
    }
    return false;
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
        /* "…на сумму, увеличенную на 1" is no move of its own. */
        if (is_participle(reader->problem, token)) {
            return refuse_token(reader->problem, token);
        }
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
        /* "В точку (x, y) из точки (x + 3, y)" goes backwards. */
        bool is_source = token_means(token, "tuple") && token - reader->clause.begin > 1 &&
                         token_means(token - 2, "from") && token_means(token - 1, "position|pair|item");
        if (is_source && strchr(token->value, ' ')) {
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

bool read_pieces(struct move_reader *reader)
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
