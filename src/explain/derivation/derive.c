/*
 * A winning class is the union, over the moves, of the starts at which the move does its part; a losing class
 * is the intersection, where a move that is not allowed does no harm. A step says one move's part in clauses.
 */
#include "explain/derivation/derive.h"

#include "core/number.h"
#include "core/unicode.h"
#include "explain/algebra/formula.h"
#include "explain/algebra/sets.h"
#include "explain/derivation/survey.h"

#include <string.h>

enum {
    DEEPEST_DERIVED_CLASS = 3,
    LONGEST_LISTING_REASON = 64,
    HORIZON_FACTOR = 16,
    FARTHEST_HORIZON = 100000
};

/* Where a move must lead for a rung. */
struct target {
    bool exists;
    enum operation claim;
    int64_t moves;
    const char *words;
    run_array members; /* on the ladder's own line */
};

struct step {
    const struct survey *survey;
    const struct ladder *ladder;
    const struct rung *rung;
    const struct target *target;
    const struct surveyed_move *move;
    struct text words;
    int clauses;
    bool neat;
    run_array does_its_part;
};

static struct target find_target(const struct survey *survey, const struct ladder *ladder,
                                 const struct rung *rung)
{
    struct target target = {true, OP_FIRST, rung->moves, wins_up_to_words(survey->job, rung->moves), {0}};
    if (rung->claim == OP_SECOND_MAY) {
        target.claim = OP_FIRST_MAY;
        target.words =
            survey->rules->count_made && survey->rules->lose != NULL
                ? job_say(survey->job, SAY("a position with a winning finish", "позицию с победным ходом"))
                : target.words;
    } else if (rung->claim == OP_WIN_CLASS) {
        target = (struct target){rung->moves > 1 || ladder->rungs.items[0].moves == 0,
                                 OP_LOSS_CLASS,
                                 rung->moves - 1,
                                 class_words(survey->job, OUTCOME_LOSS, rung->moves - 1),
                                 {0}};
    } else {
        target.exists = rung->moves > 0;
    }
    if (target.exists) {
        target.members = survey_claim(survey, &ladder->line, target.claim, target.moves);
    }
    return target;
}

/* Says "VERB if REASON, that is, when SET", leaving out what there is none of. */
static void add_clause(struct step *step, const char *verb, const char *reason, run_array set)
{
    const struct survey *survey = step->survey;
    const char *values = set.count > 0 ? set_words(survey->job, survey->unknown, set, survey->known) : NULL;
    struct text *words = &step->words;
    bool is_bare_denial = reason == NULL && values == NULL;
    text_format(words, "%s%s", step->clauses++ > 0 ? "; " : " ", is_bare_denial ? "" : verb);
    if (is_bare_denial) {
        text_say(words,
                 SAY("{0} for none of these {1}", "ни при одном из этих {1} не приводит к нужному исходу",
                     STRING(verb), STRING(survey->unknown)));
    } else if (set.count > 0 && set_equal(set, step->rung->candidates) && set_size(set) > 1) {
        text_say(words, SAY(" for all these {0}", " при всех этих {0}", STRING(survey->unknown)));
    } else if (values != NULL && (reason == NULL || strcmp(reason, values) == 0)) {
        text_say(words, SAY(" when {0}", " при {0}", STRING(values)));
    } else if (values != NULL) {
        text_say(words, SAY(" if {0}, that is, when {1}", ", если {0}, то есть при {1}", STRING(reason),
                            STRING(values)));
    } else {
        text_say(words, SAY(" if {0}, but none of these {1} does that", ", если {0}, но таких {1} здесь нет",
                            STRING(reason), STRING(survey->unknown)));
    }
    step->neat &= set_is_neat(set) && (set.count == 0 || set_hull(set).last <= survey->horizon);
    step->does_its_part = set_union(survey->job, step->does_its_part, set);
}

/*
 * A way of ending the game. It is passed over if it never happens, unless the step has nothing else to say.
 */
static void add_ending(struct step *step, const struct message *verb, const struct expression *condition,
                       run_array happens, bool always)
{
    struct job *job = step->survey->job;
    struct text reason = text_new(job);
    run_array set = set_intersection(job, happens, step->rung->candidates);
    bool has_reason = condition != NULL && condition->slots != 0;
    formula_say_condition(&reason, condition, true);
    if (set.count > 0 || always) {
        add_clause(step, job_say(job, verb), has_reason ? text_string(&reason) : NULL, set);
    }
}

/* An overshoot usually implies the end, which then goes without saying. */
static const struct expression *losing_condition(const struct step *step)
{
    const struct expression *loses = step->move->branch.loses;
    if (loses->operation != OP_AND) {
        return loses;
    }
    const struct expression *overshoots =
        formula_join(step->survey->job, OP_AND, step->move->branch.guard, loses->right);
    return set_equal(survey_where(step->survey, &step->ladder->line, overshoots), step->move->loses)
               ? loses->right
               : loses;
}

static void add_target(struct step *step)
{
    const struct survey *survey = step->survey;
    const struct target *target = step->target;
    const struct surveyed_move *move = step->move;
    struct job *job = survey->job;
    run_array domain = set_intersection(job, move->goes_on, step->rung->candidates);
    run_array leads =
        set_intersection(job, survey_claim(survey, &move->branch.to, target->claim, target->moves), domain);
    if (leads.count == 0 && step->clauses > 0) {
        return;
    }
    const char *reason = reason_on_line(survey, &step->ladder->line, target->members, move, domain, leads);
    bool is_on_line = reason != NULL;
    if (!is_on_line && target->moves == 1) {
        reason = target->claim == OP_LOSS_CLASS ? reason_of_defence(survey, move)
                                                : reason_of_reply(survey, move, domain, leads);
    }
    if (is_on_line && unicode_length(reason, strlen(reason)) > LONGEST_LISTING_REASON) {
        reason = NULL; /* It would only repeat the class. */
    }
    if (reason == NULL && leads.count == 0) {
        text_say(&step->words, SAY(" never leads to {0} from these starts", " из этих позиций не ведёт в {0}",
                                   STRING(target->words)));
        return;
    }
    add_clause(step, job_say(job, SAY("leads to {0}", "ведёт в {0}", STRING(target->words))), reason, leads);
    if (reason == NULL && !is_on_line && target->claim == OP_FIRST &&
        !set_equal(leads, step->rung->candidates)) {
        const char *replies = winning_replies_words(survey, move, target->moves, leads);
        if (replies != NULL) {
            text_say(&step->words, SAY(": the reply is {0}", ": оттуда выигрывает ход {0}", STRING(replies)));
        }
    }
}

static void say_step(struct step *step)
{
    const struct surveyed_move *move = step->move;
    const struct rung *rung = step->rung;
    struct job *job = step->survey->job;
    run_array barred = set_difference(job, rung->candidates, move->allowed);
    text_say(&step->words, SAY("The move {0}", "Ход {0}", STRING(move->branch.sign)));
    if (barred.count > 0) {
        text_say(&step->words, SAY(" (allowed if ", " (возможен, если "));
        formula_say_condition(&step->words, move->branch.guard, true);
        text_add(&step->words, ")");
    }
    text_say(&step->words,
             SAY(" gives {0} and", " даёт {0} и", STRING(survey_target_words(step->survey, move))));
    if (rung->claim == OP_WIN_CLASS && rung->moves == 1) {
        add_ending(step, SAY("leaves the opponent no move", "оставляет соперника без хода"), NULL,
                   move->blocks, false);
        add_ending(step, SAY("wins at once", "сразу выигрывает"), move->branch.wins, move->wins,
                   step->clauses == 0 && !step->target->exists);
    } else if (rung->claim == OP_LOSS_CLASS) {
        add_ending(step, SAY("loses at once", "сразу проигрывает"), losing_condition(step), move->loses,
                   !step->target->exists);
        step->does_its_part = set_union(job, step->does_its_part, barred);
    }
    if (step->target->exists) {
        add_target(step);
    }
    text_add(&step->words, ".");
}

/* The steps are worked out in the survey's job, and copied to `owner`. */
static bool derive_rung(struct job *owner, const struct survey *survey, const struct ladder *ladder,
                        const surveyed_array *moves, struct rung *rung)
{
    struct target target = find_target(survey, ladder, rung);
    bool needs_every_move = rung->claim == OP_LOSS_CLASS;
    run_array members = needs_every_move ? rung->candidates : (run_array){0};
    bool neat = true;
    for (size_t i = 0; i < moves->count && neat; i++) {
        struct step step = {survey,      ladder, rung, &target, &moves->items[i], text_new(survey->job),
                            .neat = true};
        if (set_intersection(survey->job, step.move->allowed, rung->candidates).count == 0) {
            continue;
        }
        say_step(&step);
        members = (needs_every_move ? set_intersection : set_union)(survey->job, members, step.does_its_part);
        neat = step.neat;
        const char *words = job_copy(owner, text_string(&step.words), step.words.size);
        if (words == NULL || !array_push(owner, &rung->steps, words)) {
            return false;
        }
    }
    if (!neat || !job_ok(survey->job) || !set_equal(members, rung->members)) {
        rung->steps.count = 0;
    }
    return true;
}

/* Well beyond every class, if the range has no end and they all have. */
static int64_t find_horizon(const struct ladder *ladder)
{
    int64_t farthest = 1;
    for (size_t i = 0; i < ladder->rungs.count; i++) {
        run_array members = ladder->rungs.items[i].members;
        farthest = members.count > 0 ? greatest_of(farthest, set_hull(members).last) : farthest;
    }
    bool is_open = ladder->line.selection.ranges[0].most == NULL;
    return is_open && farthest <= FARTHEST_HORIZON / HORIZON_FACTOR ? farthest * HORIZON_FACTOR : RUN_ENDLESS;
}

bool ladder_derive(struct job *job, const struct rules *rules, struct ladder *ladder)
{
    if (ladder->starts.count == 0) {
        return true;
    }
    /* A formula may overflow, or divide by zero, off the path of real play: that only costs the steps. */
    struct trial trial;
    trial_begin(&trial, job);
    struct survey survey = {
        &trial.job,          rules, solver_new(&trial.job, rules), ladder->unknown, set_hull(ladder->starts),
        find_horizon(ladder)};
    surveyed_array moves = survey_moves(&survey, &ladder->line);
    for (size_t i = 0; i < ladder->rungs.count && moves.count > 0 && job_ok(job); i++) {
        if (ladder->rungs.items[i].moves <= DEEPEST_DERIVED_CLASS) {
            derive_rung(job, &survey, ladder, &moves, &ladder->rungs.items[i]);
        }
    }
    job_end(&trial.job);
    return job_ok(job);
}
