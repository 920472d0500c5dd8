/* Reads the explaining options, and hands each to its part of src/explain or src/game. */
#include "commands/exam/explaining.h"

#include "explain/mistakes/marking.h"
#include "explain/python/program.h"
#include "explain/solution/written.h"
#include "explain/why.h"

#include <string.h>

const struct parameter EXPLAIN_PARAMETERS[] = {
    {"explain", NULL, 0, {"a written solution", "развёрнутое решение"}},
    {"why",
     "START",
     0,
     {"why this start does or does not answer each question: 70, or \"7, 31\"",
      "почему эта начальная позиция подходит или не подходит: 70 или \"7, 31\""}},
    {"python",
     NULL,
     0,
     {"a short program that solves this problem", "короткая программа, решающая эту задачу"}},
    {"answer",
     "\"NAME: VALUES\"",
     REPEATED,
     {"check an answer and trace its mistake: \"20: 70 73\"",
      "проверить ответ и найти ошибку: \"20: 70 73\""}},
    {"tree", "START", 0, {"the strategy tree from this start", "дерево стратегии из этой позиции"}},
    {"from",
     "START",
     0,
     {"with --play: where the game starts", "вместе с --play: с какой позиции играть"},
     "play"},
    {0},
};

bool call_check_format(const struct call *call)
{
    static const char *const IN_WORDS[] = {"explain", "python", "answer"};
    for (size_t i = 0; i < COUNT_OF(IN_WORDS); i++) {
        if (call_has(call, IN_WORDS[i]) && !report_wants(call->report, REPORT_PROSE | REPORT_DATA)) {
            return job_fail(
                call->job, JOCUS_BAD_INPUT,
                SAY("--{0} writes text, and this format holds only a picture or tables. Save an .html file; a browser can print it, to PDF too.",
                    "--{0} выводит текст, а в этот формат попадает только рисунок или таблица. Сохраните файл .html: браузер напечатает его, в том числе в PDF.",
                    STRING(IN_WORDS[i])));
        }
    }
    return true;
}

bool call_wants_answers(const struct call *call)
{
    bool stands_alone = call_has(call, "python") || call_has(call, "tree") || call_has(call, "answer") ||
                        call_has(call, "why");
    return !call_has(call, "play") &&
           (!stands_alone || call_has(call, "explain") || report_format(call->report) == FORMAT_JSON);
}

static bool read_place(const struct call *call, const struct rules *rules, const char *option,
                       struct place *place)
{
    struct source source = call_source(call, option);
    return place_read(call->job, rules, &source, place);
}

bool call_position(const struct call *call, struct solver *solver, const char *option, int64_t *position)
{
    struct place place;
    return read_place(call, solver_rules(solver), option, &place) && place_position(solver, &place, position);
}

bool call_plays_alone(const struct call *call)
{
    static const char *const OTHERS[] = {"explain", "why", "python", "answer", "tree"};
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
        if (!call_exclusive(call, "play", OTHERS[i])) {
            return false;
        }
    }
    return true;
}

static bool play(struct call *call, const struct solution *solution)
{
    struct game game = tutor_game(solution->solver);
    int64_t start[RULES_MOST_NUMBERS];
    int side = 0;
    return call_plays_alone(call) && call_side(call, &game, &side) &&
           (call_has(call, "from")
                ? call_position(call, solution->solver, "from", start)
                : telling_start(solution, side == 0 ? OUTCOME_WIN : OUTCOME_LOSS, start)) &&
           call_play(call, &game, (struct position){start, solution->rules->count});
}

const struct attempt *call_attempts(const struct call *call, const struct solution *solution, size_t *count)
{
    const char **typed = call_all(call, "answer", count);
    struct attempt *attempts = job_alloc(call->job, *count, sizeof *attempts);
    for (size_t i = 0; i < *count && job_ok(call->job); i++) {
        struct source source = {"answer", typed[i], strlen(typed[i])};
        attempt_read(call->job, solution, &source, &attempts[i]);
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (attempts[earlier].right == attempts[i].right) {
                job_fail_at(call->job, JOCUS_BAD_INPUT, &source, (struct span){0, source.size},
                            SAY("This question has been answered already.", "На это задание уже дан ответ."));
            }
        }
    }
    return job_ok(call->job) ? attempts : NULL;
}

static bool mark_answers(struct call *call, struct tutor *tutor)
{
    size_t count = 0;
    const struct attempt *attempts = call_attempts(call, tutor->solution, &count);
    if (!attempts) {
        return false;
    }
    report_section(call->report, "mistake");
    data_object(call->report, "check");
    for (size_t i = 0; i < count && job_ok(call->job); i++) {
        bool right = false;
        if (marking_report(tutor, &attempts[i], &right) && !right && call->status == JOCUS_DONE) {
            call->status = JOCUS_SAYS_NO;
        }
    }
    data_end(call->report);
    return job_ok(call->job);
}

void call_report_program(const struct call *call, const struct text *program)
{
    report_section(call->report, "python");
    data_string(call->report, "python", text_string(program));
    if (call_has(call, "explain")) {
        report_heading(call->report, 2, SAY("A check by program", "Проверка программой"));
    } else if (report_format(call->report) == FORMAT_TEXT) {
        report_lines(call->report, text_string(program), program->size);
        return;
    }
    report_code(call->report, "python", text_string(program));
}

static bool write_program(struct call *call, const struct solution *solution)
{
    struct text program = text_new(call->job);
    if (!python_write(&program, solution)) {
        return false;
    }
    if (program.size == 0) {
        return !call_has(call, "python") ||
               job_fail(
                   call->job, JOCUS_LIMIT,
                   SAY("This game is too large for a plain Python program: it has too many starts, or its games "
                       "are too long.",
                       "Эта игра слишком велика для простой программы на Python: в ней слишком много начальных "
                       "позиций или слишком длинные партии."));
    }
    call_report_program(call, &program);
    return true;
}

static bool explain(struct call *call, struct tutor *tutor)
{
    struct place why;
    int64_t root[RULES_MOST_NUMBERS];
    if ((call_has(call, "why") && !read_place(call, tutor->rules, "why", &why)) ||
        (call_has(call, "tree") && !call_position(call, tutor->solver, "tree", root)) ||
        (call_has(call, "answer") && !mark_answers(call, tutor))) {
        return false;
    }
    if (call_has(call, "why")) {
        report_section(call->report, "why");
        why_report(tutor, &why);
    }
    if (call_has(call, "tree") && job_ok(call->job)) {
        struct game game = tutor_game(tutor->solver);
        call_tree(call, &game, (struct position){root, tutor->rules->count});
    }
    if (call_has(call, "explain") && job_ok(call->job)) {
        report_section(call->report, "explain");
        written_report(tutor);
    }
    return job_ok(call->job) &&
           (!(call_has(call, "python") || call_has(call, "explain")) || write_program(call, tutor->solution));
}

/* Where the answers are not told, their warnings still must be. */
static void warn_of_gaps(struct call *call, const struct solution *solution)
{
    for (size_t i = 0; i < solution->count && !call_has(call, "tree"); i++) {
        answer_warn(call->report, &solution->answers[i]);
    }
    call->status = call_has(call, "python") ? solution_status(solution) : call->status;
}

bool call_explain(struct call *call, const struct solution *solution)
{
    if (call_has(call, "play")) {
        return play(call, solution);
    }
    if (!call_wants_answers(call)) {
        warn_of_gaps(call, solution);
    }
    struct tutor tutor;
    tutor_begin(&tutor, call->report, solution);
    bool done = explain(call, &tutor);
    tutor_end(&tutor);
    return done;
}
