/*
 * Who wins, and when. A claim is a player, a verb of winning, and perhaps a move, a negation and a word on
 * how the other player plays, in any order. A conjunction, or a second of any of these, begins the next
 * claim.
 */
#include "exam/reader/questions/claims.h"

#include <string.h>

struct gatherer {
    struct claims claims;
    struct claim open;
    struct token *end;   /* of the clause */
    struct token *plies; /* "игра длилась три хода" */
    int subject;         /* the player last named */
    bool in_claim;       /* the sentence has spoken of a player or a win */
    bool wished;         /* the sentence has "чтобы" or "бы", so a past tense reports no play */
    bool after_comma, after_only; /* since the last word that counted */
    bool after_and;               /* the open claim began at an "и" */
};

static bool close_claim(struct gatherer *gatherer)
{
    struct claim *claim = &gatherer->open;
    if (!claim->win) {
        return true; /* what has been gathered belongs to the claim that follows */
    }
    claim->player = claim->player ? claim->player : gatherer->subject;
    claim->at_once &= !claim->turn;
    claim->past &= !gatherer->wished;
    bool done = array_push(gatherer->claims.problem->job, &gatherer->claims.all, *claim);
    *claim = (struct claim){0};
    return done;
}

static bool fill_slot(struct gatherer *gatherer, struct token **slot, struct token *token)
{
    if (*slot && !close_claim(gatherer)) {
        return false;
    }
    if (*slot) {
        return refuse(gatherer->claims.problem, token->span,
                      SAY("I cannot tell what this refers to.", "Не понимаю, к чему это относится."));
    }
    *slot = token;
    return true;
}

/* "Выигрышная стратегия" and the "выиграть" that it allows are one claim. */
static bool read_win(struct gatherer *gatherer, struct token *token)
{
    struct claim *claim = &gatherer->open;
    bool is_strategy = token_means(token, "strategy|winning");
    if (claim->win && is_strategy != token_means(claim->win, "strategy|winning")) {
        claim->win = NULL;
    }
    bool done = fill_slot(gatherer, &claim->win, token);
    claim->forced |= is_strategy;
    claim->past |= token_means(token, "won");
    return done;
}

static bool read_manner(struct gatherer *gatherer, struct token *token)
{
    struct claim *claim = &gatherer->open;
    int rival =
        token_means(token, "always=it") ? gatherer->subject : player_of(gatherer->claims.problem, token);
    bool helps = !token_means(token, "always");
    /* "Петя не может выиграть, при любом ходе Пети Ваня…": this already speaks of the other's win. */
    bool of_next = rival && rival == (claim->player ? claim->player : gatherer->subject);
    if ((of_next || (helps && claim->able)) && !token_means(claim->win, "lose") && !close_claim(gatherer)) {
        return false;
    }
    claim->rival = rival ? rival : claim->rival;
    claim->manner = rival && !helps ? token : claim->manner;
    claim->helped |= helps;
    claim->only_helped |= helps && gatherer->after_only;
    claim->sometimes |= token_means(token, "some_play");
    claim->needs_turn |= token_means(token, "late_blunder");
    claim->forced |= !helps;
    claim->any_move |= !helps && (has_ending(gatherer->claims.problem, token, "ходе") ||
                                  has_ending(gatherer->claims.problem, token, "ход"));
    return true;
}

static bool read_name(struct gatherer *gatherer, struct token *token)
{
    struct claim *claim = &gatherer->open;
    int player = player_of(gatherer->claims.problem, token);
    if (claim->player && claim->player != player && !claim->win) {
        return refuse_token(gatherer->claims.problem, token);
    }
    /* "У Пети нет стратегии, которая позволит Ване выиграть". */
    if (claim->player && claim->player != player && token_means(claim->win, "strategy") &&
        token_means(token - 1, "let")) {
        return refuse_token(gatherer->claims.problem, token);
    }
    /* "Нет стратегии, позволяющей Ване выиграть" is one claim; "есть стратегия, Ваня не может" is two. */
    bool goes_on = claim->player == player && !claim->turn && (claim->negation || !gatherer->after_comma);
    bool done = !claim->player || goes_on || close_claim(gatherer);
    claim->player = gatherer->subject = player;
    return done;
}

static bool read_negation(struct gatherer *gatherer, struct token *token)
{
    struct claim *claim = &gatherer->open;
    const struct token *next = token + 1 < gatherer->end ? token + 1 : NULL;
    /* "Не самое маленькое S" denies no claim. */
    if (token_means(clause_stray((struct clause){token + 1, gatherer->end}, ""),
                    "min|max|all|variable|number|again|how_many|total") &&
        !token_means(next, PUNCTUATION)) {
        return refuse_token(gatherer->claims.problem, token);
    }
    bool denies_turn = !claim->turn && token_means(next, "turn|turns"); /* "выигрывает не первым ходом" */
    /* "Стратегии выиграть сразу у него нет". */
    next = token_means(next, "be|have") ? next + 1 : next;
    claim->denied_last = claim->win && (!next || next == gatherer->end || token_means(next, PUNCTUATION));
    bool is_new =
        !claim->denied_last && ((gatherer->after_comma && (claim->turn || claim->forced)) || denies_turn);
    return (!is_new || close_claim(gatherer)) && fill_slot(gatherer, &claim->negation, token);
}

static bool read_token(struct gatherer *gatherer, struct token *token)
{
    struct problem *problem = gatherer->claims.problem;
    struct claim *claim = &gatherer->open;
    if (token_means(token, "name")) {
        return read_name(gatherer, token);
    }
    if (token_means(token, "option")) {
        struct claim option = {.player = player_of(problem, token), .win = token, .optional = true};
        return close_claim(gatherer) && array_push(problem->job, &gatherer->claims.all, option);
    }
    if (token_means(token, "not|cannot|never")) {
        bool done = read_negation(gatherer, token);
        claim->helped |= token_means(token, "never");
        claim->despite |= token_means(token, "never");
        return done;
    }
    if (token_means(token, "win|won|lose|strategy|winning")) {
        return read_win(gatherer, token);
    }
    if (token_means(token, "plies")) {
        bool is_first = !gatherer->plies && !claim->negation;
        gatherer->plies = token;
        return is_first || refuse_token(problem, token);
    }
    if (token_means(token, "turn|turns|made|ordinal")) {
        if (token_means(token, "ordinal") && !gatherer->in_claim) {
            return refuse_token(problem, token); /* "второе по величине" */
        }
        problem->counts_made |= token_means(token, "made");
        return fill_slot(gatherer, &claim->turn, token);
    }
    /* "Не может выиграть даже после ошибки" is plain; "выигрывает, даже если ошибётся" is of his own. */
    if (token_means(token, "despite") && !claim->negation) {
        return refuse_token(problem, token);
    }
    claim->despite |= token_means(token, "despite|no_play");
    claim->at_once |= token_means(token, "at_once");
    claim->able |= token_means(token, "could");
    claim->may |= token_means(token, "can|chance");
    claim->past |= token_means(token, "past");
    claim->optional |= token_means(token, "varies");
    return !token_means(token, "always|blunder|late_blunder|some_play|no_play") ||
           read_manner(gatherer, token);
}

/* "…, но не первым" has the verb of the claim before it, and "…, а Ваня может" has its move too. */
static bool close_sentence(struct gatherer *gatherer)
{
    struct claim *rest = &gatherer->open;
    size_t count = gatherer->claims.all.count;
    const struct claim *last = count && !rest->win ? &gatherer->claims.all.items[count - 1] : NULL;
    bool of_other = last && rest->player && rest->player != last->player;
    bool is_bare =
        token_means(rest->turn, "ordinal") && !rest->negation && !rest->may && !rest->forced && !rest->player;
    /* In "не может выиграть первым ходом и вторым" the negation may be of both. */
    if (last && last->negation && gatherer->after_and && rest->turn && !rest->negation && !rest->may &&
        !rest->forced && !rest->player) {
        return cannot_tell_who(gatherer->claims.problem, rest->turn->span);
    }
    if (last && !last->helped && !last->past && !token_means(rest->turn, "made") && !is_bare &&
        (rest->turn || (of_other && (rest->negation || rest->may || last->negation)))) {
        rest->win = last->win;
        rest->turn = rest->turn ? rest->turn : last->turn;
        rest->forced |= of_other && last->forced && !rest->helped;
        rest->borrows_verb = true;
    }
    /* "А для Вани?" */
    if (last && !rest->win && rest->player && !rest->turn && !rest->helped && !rest->may && !rest->able &&
        !rest->negation) {
        return cannot_tell_who(gatherer->claims.problem, last->win->span);
    }
    return close_claim(gatherer);
}

/* The length of the whole game, as the winner's own moves. The one who moved last must be the winner. */
static bool apply_plies(struct gatherer *gatherer)
{
    struct problem *problem = gatherer->claims.problem;
    struct token *plies = gatherer->plies;
    size_t sign = strncmp(plies->value, "<=", strlen("<=")) == 0 ? strlen("<=") : 0;
    int64_t count = 0;
    if (!snippet_number(plies->value + sign, &count) || count < 1 || count > MOVES_AHEAD_MOST ||
        gatherer->claims.all.count > 1 || (sign && !gatherer->claims.all.count)) {
        return refuse_token(problem, plies);
    }
    if (!gatherer->claims.all.count) {
        gatherer->open.win = plies;
        gatherer->open.player = 2 - (int)(count % 2);
        gatherer->open.past = !gatherer->open.forced;
        if (!close_claim(gatherer)) {
            return false;
        }
    }
    struct claim *claim = gatherer->claims.all.items;
    plies->value =
        snippet_format(problem->job, "%.*s%d", (int)sign, "<=", (int)(count + (claim->player == 1)) / 2);
    bool agrees = (sign || claim->player == 2 - count % 2) && !claim->negation &&
                  (!claim->turn || strcmp(claim->turn->value, plies->value) == 0);
    claim->turn = plies;
    return agrees || refuse_token(problem, plies);
}

static bool gather(struct gatherer *gatherer, struct clause clause)
{
    for (struct token *token = clause.begin; token < clause.end; token++) {
        /* "Совершает не более одного хода и выигрывает" has no verb of winning before its "и". */
        bool done = token_means(token, "stop") ? close_sentence(gatherer)
                    : token_means(token, "but|and|while|besides|bullet|semicolon|if")
                        ? close_claim(gatherer)
                        : read_token(gatherer, token);
        if (!done) {
            return false;
        }
        gatherer->in_claim = !token_means(token, "stop") &&
                             (gatherer->in_claim || token_means(token, "name|win|won|can|cannot"));
        gatherer->wished =
            !token_means(token, "stop") && (gatherer->wished || token_means(token, "that=order|must|would"));
        gatherer->after_and =
            token_means(token, "and") || (gatherer->after_and && !token_means(token, "but|while|comma|stop"));
        gatherer->after_comma =
            token_means(token, "comma|open|dash") || (gatherer->after_comma && token->meaning->weak);
        gatherer->after_only = token_means(token, "just") ||
                               (gatherer->after_only && (token->meaning->weak || token_means(token, "if")));
    }
    if (!close_sentence(gatherer) || (gatherer->plies && !apply_plies(gatherer))) {
        return false;
    }
    struct claim rest = gatherer->open;
    size_t count = gatherer->claims.all.count;
    if (rest.turn || rest.negation || ((rest.helped || rest.forced) && !count) ||
        ((rest.forced || rest.helped) && rest.rival == gatherer->claims.all.items[count - 1].player &&
         !token_means(gatherer->claims.all.items[count - 1].win, "lose"))) {
        return cannot_tell_who(gatherer->claims.problem, clause_span(clause));
    }
    if (count) {
        struct claim *last = &gatherer->claims.all.items[count - 1];
        last->helped |= rest.helped;
        last->only_helped |= rest.only_helped;
        last->forced |= rest.forced;
    }
    return true;
}

/* If both play their best, a win that merely happened was a sure one. False if somebody is to err. */
static bool assume_best_play(struct claims *claims)
{
    bool helped = false;
    for (size_t i = 0; i < claims->all.count; i++) {
        helped |= claims->all.items[i].helped;
    }
    for (size_t i = 0; i < claims->all.count && !helped; i++) {
        claims->all.items[i].forced = true;
    }
    return !helped;
}

bool claims_read(struct problem *problem, struct clause clause, const char **condition,
                 struct other_reading *reading)
{
    struct gatherer gatherer = {.claims = {.problem = problem, .picks_end = clause_has(clause, "min|max")},
                                .end = clause.end};
    struct claims *claims = &gatherer.claims;
    bool done = gather(&gatherer, clause);
    for (size_t i = 0; done && i < claims->all.count; i++) {
        done = claim_settle(problem, &claims->all.items[i], i ? &claims->all.items[i - 1] : NULL);
    }
    struct token *perfect = clause_find(clause, "perfect_play");
    if (done && (perfect || problem->plays_perfectly) && !assume_best_play(claims) && perfect) {
        return refuse_token(problem, perfect);
    }
    if (!done || !claims_spell(claims, condition, reading)) {
        return false;
    }
    struct token *ways = clause_find(clause, "ways");
    if (!ways) {
        return true;
    }
    bool is_bounded = *condition && **condition == 'W' && !strchr(*condition, ' ') && (*condition)[1] != '1';
    if (!is_bounded && (!*condition || strcmp(*condition, "first()") != 0)) {
        return refuse_token(problem, ways);
    }
    if (is_bounded) {
        note(problem,
             SAY("I count as winning every first move that wins, however long that takes.",
                 "Выигрышным считаю любой первый ход, ведущий к победе, сколько бы ходов она ни заняла."));
    }
    *condition = snippet_and(problem->job, is_bounded ? *condition : NULL,
                             snippet_format(problem->job, "winning_moves == %s", ways->value));
    reading->condition = NULL;
    return true;
}
