#include "explain/mistakes/attempt.h"

#include "core/number.h"
#include "core/rows.h"
#include "explain/place.h"
#include "explain/tutor.h"
#include "report/data.h"

#include <string.h>

enum { MOST_GLUED_VALUES = 18 }; /* as many as a number has digits */

static const char BLANKS[] = " \t\r\n";

static const char *const NOTHING[] = {"none", "нет", NULL};

static struct span trimmed(const char *bytes, struct span span)
{
    while (span.begin < span.end && strchr(BLANKS, bytes[span.begin]) != NULL) {
        span.begin++;
    }
    while (span.begin < span.end && strchr(BLANKS, bytes[span.end - 1]) != NULL) {
        span.end--;
    }
    return span;
}

static bool find_question(struct job *job, const struct solution *solution, const struct source *source,
                          struct span name, const struct answer **found)
{

    struct text names = text_new(job);
    size_t size = name.end - name.begin;
    for (size_t i = 0; i < solution->count; i++) {
        const struct question *own = solution->answers[i].question;
        if (size == 0
                ? solution->count == 1
                : question_is_called(
                      job, own, job_say(job, SAY("{0}", "{0}", SLICE(source->bytes + name.begin, size))))) {
            *found = &solution->answers[i];
            return (*found)->error == NULL || job_fail_with(job, (*found)->error);
        }
        text_format(&names, "%s%s", i > 0 ? ", " : "", question_shown_name(job, own));
    }
    job_fail_at(job, JOCUS_BAD_INPUT, source, size > 0 ? name : (struct span){0, source->size},
                SAY("Begin the answer with the name of its question and a colon. The questions are: {0}.",
                    "Начните ответ с номера задания и двоеточия. Задания здесь такие: {0}.",
                    STRING(text_string(&names))));
    return false;
}

static bool read_winner(struct job *job, const struct rules *rules, const struct source *source,
                        struct span rest, struct attempt *attempt)
{
    size_t size = players_read_winner(rules_players(rules), source->bytes + rest.begin, &attempt->outcome);
    bool named = false;
    return (size > 0 &&
            numbers_read(job, source, (struct span){rest.begin + size, rest.end}, &attempt->values, &named) &&
            attempt->values.count <= 1) ||
           job_fail_at(
               job, JOCUS_BAD_INPUT, source, rest,
               SAY("Answer {0}, {1} or draw, and if you wish, the number of the winner's moves.",
                   "Ответьте «{0}», «{1}» или «ничья» и, если хотите, укажите число ходов победителя.",
                   PLAYER(rules, 0), PLAYER(rules, 1)));
}

/*
 * Where the sign after the question's name stands, or the source's size if there is no name. A colon always
 * ends one; "19=74", "19) 74" and, among several questions, "19 74" have one only if a question is so called.
 */
static size_t end_of_name(struct job *job, const struct solution *solution, const struct source *source)
{
    const char *bytes = source->bytes;
    if (strchr(bytes, ':')) {
        return strcspn(bytes, ":");
    }
    size_t begin = strspn(bytes, BLANKS);
    size_t end = begin + strcspn(bytes + begin, solution->count > 1 ? "=) " : "=)");
    const char *name = job_copy(job, bytes + begin, end - begin);
    size_t sign = end + strspn(bytes + end, " ");
    for (size_t i = 0; name && i < solution->count; i++) {
        if (question_is_called(job, solution->answers[i].question, name)) {
            return bytes[sign] == '=' ? sign : end;
        }
    }
    return source->size;
}

bool attempt_read(struct job *job, const struct solution *solution, const struct source *source,
                  struct attempt *attempt)
{

    const char *bytes = source->bytes;
    size_t name_end = end_of_name(job, solution, source);
    bool has_name = name_end < source->size;
    struct span rest = trimmed(bytes, (struct span){has_name ? name_end + 1 : 0, source->size});
    *attempt = (struct attempt){.typed = job_copy(job, bytes + rest.begin, rest.end - rest.begin)};
    if (attempt->typed == NULL ||
        !find_question(job, solution, source, trimmed(bytes, (struct span){0, has_name ? name_end : 0}),
                       &attempt->right)) {
        return false;
    }
    if (question_asks_winner(attempt->right->question)) {
        return read_winner(job, solution->rules, source, rest, attempt);
    }
    if (rest.begin == rest.end) {
        return job_fail_at(job, JOCUS_BAD_INPUT, source, (struct span){0, source->size},
                           SAY("Give the numbers of the answer, or the word “none”.",
                               "Запишите числа ответа или слово «нет»."));
    }
    bool named = false;
    return cell_is_named(attempt->typed, NOTHING) ||
           numbers_read(job, source, rest, &attempt->values, &named);
}

bool attempt_matches(const struct attempt *attempt, const struct rules *rules, const struct answer *answer)
{
    const number_array *values = &attempt->values;
    if (answer->error != NULL ||
        question_asks_winner(answer->question) != question_asks_winner(attempt->right->question)) {
        return false;
    }
    if (question_asks_winner(answer->question)) {
        return attempt->outcome == answer->verdict.outcome &&
               (values->count == 0 || attempt->outcome == OUTCOME_DRAW ||
                values->items[0] == rules_winner_moves(rules, answer->verdict));
    }
    int64_t count = answer_count(answer);
    bool may_be_glued = values->count == 1 && count > 1 && count <= MOST_GLUED_VALUES;
    if (count != (int64_t)values->count && !may_be_glued) {
        return false;
    }
    const char *unread = attempt->typed;
    size_t index = 0;
    for (size_t i = 0; i < answer->values.count; i++) {
        struct value_run run = answer->values.items[i];
        for (int64_t value = run.first;; value += run.last > run.first ? 1 : -1) {
            char digits[NUMBER_ROOM];
            size_t size = number_spell(digits, value);
            if (may_be_glued ? strncmp(unread, digits, size) != 0 : values->items[index++] != value) {
                return false;
            }
            unread += may_be_glued ? size : 0;
            if (value == run.last) {
                break;
            }
        }
    }
    return !may_be_glued || *unread == '\0';
}

bool attempt_report(struct report *report, const struct rules *rules, const struct attempt *attempt)
{
    const struct question *question = attempt->right->question;
    struct fact name = STRING(question_title(report_job(report), question));
    bool right = attempt_matches(attempt, rules, attempt->right);
    report_answer(report,
                  right ? SAY("{0}: “{1}” is right.", "{0}: «{1}» — верно.", name, STRING(attempt->typed))
                        : SAY("{0}: “{1}” is wrong.", "{0}: «{1}» — неверно.", name, STRING(attempt->typed)));
    data_object(report, question->name);
    data_bool(report, "right", right);
    return right;
}
