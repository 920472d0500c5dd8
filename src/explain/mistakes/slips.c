/* A misread game may be far larger than the real one, so each is solved in a trial of its own. */
#include "explain/mistakes/slips.h"

#include "explain/algebra/sets.h"
#include "explain/line.h"
#include "explain/mistakes/misreadings.h"
#include "explain/trial.h"
#include "explain/witnesses.h"
#include "explain/words/wording.h"

enum { MOST_RANGE_CUTS = 200, MOST_DROPPED_MOVES = 12 };

struct search {
    struct job *job;
    const struct solution *solution;
    const struct attempt *attempt;
    const struct question *question;
    bool has_one_unknown;
    run_array fitting; /* if it has */
    slip_array *slips;
};

/* A pupil who is asked for so many values, and whose faulty program prints more, copies out the first. */
static struct variation first_variation(const struct search *search)
{
    struct variation variation = {*search->solution->rules, *search->question};
    struct pick *pick = &variation.question.picks[0];
    int64_t given = (int64_t)search->attempt->values.count;
    if (variation.question.pick_count == 1 && pick->kind == PICK_ALL && pick_lists_values(pick) &&
        given == answer_count(search->attempt->right)) {
        pick->kind = PICK_SMALLEST;
        pick->how_many = given;
    }
    return variation;
}

/* Solves the variation in `job`, and if that gives the attempt, fills in the culprit and returns true. */
static bool explains(const struct search *search, struct job *job, const struct variation *variation,
                     struct slip *slip)
{
    struct solver *solver = job_ok(job) ? solver_new(job, &variation->rules) : NULL;
    struct answer answer;
    if (solver == NULL || !answer_find(solver, &variation->question, &answer) ||
        !attempt_matches(search->attempt, &variation->rules, &answer)) {
        return false;
    }
    run_array fitting = {0};
    struct extent extent;
    if (search->has_one_unknown && fitting_find(solver, &answer, &fitting, &extent)) {
        run_array extra = set_difference(job, fitting, search->fitting);
        run_array differing = extra.count > 0 ? extra : set_difference(job, search->fitting, fitting);
        slip->has_culprit = differing.count > 0;
        slip->culprit = slip->has_culprit ? differing.items[0].first : 0;
    }
    return true;
}

static bool try_misreading(const struct search *search, const struct misreading *misreading)
{
    struct slip slip = {.id = misreading->id, .words = phrase_in(&misreading->words, search->job->language)};
    bool found = false;
    for (size_t form = 0; !found && form < MISREADING_MOST_FORMS && misreading->forms[form]; form++) {
        struct variation variation = first_variation(search);
        struct trial trial;
        trial_begin(&trial, search->job);
        found = misreading->forms[form](&trial.job, &variation) &&
                explains(search, &trial.job, &variation, &slip);
        job_end(&trial.job);
    }
    return job_poll(search->job) && (!found || array_push(search->job, search->slips, slip));
}

static bool try_missed_move(const struct search *search, size_t index)
{
    const struct rules *rules = search->solution->rules;
    struct variation variation = first_variation(search);
    struct slip slip = {.id = "missed_move"};
    struct trial trial;
    trial_begin(&trial, search->job);
    bool found =
        variation_drop_move(&trial.job, &variation, index) && explains(search, &trial.job, &variation, &slip);
    job_end(&trial.job);
    if (!found) {
        return job_poll(search->job);
    }
    struct text move = text_new(search->job);
    move_rule_say(&move, rules, &rules->moves.items[index]);
    slip.words = job_say(search->job, SAY("One of the moves was left out: {0}.",
                                          "Пропущен один из ходов: {0}.", STRING(text_string(&move))));
    return array_push(search->job, search->slips, slip);
}

/* Whether the attempt is the answer for the starts up to `last`. */
static bool stops_at(const struct search *search, int64_t last, bool *explained)
{
    struct question question = *search->question;
    struct answer answer;
    question.starts = line_up_to(search->job, question.starts, last);
    if (question.starts == NULL || !answer_find(search->solution->solver, &question, &answer)) {
        return false;
    }
    *explained = attempt_matches(search->attempt, search->solution->rules, &answer);
    return true;
}

/* Adds the slip if a search that stops just short of `missed`, a start that fits, gives the attempt. */
static bool try_cut(const struct search *search, int64_t missed, bool *explained)
{
    if (missed == INT64_MIN || !stops_at(search, missed - 1, explained) || !*explained) {
        return job_ok(search->job);
    }
    const char *words =
        job_say(search->job, SAY("The search stopped too early: it did not reach {0} = {1}.",
                                 "Перебор остановлен слишком рано: он не дошёл до {0} = {1}.",
                                 STRING(search->question->starts->selection.ranges[0].name), NUMBER(missed)));
    return array_push(search->job, search->slips, (struct slip){"short_range", words, true, missed});
}

/*
 * The range can be cut before any start that fits: we try the first few, and the one after the pupil's last.
 */
static bool try_short_range(const struct search *search)
{
    const number_array *values = &search->attempt->values;
    bool explained = false;
    int64_t greatest = INT64_MIN;
    for (size_t i = 0; i < values->count; i++) {
        greatest = values->items[i] > greatest ? values->items[i] : greatest;
    }
    run_array beyond =
        set_difference(search->job, search->fitting, set_between(search->job, INT64_MIN, greatest));
    if (beyond.count > 0 && !try_cut(search, beyond.items[0].first, &explained)) {
        return false;
    }
    int cuts = 0;
    for (size_t i = 0; i < search->fitting.count; i++) {
        struct value_run run = search->fitting.items[i];
        for (int64_t missed = run.first; missed <= run.last && !explained && cuts++ < MOST_RANGE_CUTS;
             missed++) {
            if (!try_cut(search, missed, &explained)) {
                return false;
            }
        }
    }
    return job_ok(search->job);
}

static bool try_other_questions(const struct search *search)
{
    const struct solution *solution = search->solution;
    for (size_t i = 0; i < solution->count && !question_asks_winner(search->question); i++) {
        if (attempt_matches(search->attempt, solution->rules, &solution->answers[i])) {
            const char *words = job_say(
                search->job, SAY("This is the answer to question {0}.", "Это ответ на задание {0}.",
                                 STRING(question_shown_name(search->job, solution->answers[i].question))));
            return array_push(search->job, search->slips,
                              (struct slip){.id = "other_question", .words = words});
        }
    }
    return true;
}

bool slips_find(const struct solution *solution, const struct attempt *attempt, slip_array *slips)
{
    const struct question *question = attempt->right->question;
    struct search search = {solver_job(solution->solver),
                            solution,
                            attempt,
                            question,
                            !question_asks_winner(question) && question->starts->selection.count == 1,
                            .slips = slips};
    struct extent extent;
    bool done =
        !search.has_one_unknown || fitting_find(solution->solver, attempt->right, &search.fitting, &extent);
    for (const struct misreading *misreading = MISREADINGS; done && misreading->id != NULL; misreading++) {
        done = try_misreading(&search, misreading);
    }
    done = done && (!search.has_one_unknown || try_short_range(&search)) && try_other_questions(&search);
    for (size_t i = 0; done && i < solution->rules->moves.count && i < MOST_DROPPED_MOVES; i++) {
        done = try_missed_move(&search, i);
    }
    return done;
}
