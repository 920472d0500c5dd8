/* Claims in the rule language: what each means beside the others, and its second reading if it has one. */
#include "exam/reader/questions/claims.h"

#include <string.h>

static const struct phrase EXACTLY = {"by exactly that move, with no sure win sooner",
                                      "ровно этим ходом, без гарантии выиграть раньше"};
static const struct phrase OR_SOONER = {"by that move or sooner", "этим ходом или раньше"};
static const struct phrase SURELY = {"whatever the other player does", "при любой игре соперника"};
static const struct phrase WITH_HELP = {"if the other player lets it happen", "если соперник это допустит"};

static const struct phrase NOT_SURELY = {"cannot be sure of winning", "не может выиграть наверняка"};
static const struct phrase NOT_EVEN_WITH_HELP = {"cannot win even with help",
                                                 "не может выиграть даже при ошибке соперника"};

/* "У Пети есть стратегия" adds nothing to "Петя выигрывает вторым ходом" but that the win is sure. */
static void merge_general(struct claims *claims)
{
    for (size_t i = 0; i < claims->all.count; i++) {
        struct claim *general = &claims->all.items[i];
        bool is_general = !general->turn && !general->at_once && !general->negation && !general->optional;
        for (struct claim *claim = claims->all.items;
             is_general && claim < claims->all.items + claims->all.count; claim++) {
            if (claim != general && claim->win && claim->player == general->player &&
                (claim->turn || claim->at_once || claim->optional || claim->forced) && !claim->negation &&
                (general->helped || general->past ? claim->helped || claim->past || !general->helped
                                                  : !claim->helped)) {
                claim->forced |= !general->past && !general->helped;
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
    if (claim->last >= 1 && (sooner == claim->last - 1 || (claim->player == 1 && claim->last == 1))) {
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
            bool is_sure_later =
                !sure->helped && !sure->negation && sure->player == hope.player && sure->last > hope.last;
            if (hope.helped && hope.exact && !hope.negation && (is_sure_later || hope.only_helped)) {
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
            bool is_later = denial->win && denial->turn && !denial->negation && !is_hoped(claims, denial) &&
                            claim->last > 0 && denial->first > claim->last;
            if (denial->player == winner &&
                (is_later || (denial->negation &&
                              (denial->last < 0 || (claim->last >= 0 && denial->last >= claim->last))))) {
                return refuse(claims->problem, (is_later ? denial->turn : denial->negation)->span,
                              SAY("As I read this, the question contradicts itself.",
                                  "Выходит, что вопрос противоречит сам себе."));
            }
        }
    }
    return true;
}

bool claims_spell(struct claims *claims, const char **condition, struct other_reading *reading)
{
    if (!deny_what_needs_help(claims)) {
        return false;
    }
    merge_general(claims);
    if (!check_one_winner(claims)) {
        return false;
    }
    const char *otherwise = NULL;
    *condition = NULL;
    for (size_t i = 0; i < claims->all.count; i++) {
        const struct claim *claim = &claims->all.items[i];
        struct other_reading other = {0};
        if (!claim->win || (claim->negation && !claim->helped && is_implied(claims, claim))) {
            continue;
        }
        if (claim->past && !claim->forced && !claim->helped && !claim->turn && !claim->at_once) {
            return refuse(claims->problem, claim->win->span,
                          SAY("It is not said with which move this player won.",
                              "Не сказано, каким ходом выиграл этот игрок."));
        }
        const char *formula = spell_claim(claims, claim, &other);
        string_array parts =
            snippet_split(claims->problem->job, formula, strstr(formula, " or ") ? ";" : " and ");
        for (size_t j = 0; j < parts.count; j++) {
            *condition = snippet_and(claims->problem->job, *condition, parts.items[j]);
        }
        otherwise = snippet_and(claims->problem->job, otherwise, other.condition ? other.condition : formula);
        *reading = other.condition ? other : *reading;
    }
    reading->condition = reading->condition ? otherwise : NULL;
    return true;
}
