/* The usual any/all recursion, in three-valued logic. */
#include "solve/ranges/lookahead.h"

#include "solve/counting.h"

#include <string.h>

enum {
    MOVES_BETWEEN_POLLS = 1 << 14,
    LEAST_SCOUTED_PLIES = 3,
    LEAST_REMEMBERED_PLIES = 4,
    GLANCE_PLIES = 3,
    GLANCE_EFFORT = 1 << 12
};

/* A look at all the moves of one position. */
struct survey {
    struct lookahead *lookahead;
    enum outcome outcome; /* that the player to move is to be sure of; a draw to follow any play */
    int64_t plies;
    enum truth found; /* a move that proves a win, or that refutes a loss */
};

void lookahead_begin(struct lookahead *lookahead, struct stretch *stretch)
{
    if (lookahead->asked.count > 0) {
        interner_free(lookahead->job, &lookahead->asked);
        lookahead->asked = (struct interner){0};
        lookahead->answers.count = 0;
    }
    lookahead->stretch = stretch;
    lookahead->was_too_deep = false;
}

static void spend(struct lookahead *lookahead)
{
    int64_t polls = *lookahead->effort / MOVES_BETWEEN_POLLS;
    *lookahead->effort -= lookahead->stretch->work;
    lookahead->stretch->work = 0;
    if (*lookahead->effort / MOVES_BETWEEN_POLLS != polls && !job_poll(lookahead->job)) {
        *lookahead->effort = 0;
    }
}

/* Not inlined, to keep its key off the stack of the recursion. */
__attribute__((noinline)) static bool number_survey(const struct survey *survey,
                                                    const struct estimate *position, uint32_t *number)
{
    struct lookahead *lookahead = survey->lookahead;
    struct estimate key[RULES_MOST_NUMBERS + 1];
    key[0] = estimate_line(survey->outcome, survey->plies);
    memcpy(key + 1, position, lookahead->rules->count * sizeof *key);
    return interner_add(lookahead->job, &lookahead->asked, key, (lookahead->rules->count + 1) * sizeof *key,
                        number);
}

static enum truth survey_moves(struct survey survey, const struct estimate *position, estimate_visitor visit)
{
    struct lookahead *lookahead = survey.lookahead;
    bool is_remembered = survey.plies >= LEAST_REMEMBERED_PLIES;
    uint32_t number = 0;
    if (*lookahead->effort <= 0 || (is_remembered && !number_survey(&survey, position, &number))) {
        return MAYBE;
    }
    if (is_remembered && number < lookahead->answers.count) {
        return (enum truth)lookahead->answers.items[number];
    }
    if (is_remembered && !array_push(lookahead->job, &lookahead->answers, MAYBE)) {
        *lookahead->effort = 0;
        return MAYBE;
    }
    estimate_moves(lookahead->rules, position, lookahead->stretch, visit, &survey);
    spend(lookahead);
    if (is_remembered) {
        lookahead->answers.items[number] = (uint8_t)survey.found;
    }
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
static enum truth forces(struct lookahead *lookahead, const struct estimate *position, enum outcome outcome,
                         int64_t plies)
{
    if (plies < 0 || (plies == 0 && outcome == OUTCOME_WIN)) {
        return NO;
    }
    if (plies == 0) {
        return truth_not(estimate_has_move(lookahead->rules, position, lookahead->stretch));
    }
    /* A win at once spares a deep look at each move that comes before the winning one. */
    if (plies >= LEAST_SCOUTED_PLIES && forces(lookahead, position, OUTCOME_WIN, 1) == YES) {
        return outcome == OUTCOME_WIN ? YES : NO;
    }
    enum truth found = survey_moves((struct survey){lookahead, outcome, plies, NO}, position, weigh_move);
    return outcome == OUTCOME_WIN ? found : truth_not(found);
}

enum truth lookahead_settles(struct lookahead *lookahead, const struct estimate *position,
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
    struct lookahead *lookahead = survey->lookahead;
    enum truth fits = survey->plies == 1 ? lookahead_settles(lookahead, to, OUTCOME_LOSS, 0)
                                         : truth_not(truth_at(lookahead->rules->end, to, lookahead->stretch));
    if (survey->plies > 1 && fits != NO) {
        struct survey next = {.lookahead = lookahead, .plies = survey->plies - 1, .found = NO};
        fits = truth_and(fits, survey_moves(next, to, follow_move));
    }
    survey->found = truth_or(survey->found, truth_and(exists, fits));
    return survey->found != YES;
}

/* Of a claim that is too deep to follow. Much of a range is decided in the first few plies all the same. */
static enum truth glance(struct lookahead *lookahead, const struct estimate *position, struct demand demand)
{
    /* With many moves even this would cost more than the table that will settle the claim. */
    int64_t spared = *lookahead->effort > GLANCE_EFFORT ? *lookahead->effort - GLANCE_EFFORT : 0;
    *lookahead->effort -= spared;
    bool is_refuted = forces(lookahead, position, demand.outcome == OUTCOME_WIN ? OUTCOME_LOSS : OUTCOME_WIN,
                             GLANCE_PLIES) == YES;
    bool is_quick = !is_refuted && forces(lookahead, position, demand.outcome, GLANCE_PLIES) == YES;
    *lookahead->effort += job_ok(lookahead->job) ? spared : 0;
    lookahead->was_too_deep |= !is_refuted && !is_quick;
    return is_refuted ? NO : !is_quick ? MAYBE : demand.not_by < 0 ? YES : NO;
}

enum truth lookahead_claim(struct lookahead *lookahead, const struct estimate *position,
                           const struct expression *claim)
{
    struct demand demand = claim_demand(lookahead->rules, claim);
    if (demand.plies > LOOKAHEAD_MOST_PLIES) {
        lookahead->was_too_deep |= demand.by_any_play;
        return demand.by_any_play ? MAYBE : glance(lookahead, position, demand);
    }
    if (demand.by_any_play) {
        struct survey survey = {.lookahead = lookahead, .plies = demand.plies, .found = NO};
        return demand.plies < 1 ? NO : survey_moves(survey, position, follow_move);
    }
    enum truth in_time = truth_not(forces(lookahead, position, demand.outcome, demand.not_by));
    return in_time == NO ? NO : truth_and(in_time, forces(lookahead, position, demand.outcome, demand.plies));
}
