/* One claim by itself: which moves it names, and whether its parts fit together. */
#include "exam/reader/questions/claims.h"

#include <string.h>

bool cannot_tell_who(struct problem *problem, struct span span)
{
    return refuse(
        problem, span,
        SAY("I cannot tell who is to win here, or how.", "Не понимаю, кто и как здесь должен выиграть."));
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
        claim->first += sign == 1;
        claim->last = -1;
        return (!claim->negation && !claim->helped && !claim->past) || refuse_token(problem, claim->turn);
    }
    claim->first = sign ? 0 : claim->first;
    claim->last -= sign == 1;
    return claim->last >= 0 || refuse_token(problem, claim->turn);
}

/* "Петя проигрывает" is a sure win for Vanya, whoever is said to play anyhow. */
static bool turn_loss_round(struct problem *problem, struct claim *claim)
{
    if (!claim->player || claim->turn || claim->negation || claim->helped || claim->at_once || claim->may ||
        claim->able) {
        return refuse_token(problem, claim->win);
    }
    claim->player = 3 - claim->player;
    claim->rival = 0;
    return true;
}

bool claim_settle(struct problem *problem, struct claim *claim, const struct claim *before)
{
    /* "…, но не может выиграть быстрее". */
    if (token_means(claim->turn, "turns=sooner")) {
        claim->last = before ? before->last - 1 : -1;
        return (claim->negation && claim->last >= 0 && before->player == claim->player && !claim->helped) ||
               refuse_token(problem, claim->turn);
    }
    if (token_means(claim->win, "lose") && !turn_loss_round(problem, claim)) {
        return false;
    }
    /* Who ends the game need not be who wins it. */
    if ((problem->loss.count || problem->last_loses) &&
        (token_means(claim->turn, "plies") || token_means(claim->win, "win=ends|won=ends"))) {
        return cannot_tell_who(problem, claim->win->span);
    }
    /* "Выигрывает не при любом ходе" does not deny the win. */
    if (token_means(claim->negation, "not") && token_means(claim->win, "win|won") &&
        claim->negation > claim->win && !claim->borrows_verb && !claim->denied_last) {
        return refuse_token(problem, claim->negation);
    }
    /* "Выигрывает, но не вторым ходом" leaves the first; "при любом ходе не может" may mean never. */
    if (claim->negation &&
        ((claim->borrows_verb && before && !before->turn &&
          token_means(claim->turn, "turn=2|turn=3|ordinal=2")) ||
         (claim->manner && (claim->player == 2 || !token_means(claim->turn, "turn=1|turns=1")) &&
          (has_beginning(problem, claim->manner, "как") ||
           (claim->manner < claim->negation && claim->player == 2 &&
            token_means(claim->negation, "cannot")))))) {
        return refuse_token(problem, claim->negation);
    }
    /* Before Petya's first move nobody has played, so "при любом ходе" would be of his own. */
    if (claim->any_move && claim->player == 1 && !claim->rival && !claim->negation &&
        (!claim->turn || token_means(claim->turn, "turn=1|turns=1"))) {
        return cannot_tell_who(problem, claim->win->span);
    }
    claim->helped &= !(claim->negation && claim->sometimes);
    if (!claim->player || claim->player == claim->rival || (claim->needs_turn && !claim->turn) ||
        (claim->sometimes && !claim->rival && !claim->turn && !claim->at_once && !claim->negation) ||
        (claim->helped && claim->forced) ||
        (claim->only_helped && !token_means(claim->turn, "turn=1|turn=2|turn=3") && claim->turn) ||
        (claim->negation && (claim->past || (claim->helped && !(claim->turn && claim->despite))))) {
        return cannot_tell_who(problem, claim->win->span);
    }
    return read_turn(problem, claim) &&
           (!claim->optional ||
            ((claim->last == 2 || !claim->turn) && claim->player == 2 && !claim->negation) ||
            refuse_token(problem, claim->win));
}
