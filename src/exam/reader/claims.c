/*
 * Who wins, and when. A claim is a player, a verb of winning, and perhaps a move, a negation and a word on
 * how the other player plays, in any order. A conjunction, or a second of any of these, begins the next
 * claim.
 */
#include "exam/reader/problem.h"

#include <string.h>

enum { MOVES_AHEAD_MOST = 50 };

struct claim {
    int player;
    struct token *win, *turn, *negation;
    bool forced;     /* "стратегия", "гарантированно", "при любой игре" */
    bool helped;     /* "после неудачного хода" */
    bool past, able; /* "выиграл"; "мог выиграть" */
    bool optional; /* "Петя может выбрать, каким ходом выиграет Ваня" */
    int rival;     /* the player whose play `forced` or `helped` speaks of */
    int64_t first, last; /* the moves by which the win comes; `last` is -1 for any */
    bool may;            /* "может выиграть" */
    bool borrows_verb;   /* "…, но не первым" */
    bool needs_turn;     /* the other player errs later than at once */
    bool at_once;
    bool exact; /* one move is named, not a bound */
};

struct claims {
    struct problem *problem;
    ARRAY(struct claim) all;
    struct claim open;
    int subject;      /* the player last named */
    bool picks_end;   /* the least or the greatest start is wanted */
    bool after_comma; /* since the last word that counted */
    bool at_once; /* "сразу", "после любого хода": the open claim, if it names no move, means the next */
};

static const struct phrase EXACTLY = {"by exactly that move, with no sure win sooner",
                                      "ровно этим ходом, без гарантии выиграть раньше"};
static const struct phrase OR_SOONER = {"by that move or sooner", "этим ходом или раньше"};
static const struct phrase SURELY = {"whatever the other player does", "при любой игре соперника"};
static const struct phrase WITH_HELP = {"if the other player lets it happen", "если соперник это допустит"};

static const struct phrase NOT_SURELY = {"cannot be sure of winning", "не может выиграть наверняка"};
static const struct phrase NOT_EVEN_WITH_HELP = {"cannot win even with help",
                                                 "не может выиграть даже при ошибке соперника"};

static bool close_claim(struct claims *claims)
{
    struct claim *claim = &claims->open;
    if (!claim->win) {
        return true; /* what has been gathered belongs to the claim that follows */
    }
    claim->player = claim->player ? claim->player : claims->subject;
    claim->at_once = claims->at_once && !claim->turn;
    claims->at_once = false;
    bool done = array_push(claims->problem->job, &claims->all, *claim);
    *claim = (struct claim){0};
    return done;
}

static bool fill_slot(struct claims *claims, struct token **slot, struct token *token)
{
    if (*slot && !close_claim(claims)) {
        return false;
    }
    if (*slot) {
        return refuse(claims->problem, token->span,
                      SAY("I cannot tell what this refers to.", "Не понимаю, к чему это относится."));
    }
    *slot = token;
    return true;
}

/* "Выигрышная стратегия" and the "выиграть" that it allows are one claim. */
static bool read_win(struct claims *claims, struct token *token)
{
    struct claim *claim = &claims->open;
    bool is_strategy = token_means(token, "strategy|winning");
    if (claim->win && is_strategy != token_means(claim->win, "strategy|winning")) {
        claim->win = NULL;
    }
    bool done = fill_slot(claims, &claim->win, token);
    claim->forced |= is_strategy;
    claim->past |= token_means(token, "won");
    return done;
}

static bool read_manner(struct claims *claims, struct token *token)
{
    struct claim *claim = &claims->open;
    int rival = player_of(claims->problem, token);
    bool helps = !token_means(token, "always");
    /* "Петя не может выиграть, при любом ходе Пети Ваня…": this already speaks of the other's win. */
    bool of_next =
        (rival && rival == (claim->player ? claim->player : claims->subject)) || (helps && claim->able);
    if (of_next && !close_claim(claims)) {
        return false;
    }
    claim->rival = rival ? rival : claim->rival;
    claim->helped |= helps;
    claim->needs_turn |= token_means(token, "late_blunder");
    claim->forced |= !helps;
    return true;
}

static bool read_token(struct claims *claims, struct token *token)
{
    struct claim *claim = &claims->open;
    if (token_means(token, "name")) {
        int player = player_of(claims->problem, token);
        if (claim->player && claim->player != player && !claim->win) {
            return refuse_token(claims->problem, token);
        }
        bool done = !claim->player || (claim->player == player && !claim->turn) || close_claim(claims);
        claim->player = claims->subject = player;
        return done;
    }
    if (token_means(token, "option")) {
        struct claim option = {.player = player_of(claims->problem, token), .win = token, .optional = true};
        return close_claim(claims) && array_push(claims->problem->job, &claims->all, option);
    }
    if (token_means(token, "not|cannot")) {
        bool done = !(claim->win && claim->turn && claims->after_comma) || close_claim(claims);
        return done && fill_slot(claims, &claim->negation, token);
    }
    if (token_means(token, "win|won|lose|strategy|winning")) {
        return read_win(claims, token);
    }
    if (token_means(token, "turn|turns|made|ordinal")) {
        if (token_means(token, "ordinal") && !claims->subject) {
            return refuse_token(claims->problem, token); /* "второе по величине" */
        }
        claims->problem->counts_made |= token_means(token, "made");
        return fill_slot(claims, &claim->turn, token);
    }
    claims->at_once |= token_means(token, "at_once");
    claim->able |= token_means(token, "could");
    claim->may |= token_means(token, "can|chance");
    claim->past |= token_means(token, "past");
    claim->optional |= token_means(token, "varies");
    return !token_means(token, "always|blunder|late_blunder") || read_manner(claims, token);
}

static bool gather(struct claims *claims, struct clause clause)
{
    for (struct token *token = clause.begin; token < clause.end; token++) {
        if (token_means(token, "but|and|while|bullet|semicolon|stop|if")) {
            /* "Совершает не более одного хода и выигрывает" has no verb of winning before its "и". */
            if (!close_claim(claims)) {
                return false;
            }
        } else if (
            token_means(
                token,
                "name|option|not|cannot|win|won|lose|strategy|winning|turn|turns|made|ordinal|could|can|chance|always|blunder|late_blunder|varies|past|at_once")) {
            if (!read_token(claims, token)) {
                return false;
            }
        }
        claims->after_comma =
            token_means(token, "comma|open|dash") || (claims->after_comma && token->meaning->weak);
    }
    struct claim rest = claims->open;
    struct claim *last = claims->all.count ? &claims->all.items[claims->all.count - 1] : NULL;
    if (!rest.win && last && !last->helped && !last->past && token_means(rest.turn, "turn|turns|ordinal") &&
        (!rest.player || rest.player == last->player)) {
        claims->open.win = last->win;
        claims->open.borrows_verb = true;
    }
    if (claims->open.win) {
        return close_claim(claims);
    }
    if (rest.turn || rest.negation || ((rest.helped || rest.forced) && !last)) {
        return refuse(claims->problem, clause_span(clause),
                      SAY("I cannot tell who is to win here.", "Не понимаю, кто здесь должен выиграть."));
    }
    if (last) {
        last->helped |= rest.helped;
        last->forced |= rest.forced;
    }
    return true;
}

/* Reads "2", "1;2", "<=2", "<2" or ">=2". */
static bool read_turn(struct problem *problem, struct claim *claim)
{
    claim->last = -1;
    if (!claim->turn) {
        /* The first player's answer to a move of the second is his own second move. */
        claim->exact = claim->at_once;
        claim->first = claim->at_once ? 1 + (claim->player == 1 && (claim->rival || claim->helped)) : 0;
        claim->last = claim->at_once ? claim->first : -1;
        return true;
    }
    const char *value = claim->turn->value;
    size_t sign = strspn(value, "<>=");
    string_array list = snippet_split(problem->job, value + sign, ";");
    for (size_t i = 0; i < list.count; i++) {
        int64_t move = 0;
        if (!snippet_number(list.items[i], &move) || move < 0 || move > MOVES_AHEAD_MOST ||
            (i && move != claim->last + 1)) {
            return refuse_token(problem, claim->turn);
        }
        claim->first = i ? claim->first : move;
        claim->last = move;
    }
    claim->exact = !sign && list.count == 1;
    if (*value == '>') {
        claim->last = -1;
        return (!claim->negation && !claim->helped && !claim->past) || refuse_token(problem, claim->turn);
    }
    claim->first = sign ? 0 : claim->first;
    claim->last -= sign == 1;
    return claim->last >= 0 || refuse_token(problem, claim->turn);
}

static bool settle(struct problem *problem, struct claim *claim, const struct claim *before)
{
    /* "…, но не может выиграть быстрее". */
    if (token_means(claim->turn, "turns=sooner")) {
        claim->last = before ? before->last - 1 : -1;
        return (claim->negation && claim->last >= 0 && before->player == claim->player && !claim->helped) ||
               refuse_token(problem, claim->turn);
    }
    if (token_means(claim->win, "lose") && claim->player && !claim->turn && !claim->negation &&
        !claim->helped && !claim->at_once) {
        claim->player = 3 - claim->player;
        claim->rival = 0;
    } else if (token_means(claim->win, "lose")) {
        return refuse_token(problem, claim->win);
    }
    /* "Выигрывает не при любом ходе" does not deny the win. */
    if (token_means(claim->negation, "not") && token_means(claim->win, "win|won") &&
        claim->negation > claim->win && !claim->borrows_verb) {
        return refuse_token(problem, claim->negation);
    }
    if (!claim->player || claim->player == claim->rival || (claim->needs_turn && !claim->turn) ||
        (claim->helped && claim->forced) ||
        (claim->negation && (claim->past || (claim->helped && !claim->turn)))) {
        return refuse(
            problem, claim->win->span,
            SAY("I cannot tell who is to win here, or how.", "Не понимаю, кто и как здесь должен выиграть."));
    }
    return read_turn(problem, claim) &&
           (!claim->optional ||
            ((claim->last == 2 || !claim->turn) && claim->player == 2 && !claim->negation) ||
            refuse_token(problem, claim->win));
}

/* "У Пети есть стратегия" adds nothing to "Петя выигрывает вторым ходом" but that the win is sure. */
static void merge_general(struct claims *claims)
{
    for (struct claim *general = claims->all.items; general < claims->all.items + claims->all.count;
         general++) {
        bool is_general = !general->turn && !general->at_once && !general->negation && !general->helped &&
                          !general->optional;
        for (struct claim *claim = claims->all.items;
             is_general && claim < claims->all.items + claims->all.count; claim++) {
            if (claim != general && claim->win && claim->player == general->player &&
                (claim->turn || claim->at_once || claim->optional || claim->forced) && !claim->negation &&
                !claim->helped) {
                claim->forced |= !general->past;
                general->win = NULL;
            }
        }
    }
}

static const char *within(struct job *job, int player, int64_t moves)
{
    const char *name = player == 1 ? "first" : "second";
    return moves < 0 ? snippet_format(job, "%s()", name) : snippet_format(job, "%s(%d)", name, (int)moves);
}

/* The most moves within which the player is said to have no sure win, or -1. */
static int64_t denied_moves(const struct claims *claims, int player)
{
    int64_t moves = -1;
    for (size_t i = 0; i < claims->all.count; i++) {
        const struct claim *claim = &claims->all.items[i];
        moves = claim->negation && claim->player == player && claim->last > moves ? claim->last : moves;
    }
    return moves;
}

static bool is_hoped(const struct claims *claims, const struct claim *claim)
{
    bool other_could = false;
    for (size_t i = 0; i < claims->all.count; i++) {
        other_could |= claims->all.items[i].able && claims->all.items[i].player != claim->player;
    }
    /* Alone, "Ваня может выиграть первым ходом" is a mere chance, unless just one start is to have it. */
    bool is_chance =
        claim->may && claim->player == 2 && claim->last == 1 && claims->all.count == 1 && claims->picks_end;
    return !claim->negation && !claim->forced &&
           (claim->helped || is_chance || claim->past || other_could || (claim->able && claim->player == 2));
}

/* The claim in the rule language. `other` gets its second reading, if it has one. */
static const char *spell_claim(const struct claims *claims, const struct claim *claim,
                               struct other_reading *other)
{
    struct job *job = claims->problem->job;
    const char *name = claim->player == 1 ? "first" : "second";
    char class = claim->player == 1 ? 'W' : 'L';
    if (claim->optional) {
        return snippet_format(job, "%c2 and %s_may(1)", class, name);
    }
    if (claim->negation) {
        bool even_with_help = claim->helped && claim->exact;
        if (!claim->helped && claim->player == 2 && claim->last == 1 &&
            token_means(claim->negation, "cannot")) {
            *other = (struct other_reading){"not second_may(1)", &NOT_SURELY, &NOT_EVEN_WITH_HELP};
        }
        return snippet_not(job, even_with_help ? snippet_format(job, "%s_may(%d)", name, (int)claim->last)
                                               : within(job, claim->player, claim->last));
    }
    if (is_hoped(claims, claim)) {
        /* "Победил после неудачного хода" means with the next move. */
        int64_t first = claim->turn ? claim->first + !claim->first : 3 - claim->player;
        const char *formula = snippet_format(job, "%s_may(%d)", name, (int)first);
        for (int64_t move = first + 1; move <= claim->last; move++) {
            formula = snippet_format(job, "%s or %s_may(%d)", formula, name, (int)move);
        }
        if (!claim->helped && claim->exact) {
            *other =
                (struct other_reading){snippet_format(job, "%c%d", class, (int)first), &WITH_HELP, &SURELY};
        }
        return claim->player == 1 && claim->last == 1 ? "W1" : formula;
    }
    int64_t denied = denied_moves(claims, claim->player);
    int64_t sooner = denied > claim->first - 1 ? denied : claim->first - 1;
    const char *bounded = within(job, claim->player, claim->last);
    const char *exact = snippet_format(job, "%c%d", class, (int)claim->last);
    if (claim->last >= 2 && denied < claim->last - 1) {
        *other = claim->exact ? (struct other_reading){bounded, &EXACTLY, &OR_SOONER}
                              : (struct other_reading){exact, &OR_SOONER, &EXACTLY};
    } else if (claim->player == 2 && claim->last == 1 && !claim->forced) {
        *other = (struct other_reading){"second_may(1)", &SURELY, &WITH_HELP};
    }
    if (claim->last >= 1 && sooner == claim->last - 1) {
        return exact;
    }
    return sooner > 0 && sooner > denied
               ? snippet_and(job, bounded, snippet_not(job, within(job, claim->player, sooner)))
               : bounded;
}

/* Whether a negation says only what a sure win in another claim already does. */
static bool is_implied(const struct claims *claims, const struct claim *denial)
{
    for (size_t i = 0; i < claims->all.count; i++) {
        const struct claim *claim = &claims->all.items[i];
        if (claim->win && !claim->negation && !is_hoped(claims, claim) &&
            (claim->player != denial->player || (denial->last >= 0 && claim->last == denial->last + 1))) {
            return true;
        }
    }
    return false;
}

/* "Есть возможность выиграть первым ходом в случае ошибки", beside a sure win later, denies a sure one then.
 */
static bool deny_what_needs_help(struct claims *claims)
{
    for (size_t i = 0, count = claims->all.count; i < count; i++) {
        for (size_t j = 0; j < count; j++) {
            struct claim hope = claims->all.items[i];
            const struct claim *sure = &claims->all.items[j];
            if (hope.helped && hope.exact && !hope.negation && !sure->helped && !sure->negation &&
                sure->player == hope.player && sure->last > hope.last) {
                hope.negation = hope.win;
                hope.helped = false;
                return array_push(claims->problem->job, &claims->all, hope);
            }
        }
    }
    return true;
}

/* If both are to be sure of winning, or one both is and is not, something has been misread. */
static bool check_one_winner(const struct claims *claims)
{
    int winner = 0;
    for (size_t i = 0; i < claims->all.count; i++) {
        const struct claim *claim = &claims->all.items[i];
        if (!claim->win || claim->negation || is_hoped(claims, claim)) {
            continue;
        }
        if (winner && winner != claim->player) {
            return refuse(claims->problem, claim->win->span,
                          SAY("As I read this, both players are to be sure of winning.",
                              "Выходит, что гарантированно выигрывают оба игрока."));
        }
        winner = claim->player;
        for (const struct claim *denial = claims->all.items; denial < claims->all.items + claims->all.count;
             denial++) {
            if (denial->negation && denial->player == winner &&
                (denial->last < 0 || (claim->last >= 0 && denial->last >= claim->last))) {
                return refuse(claims->problem, denial->negation->span,
                              SAY("As I read this, the question contradicts itself.",
                                  "Выходит, что вопрос противоречит сам себе."));
            }
        }
    }
    return true;
}

bool claims_read(struct problem *problem, struct clause clause, const char **condition,
                 struct other_reading *reading)
{
    struct claims claims = {.problem = problem, .picks_end = clause_has(clause, "min|max")};
    bool done = gather(&claims, clause);
    for (size_t i = 0; done && i < claims.all.count; i++) {
        done = settle(problem, &claims.all.items[i], i ? &claims.all.items[i - 1] : NULL);
    }
    if (!done || !deny_what_needs_help(&claims)) {
        return false;
    }
    merge_general(&claims);
    if (!check_one_winner(&claims)) {
        return false;
    }
    const char *otherwise = NULL;
    *condition = NULL;
    for (size_t i = 0; i < claims.all.count; i++) {
        const struct claim *claim = &claims.all.items[i];
        struct other_reading other = {0};
        if (!claim->win || (claim->negation && !claim->helped && is_implied(&claims, claim))) {
            continue;
        }
        const char *formula = spell_claim(&claims, claim, &other);
        string_array parts = snippet_split(problem->job, formula, strstr(formula, " or ") ? ";" : " and ");
        for (size_t j = 0; j < parts.count; j++) {
            *condition = snippet_and(problem->job, *condition, parts.items[j]);
        }
        otherwise = snippet_and(problem->job, otherwise, other.condition ? other.condition : formula);
        *reading = other.condition ? other : *reading;
    }
    struct token *ways = clause_find(clause, "ways");
    if (ways) {
        /* The language counts the first player's winning moves at any length, so a length must not be named.
         */
        if (!*condition || (strcmp(*condition, "first()") != 0)) {
            return refuse_token(problem, ways);
        }
        *condition = snippet_format(problem->job, "winning_moves == %s", ways->value);
    }
    reading->condition = reading->condition ? otherwise : NULL;
    return true;
}
