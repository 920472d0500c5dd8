#include "explain/mistakes/marking.h"

#include "core/number.h"
#include "explain/algebra/sets.h"
#include "explain/mistakes/slips.h"
#include "explain/reasons.h"
#include "explain/witnesses.h"
#include "report/data.h"

#include <stdlib.h>

enum { MOST_REFUTED_VALUES = 3, MOST_OTHER_SLIPS = 2 };

static void report_slips(struct report *report, const slip_array *slips)
{
    if (slips->count == 0) {
        report_paragraph(report, SAY("None of the usual slips gives this answer.",
                                     "Ни одна из обычных ошибок такого ответа не даёт."));
    }
    data_array(report, "slips");
    for (size_t i = 0; i < slips->count; i++) {
        if (i <= MOST_OTHER_SLIPS) {
            report_led(report,
                       i == 0 ? SAY("The likely slip.", "Вероятная ошибка.") : SAY("Or else:", "Или так:"),
                       VERBATIM(slips->items[i].words));
        }
        data_object(report, NULL);
        data_string(report, "id", slips->items[i].id);
        data_string(report, "words", slips->items[i].words);
        data_end(report);
    }
    data_end(report);
}

static void report_sentence(struct report *report, const struct text *words)
{
    report_item(report, 0, VERBATIM(text_string(words)));
    data_string(report, NULL, text_string(words));
}

/* Ends the sentence with the reasons, and with best play where the question is about a strategy. */
static bool report_reasons(struct tutor *tutor, struct text *words, const struct question *question,
                           const struct start *start, const struct expression *condition)
{
    struct reach reach = NO_REACH;
    struct standing at;
    reach_add(&reach, question);
    int64_t plies = reach_plies(tutor->rules, reach);
    if (!reasons_say(words, tutor, start, condition) || !tutor_judge(tutor, start->position, plies, &at)) {
        return false;
    }
    if (reach_is_of_strategy(reach) && at.verdict.plies != 1) {
        text_say(words, at.known ? SAY(". Best play: ", ". Лучшая игра: ")
                                 : SAY(". For instance: ", ". Например: "));
        if (!best_line_say(words, tutor, &at, at.known && plies != TO_THE_END ? plies + 2 : plies)) {
            return false;
        }
    }
    sentence_end(words);
    report_sentence(tutor->report, words);
    return true;
}

/* Tells of one value of the unknown, which the pupil either named wrongly or missed. */
static bool refute_value(struct tutor *tutor, const struct question *question, int64_t value, bool was_named)
{
    struct start start = {.unknowns = {value}};
    struct text words = text_new(tutor->job);
    bool counts = false;
    int64_t fits = 0;
    if (!start_place(tutor->solver, question->starts, &start, &counts) ||
        (counts && !start_value(tutor->solver, &start, question->condition, &fits))) {
        return false;
    }
    text_add(&words, start_words(tutor, question->starts, &start));
    if (!counts || (fits != 0 && was_named)) {
        text_say(&words,
                 counts ? SAY(" fits, but it is not the value that was asked for.",
                              " подходит под условие, но спрашивалось не это значение.")
                        : SAY(" is not a start of this question.", " — не начальная позиция этого задания."));
        report_sentence(tutor->report, &words);
        return true;
    }
    text_say(&words, fits != 0 ? SAY(" was missed, and it fits: ", " пропущено, а оно подходит: ")
                               : SAY(" does not fit: ", " не подходит: "));
    return report_reasons(tutor, &words, question, &start, question->condition);
}

static bool refute_values(struct tutor *tutor, const struct question *question, run_array values,
                          bool were_named)
{
    int refuted = 0;
    for (size_t i = 0; i < values.count; i++) {
        for (int64_t value = values.items[i].first; refuted < MOST_REFUTED_VALUES; value++) {
            refuted++;
            if (!refute_value(tutor, question, value, were_named)) {
                return false;
            }
            if (value == values.items[i].last) {
                break;
            }
        }
    }
    return true;
}

/* The answer lists starts, so the two answers can be compared value by value. */
static bool refute_list(struct tutor *tutor, const struct attempt *attempt)
{
    struct job *job = tutor->job;
    const struct answer *answer = attempt->right;
    run_array named = {0};
    run_array right = answer_set(job, answer);
    number_array values = attempt->values;
    if (values.count > 0) {
        qsort(values.items, values.count, sizeof *values.items, number_compare);
    }
    for (size_t i = 0; i < values.count; i++) {
        set_append(job, &named, (struct value_run){values.items[i], values.items[i]});
    }
    return refute_values(tutor, answer->question, set_difference(job, named, right), true) &&
           refute_values(tutor, answer->question, set_difference(job, right, named), false);
}

/*
 * The answer is made from the starts that fit: shows one that the slip gets wrong, or else those behind it.
 */
static bool refute_result(struct tutor *tutor, const struct answer *answer, const slip_array *slips)
{
    const struct question *question = answer->question;
    struct text words = text_new(tutor->job);
    if (question->starts->selection.count == 1) {
        run_array fitting = {0};
        struct extent extent;
        if (!fitting_find(tutor->solver, answer, &fitting, &extent)) {
            return false;
        }
        text_say(&words, fitting.count == 0
                             ? SAY("No start fits.", "Ни одна начальная позиция не подходит.")
                             : SAY("The starts that fit are {0}.", "Подходят {0}.",
                                   STRING(set_words(tutor->job, question->starts->selection.ranges[0].name,
                                                    fitting, SET_UNBOUNDED))));
        report_sentence(tutor->report, &words);
    }
    if (slips->count > 0 && slips->items[0].has_culprit) {
        return refute_value(tutor, question, slips->items[0].culprit, false);
    }
    struct witnesses found;
    if (!witnesses_find(tutor, answer, &found)) {
        return false;
    }
    for (size_t i = 0; i < found.count; i++) {
        text_cut(&words, 0);
        text_say(&words, SAY("{0} fits: ", "{0} подходит: ",
                             STRING(start_words(tutor, question->starts, &found.starts[i]))));
        if (!report_reasons(tutor, &words, question, &found.starts[i], question->condition)) {
            return false;
        }
    }
    return true;
}

static bool refute(struct tutor *tutor, const struct attempt *attempt, const slip_array *slips)
{
    const struct answer *answer = attempt->right;
    const struct question *question = answer->question;
    if (!question_asks_winner(question)) {
        return lists_the_unknown(question) ? refute_list(tutor, attempt)
                                           : refute_result(tutor, answer, slips);
    }
    struct text words = text_new(tutor->job);
    const struct expression *claim = winner_claim(tutor->job, answer);
    text_say(&words,
             SAY("From {0}, ", "Из позиции {0} ", STRING(position_words(tutor, answer->start.position))));
    return claim != NULL && report_reasons(tutor, &words, question, &answer->start, claim);
}

bool marking_report(struct tutor *tutor, const struct attempt *attempt, bool *right)
{
    struct report *report = tutor->report;
    const struct answer *answer = attempt->right;
    slip_array slips = {0};
    *right = attempt_report(report, tutor->rules, attempt);
    if (!*right && slips_find(tutor->solution, attempt, &slips)) {
        report_slips(report, &slips);
        data_array(report, "refutation");
        if (refute(tutor, attempt, &slips)) {
            struct text words = text_new(tutor->job);
            answer_say(&words, tutor->rules, answer);
            report_led(report, SAY("The right answer:", "Верный ответ:"), VERBATIM(text_string(&words)));
        }
        data_end(report);
    }
    data_end(report);
    return job_ok(tutor->job);
}
