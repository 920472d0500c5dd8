#include "explain/derivation/survey.h"

#include "explain/algebra/formula.h"
#include "explain/algebra/sets.h"
#include "explain/words/notation.h"

#include <string.h>

enum {
    MOST_ALTERNATIVES = 2,
    MOST_REPLIES = 4,
    MOST_SETTLED_RUNS = 8,
    LARGEST_REASON = 36 /* nodes of a condition that is still worth reading */
};

run_array survey_where(const struct survey *survey, const struct starts *line,
                       const struct expression *condition)
{
    run_array runs = {0};
    struct extent extent;
    if (!job_ok(survey->job) || !starts_where(survey->solver, line, condition, &runs, &extent)) {
        return (run_array){0};
    }
    if (extent.kind == EXTENT_SEARCHED) {
        job_fail(survey->job, JOCUS_LIMIT, SAY("The range has no proved end", "Конец диапазона не доказан"));
    }
    return runs;
}

run_array survey_claim(const struct survey *survey, const struct starts *line, enum operation claim,
                       int64_t moves)
{
    return survey_where(survey, line, formula_claim(survey->job, claim, moves));
}

/* survey_where for a set that may stay ragged for ever. */
static run_array where_to_horizon(const struct survey *survey, const struct starts *line,
                                  const struct expression *condition)
{
    const struct starts *near =
        survey->horizon != RUN_ENDLESS ? line_up_to(survey->job, line, survey->horizon) : NULL;
    run_array runs = near != NULL ? survey_where(survey, near, condition) : (run_array){0};
    return runs.count > MOST_SETTLED_RUNS
               ? set_union(survey->job, runs, set_between(survey->job, survey->horizon + 1, RUN_ENDLESS))
               : survey_where(survey, line, condition);
}

surveyed_array survey_moves(const struct survey *survey, const struct starts *line)
{
    struct job *job = survey->job;
    surveyed_array moves = {0};
    branch_array branches = {0};
    if (!job_ok(job) || !line_branches(job, survey->rules, line, &branches)) {
        return moves;
    }
    for (size_t i = 0; i < branches.count; i++) {
        const struct branch *branch = &branches.items[i];
        struct surveyed_move move = {.branch = *branch,
                                     .allowed = where_to_horizon(survey, line, branch->guard)};
        move.wins = survey_where(survey, line, formula_join(job, OP_AND, branch->guard, branch->wins));
        move.loses = survey_where(survey, line, formula_join(job, OP_AND, branch->guard, branch->loses));
        move.goes_on = set_intersection(job, move.allowed, where_to_horizon(survey, &branch->to, NULL));
        move.blocks = set_difference(job, move.allowed,
                                     set_union(job, move.goes_on, set_union(job, move.wins, move.loses)));
        if (!array_push(job, &moves, move)) {
            break;
        }
    }
    return moves;
}

const char *survey_target_words(const struct survey *survey, const struct surveyed_move *move)
{
    struct text text = text_new(survey->job);
    position_formula_say(&text, survey->rules, move->branch.to.numbers, true);
    return text_string(&text);
}

/* The f(S) for which the move leads from S to the line's own position at f(S); NULL if it leaves the line. */
static const struct expression *step_along(const struct survey *survey, const struct starts *line,
                                           const struct starts *to)
{
    const struct expression *step = NULL;
    for (size_t i = 0; i < survey->rules->count; i++) {
        int64_t before = 0;
        int64_t after = 0;
        if (line->numbers[i]->operation == OP_VARIABLE && step == NULL) {
            step = to->numbers[i];
        } else if (!expression_constant(line->numbers[i], &before) ||
                   !expression_constant(to->numbers[i], &after) || before != after) {
            return NULL;
        }
    }
    return step;
}

const char *reason_on_line(const struct survey *survey, const struct starts *line, run_array members,
                           const struct surveyed_move *move, run_array domain, run_array leads)
{
    struct job *job = survey->job;
    const struct expression *step = step_along(survey, line, &move->branch.to);
    const struct value_run bounds[] = {survey->known, SET_UNBOUNDED};
    for (size_t i = 0; i < COUNT_OF(bounds) && step != NULL && members.count > 0; i++) {
        const struct expression *inside = set_condition(job, step, members, bounds[i]);
        if (inside != NULL &&
            set_equal(set_intersection(job, survey_where(survey, &move->branch.to, inside), domain), leads)) {
            return set_words(job, formula_words(job, step), members, bounds[i]);
        }
    }
    return NULL;
}

/* The fewest sets, chosen greedily, that hold all of `wanted`. */
struct cover {
    size_t count;
    size_t chosen[LINE_MOST_BRANCHES];
    run_array gains[LINE_MOST_BRANCHES]; /* what each adds to those before it */
    bool complete;
};

static struct cover find_cover(struct job *job, const run_array *sets, size_t count, run_array wanted)
{
    struct cover cover = {0};
    while (wanted.count > 0 && cover.count < count) {
        run_array best = {0};
        for (size_t i = 0; i < count; i++) {
            run_array gain = set_intersection(job, sets[i], wanted);
            if (set_size(gain) > set_size(best)) {
                best = gain;
                cover.chosen[cover.count] = i;
            }
        }
        if (best.count == 0) {
            break;
        }
        cover.gains[cover.count++] = best;
        wanted = set_difference(job, wanted, best);
    }
    cover.complete = wanted.count == 0;
    return cover;
}

/* One or two finishing moves from a line, and the condition that either wins. */
struct finish {
    const struct expression *condition; /* NULL if more moves would be needed */
    const char *targets;
};

/* The moves that win at once at the values `wanted`; or, if there are no such values, wherever any does. */
static struct finish find_finish(const struct survey *survey, const surveyed_array *moves, run_array wanted)
{
    struct job *job = survey->job;
    run_array wins[LINE_MOST_BRANCHES];
    run_array all = {0};
    for (size_t i = 0; i < moves->count; i++) {
        wins[i] = moves->items[i].wins;
        all = set_union(job, all, wins[i]);
    }
    struct cover cover = find_cover(job, wins, moves->count, wanted.count > 0 ? wanted : all);
    if (!cover.complete || cover.count == 0 || cover.count > MOST_ALTERNATIVES) {
        return (struct finish){0};
    }
    const struct expression *condition = formula_truth(job, false);
    struct text targets = text_new(job);
    for (size_t i = 0; i < cover.count; i++) {
        const struct surveyed_move *move = &moves->items[cover.chosen[i]];
        bool guarded = !set_equal(set_union(job, all, move->allowed), move->allowed);
        const struct expression *guard = guarded ? move->branch.guard : formula_truth(job, true);
        condition = formula_join(job, OP_OR, condition, formula_join(job, OP_AND, guard, move->branch.wins));
        text_say(&targets,
                 SAY(i > 0 ? " or {0}" : "{0}", i > 0 ? " или {0}" : "{0}", STRING(move->branch.sign)));
    }
    return (struct finish){condition, text_string(&targets)};
}

static const char *condition_words(struct job *job, const struct expression *condition)
{
    struct text text = text_new(job);
    formula_say_condition(&text, condition, true);
    return text_string(&text);
}

const char *reason_of_reply(const struct survey *survey, const struct surveyed_move *move, run_array domain,
                            run_array leads)
{
    struct job *job = survey->job;
    surveyed_array replies = survey_moves(survey, &move->branch.to);
    struct finish finish = find_finish(survey, &replies, leads);
    if (finish.condition == NULL || finish.condition->size > LARGEST_REASON ||
        !set_equal(set_intersection(job, survey_where(survey, &move->branch.to, finish.condition), domain),
                   leads)) {
        return NULL;
    }
    return job_say(job, SAY("the reply {0} wins: {1}", "выигрывает ответный ход {0}: {1}",
                            STRING(finish.targets), STRING(condition_words(job, finish.condition))));
}

const char *reason_of_defence(const struct survey *survey, const struct surveyed_move *move)
{
    struct job *job = survey->job;
    const struct starts *line = &move->branch.to;
    run_array lost = survey_claim(survey, line, OP_LOSS_CLASS, 1);
    surveyed_array moves = survey_moves(survey, line);
    const struct expression *not_yet =
        formula_not(job, find_finish(survey, &moves, (run_array){0}).condition);
    for (size_t i = 0; i < moves.count && not_yet != NULL; i++) {
        surveyed_array replies = survey_moves(survey, &moves.items[i].branch.to);
        const struct expression *both =
            formula_join(job, OP_AND, not_yet, find_finish(survey, &replies, lost).condition);
        if (both != NULL && both->size <= LARGEST_REASON &&
            set_equal(survey_where(survey, line, both), lost)) {
            return job_say(
                job, SAY("it has no win at once, and even its most careful move, {0}, gives one away: {1}",
                         "оттуда нельзя выиграть сразу, а соперник выигрывает даже после хода {0}, самого "
                         "осторожного: {1}",
                         STRING(moves.items[i].branch.sign), STRING(condition_words(job, both))));
        }
    }
    return NULL;
}

const char *winning_replies_words(const struct survey *survey, const struct surveyed_move *move,
                                  int64_t moves, run_array leads)
{
    struct job *job = survey->job;
    surveyed_array replies = survey_moves(survey, &move->branch.to);
    run_array wins[LINE_MOST_BRANCHES];
    for (size_t i = 0; i < replies.count; i++) {
        const struct surveyed_move *reply = &replies.items[i];
        run_array later = set_intersection(job, reply->goes_on,
                                           survey_claim(survey, &reply->branch.to, OP_SECOND, moves - 1));
        wins[i] = set_union(job, set_union(job, reply->wins, reply->blocks), later);
    }
    struct cover cover = find_cover(job, wins, replies.count, leads);
    if (!cover.complete || cover.count == 0 || cover.count > MOST_REPLIES) {
        return NULL;
    }
    struct text text = text_new(job);
    for (size_t i = 0; i < cover.count; i++) {
        text_format(&text, "%s%s", i > 0 ? "; " : "", replies.items[cover.chosen[i]].branch.sign);
        if (cover.count > 1) {
            text_say(&text, SAY(" when ", " при "));
            set_say(&text, survey->unknown, cover.gains[i], survey->known);
        }
    }
    return text_string(&text);
}
