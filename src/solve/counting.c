#include "solve/counting.h"

int64_t rules_winner_moves(const struct rules *rules, struct verdict verdict)
{
    if (!rules->count_made || verdict.plies == PLIES_UNKNOWN) {
        return verdict_winner_moves(verdict);
    }
    return (verdict.plies + (verdict.outcome == OUTCOME_WIN)) / 2;
}

int64_t rules_last_ply(const struct rules *rules, enum outcome outcome, int64_t moves)
{
    return 2 * moves - (outcome == OUTCOME_WIN) + rules->count_made;
}

void class_spell(struct text *text, const struct rules *rules, struct verdict verdict)
{
    static const struct phrase LETTERS[] = {
        [OUTCOME_DRAW] = {"draw", "ничья"}, [OUTCOME_WIN] = {"W", "В"}, [OUTCOME_LOSS] = {"L", "П"}};
    if (verdict.outcome != OUTCOME_DRAW && verdict.plies == 0) {
        text_say(text, SAY("end", "конец"));
        return;
    }
    text_add(text, phrase_in(&LETTERS[verdict.outcome], text->job->language));
    if (verdict.outcome != OUTCOME_DRAW && verdict.plies != PLIES_UNKNOWN) {
        text_add_number(text, rules_winner_moves(rules, verdict));
    }
}

struct demand claim_demand(const struct rules *rules, const struct expression *claim)
{
    enum operation kind = claim->operation;
    enum outcome outcome = claim_is_of_first(kind) ? OUTCOME_WIN : OUTCOME_LOSS;
    if (claim_is_possible(kind)) {
        return (struct demand){outcome, possible_win_ply(claim), -1, true};
    }
    int64_t plies = claim->value == ANY_LENGTH ? INT64_MAX : rules_last_ply(rules, outcome, claim->value);
    return (struct demand){outcome, plies, claim_is_class(kind) ? plies - 2 : -1, false};
}
