/* The usual any/all recursion, in three-valued logic. */
#include "solve/ranges/lookahead.h"

#include "solve/counting.h"

enum { POSITIONS_BETWEEN_POLLS = 1 << 12 };

/* A look at all the moves of one position. */
struct survey {
    const struct lookahead *lookahead;
    enum outcome outcome; /* that the player to move is to be sure of */
    int64_t plies;
    enum truth found; /* a move that proves a win, or that refutes a loss */
};

static bool spend(const struct lookahead *lookahead, int64_t plies)
{
    if (--*lookahead->effort % POSITIONS_BETWEEN_POLLS == 0 && !job_poll(lookahead->job)) {
        *lookahead->effort = 0;
    }
    return *lookahead->effort > 0 && plies <= LOOKAHEAD_MOST_PLIES;
}

static enum truth survey_moves(struct survey survey, const struct estimate *position, estimate_visitor visit)
{
    if (!spend(survey.lookahead, survey.plies)) {
        return MAYBE;
    }
    estimate_moves(survey.lookahead->rules, position, survey.lookahead->stretch, visit, &survey);
    return survey.found;
}

static bool weigh_move(void *context, const struct estimate *to, enum truth exists)
{
    struct survey *survey = context;
    enum truth decisive =
        survey->outcome == OUTCOME_WIN
            ? lookahead_settles(survey->lookahead, to, OUTCOME_LOSS, survey->plies - 1)
            : truth_not(lookahead_settles(survey->lookahead, to, OUTCOME_WIN, survey->plies - 1));
    survey->found = truth_or(survey->found, truth_and(exists, decisive));
    return survey->found != YES;
}

/* `position` is unfinished. */
static enum truth forces(const struct lookahead *lookahead, const struct estimate *position,
                         enum outcome outcome, int64_t plies)
{
    if (plies < 0 || (plies == 0 && outcome == OUTCOME_WIN)) {
        return NO;
    }
    if (plies == 0) {
        return truth_not(estimate_has_move(lookahead->rules, position, lookahead->stretch));
    }
    enum truth found = survey_moves((struct survey){lookahead, outcome, plies, NO}, position, weigh_move);
    return outcome == OUTCOME_WIN ? found : truth_not(found);
}

enum truth lookahead_settles(const struct lookahead *lookahead, const struct estimate *position,
                             enum outcome outcome, int64_t plies)
{
    enum truth ended = truth_at(lookahead->rules->end, position, lookahead->stretch);
    if (ended == NO) {
        return forces(lookahead, position, outcome, plies);
    }
    enum truth has_won = truth_at(lookahead->rules->lose, position, lookahead->stretch);
    enum truth if_ended = outcome == OUTCOME_WIN ? has_won : truth_not(has_won);
    return ended == YES || forces(lookahead, position, outcome, plies) == if_ended ? if_ended : MAYBE;
}

static bool follow_move(void *context, const struct estimate *to, enum truth exists)
{
    struct survey *survey = context;
    const struct lookahead *lookahead = survey->lookahead;
    enum truth fits = survey->plies == 1 ? lookahead_settles(lookahead, to, OUTCOME_LOSS, 0)
                                         : truth_not(truth_at(lookahead->rules->end, to, lookahead->stretch));
    if (survey->plies > 1 && fits != NO) {
        struct survey next = {.lookahead = lookahead, .plies = survey->plies - 1, .found = NO};
        fits = truth_and(fits, survey_moves(next, to, follow_move));
    }
    survey->found = truth_or(survey->found, truth_and(exists, fits));
    return survey->found != YES;
}

enum truth lookahead_claim(const struct lookahead *lookahead, const struct estimate *position,
                           const struct expression *claim)
{
    if (claim->value == ANY_LENGTH) {
        return MAYBE;
    }
    struct demand demand = claim_demand(lookahead->rules, claim);
    if (demand.by_any_play) {
        struct survey survey = {.lookahead = lookahead, .plies = demand.plies, .found = NO};
        return demand.plies < 1 ? NO : survey_moves(survey, position, follow_move);
    }
    enum truth in_time = truth_not(forces(lookahead, position, demand.outcome, demand.not_by));
    return in_time == NO ? NO : truth_and(in_time, forces(lookahead, position, demand.outcome, demand.plies));
}
