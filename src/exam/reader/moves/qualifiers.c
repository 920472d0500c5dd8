/* The words of a piece beside its verb, its amount and its heap: who, how often, "только", "нельзя". */
#include "exam/reader/moves/move_reader.h"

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

/* A word that is out of place in a sentence that has one of `beside` and none of `unless`. */
static const struct {
    const char *word, *beside, *unless;
} CLASHES[] = {
    /* "Не может снова удваивать" is no ban for the whole game. */
    {"anew|filler=at_once", "cannot", "running"},
    /* "Если…, игрок также должен" makes a move longer. */
    {"filler=also", "must|need", ""},
    /* "Игрок не может удваивать два раза подряд" may be of his own moves. */
    {"player|everyone", "running", "rival|repeat|verb=change"},
};

static bool clashes(struct clause clause, const struct token *token)
{
    for (size_t i = 0; i < COUNT_OF(CLASHES); i++) {
        if (token_means(token, CLASHES[i].word) && clause_has(clause, CLASHES[i].beside) &&
            !clause_has(clause, CLASHES[i].unless)) {
            return true;
        }
    }
    return false;
}

/* Whether a word that a move has no use for stands where it can add nothing. */
static bool is_in_place(const struct move_reader *reader, struct token *token)
{
    struct clause clause = reader->clause;
    struct clause rest = {token + 1, clause.end};
    bool has_move = is_begun(&reader->piece) || reader->pieces.count;
    if (token_means(token, "game|shared")) { /* "за игру можно утроить" has left out how often */
        return clause_has(clause, "once") || token_follows(clause, token, "in|this|following|play|rule");
    }
    if (token_means(token, "move|turns=1") && has_move) { /* "…, и ходить снова", "удвоить ход" */
        return token_follows(clause, token, "by|own|this|in|on|after|result|name") ||
               token_precedes(clause, token, "can|cannot|possible|be|player|everyone");
    }
    if (token_means(token, "anew")) { /* "…, причём снова" */
        return clause_stray(rest, "stop") != NULL;
    }
    if (token_means(token, "equal")) { /* "уравнять кучи" is a move; "равное делителю" is an amount */
        return token_means(clause_stray(rest, "heap="), OPERANDS "|test|any|some|constraint");
    }
    if (token_means(token, "have") && has_move) { /* "…, имея 5 камней" */
        return !token_means(clause_stray(rest, "heap"), "number|test");
    }
    if (token_means(token, "firstly|next")) { /* "сначала можно утроить" */
        return has_move || clause_has(clause, "next|choose");
    }
    /* "Тогда можно…", "за монету", "этот игрок". */
    return !token_means(token, "before|would|moment|condition|several|filler=at_least") &&
           !(token_means(token, "then") && token == clause.begin) &&
           !(token_means(token, "item") && token_follows(clause, token, "by")) &&
           !(token_means(token, "player") && token_follows(clause, token, "this"));
}

/* A test is a range of the amount, unless the words around it make it one of the heap. */
static bool read_range(struct move_reader *reader, struct token *token)
{
    struct piece *piece = &reader->piece;
    struct clause clause = reader->clause;
    bool is_test = token_means(token, "test");
    /* "В кучу, где меньше 10", "…так, чтобы их осталось чётное число". */
    if (is_test && ((!piece->verb && token_follows(clause, token, "which")) ||
                    (piece->range && clause_has(clause_part(clause, token), "remain|become|get|result")))) {
        return refuse_token(reader->problem, token);
    }
    /* "Делить можно только чётное количество". */
    if (is_test && piece->only && !piece->operand && !piece->guard.condition.count &&
        token_means(piece->verb, "verb=divide|verb=multiply|scaling") &&
        token_precedes(clause, token, "size|figure|heap=")) {
        return condition_read(reader->problem, (struct clause){token, token + 1}, &piece->guard.condition);
    }
    piece->range = snippet_and(reader->problem->job, piece->range, token->value);
    widen(piece, token->span);
    return true;
}

bool read_qualifier(struct move_reader *reader, struct token *token)
{
    struct piece *piece = &reader->piece;
    if (token_means(token, "test|constraint")) {
        return read_range(reader, token);
    }
    if (token_means(token, "proper|toward|cannot|round")) {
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
        if ((is_begun(piece) && !token_follows(reader->clause, token, "comma|while")) ||
            (token_follows(reader->clause, token, "just|open") && reader->pieces.count)) {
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
    if (clashes(reader->clause, token) || !is_in_place(reader, token)) {
        return refuse_token(reader->problem, token);
    }
    if (!read_insistence(reader, token)) {
        return false;
    }
    piece->has_pronoun |= token_means(token, "it");
    piece->has_stone |= token_means(token, "item=one");
    return token->meaning->weak || token_means(token, "proper|toward|cannot|round") ||
           allow_only(
               reader->problem, (struct clause){token, token + 1},
               "can|must|move|turns=1|action|everyone|choose|chip|some|but|equal|special|use|anew|firstly|shared");
}
