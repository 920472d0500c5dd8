/* Who is said to win or lose: the player who moved last, or the other. */
#include "exam/reader/game/verdicts.h"

struct token *verdict_subject(struct clause clause, struct token *verdict)
{
    struct token *token = verdict;
    while (token > clause.begin && !token_means(token - 1, "comma") &&
           (token[-1].meaning->weak || token_means(token - 1, "dash|same_case"))) {
        token--;
    }
    return token_follows(clause, token, "rival") ? token - 1 : verdict;
}

static bool is_of_rival(struct clause clause, struct token *verdict)
{
    return clause_has(clause_part(clause, verdict), "rival") || verdict_subject(clause, verdict) != verdict;
}

/* Of "один выигрывает, а его соперник проигрывает", the half without the rival speaks of the mover. */
static bool read_verdict(struct problem *problem, struct clause clause, bool is_stuck, enum result *result)
{
    struct token *win = clause_find(clause, "win|won");
    struct token *lose = clause_find(clause, "lose");
    bool wins = win != NULL;
    if (win && lose) {
        wins = is_of_rival(clause, lose);
        if (wins == is_of_rival(clause, win)) {
            return refuse_token(problem, lose);
        }
    } else {
        struct token *rival = clause_find(clause, "rival");
        struct token *verdict = win ? win : lose;
        /* "…проигрывает, а его соперник…" has begun to say something else of the rival. */
        if (rival && verdict &&
            clause_has((struct clause){verdict, rival > verdict ? rival : verdict}, "while|but|and")) {
            return refuse_token(problem, rival);
        }
        wins ^= rival != NULL;
    }
    *result = !win && !lose ? UNSAID : wins != is_stuck ? MOVER_WINS : MOVER_LOSES;
    return true;
}

/* "Тот, кто…" must be told by having made the last move. */
static bool is_of_another(const struct problem *problem, struct clause clause, bool has_condition,
                          bool has_verdict)
{
    if (!has_condition && clause_has(clause, "turn=1|ordinal=1") &&
        !clause_has(clause, "last_move|end|get")) {
        return true;
    }
    struct token *player = clause_find(clause, "player");
    if (player && token_follows(clause, player, "this") && has_beginning(problem, player - 1, "эт")) {
        return false;
    }
    /* "Кто делает ход при 40 камнях" and "кто ходит после последнего хода" are the other player. */
    struct token *move = clause_find(clause, "move");
    if (move && has_verdict && !clause_has(clause, "credited") &&
        (token_means(move, "move=verb") ||
         (token_follows(clause, move, "do") && !has_beginning(problem, move - 1, "сделавш"))) &&
        !clause_has((struct clause){move, clause.end}, "which|lead|result|get|must") &&
        !clause_has(clause_part(clause, move), "rival|that=")) {
        return true;
    }
    return has_verdict && clause_has(clause, "who|which|player") &&
           !clause_has(
               clause,
               "last_move|last|get|after|do|lead|equal|reach|end|rival|it|own|otherwise|same_case|test=@ == 0");
}

bool result_read(struct problem *problem, struct clause clause, bool is_stuck, bool has_condition,
                 enum result *result)
{
    if (!read_verdict(problem, clause, is_stuck && !clause_has(clause, "after"), result)) {
        return false;
    }
    if (is_of_another(problem, clause, has_condition, *result && !is_stuck)) {
        return refuse(problem, clause_span(clause),
                      SAY("I cannot tell which player this is.", "Не понимаю, о каком игроке идёт речь."));
    }
    /* "…, иначе его противник". */
    struct token *rival = *result ? NULL : clause_find(clause, "rival");
    if (rival) {
        *result = problem->last_result == MOVER_WINS ? MOVER_LOSES : MOVER_WINS;
    }
    return !rival || problem->last_result || refuse_token(problem, rival);
}
