/* jocus exam: a problem as its statement gives it, in Russian. */
#include "exam/exam.h"

#include "commands/exam/explaining.h"
#include "commands/exam/tabling.h"

#include <string.h>

static const struct parameter PARAMETERS[] = {
    {"file",
     "FILE",
     POSITIONAL | REQUIRED | NAMES_FILE,
     {"the statement, in Russian, as pasted from anywhere", "условие задачи, скопированное откуда угодно"}},
    {"rules",
     NULL,
     0,
     {"print what was understood as a rule file, and stop", "только напечатать понятое как файл правил"}},
    {0},
};

static const struct example EXAMPLES[] = {
    {"examples/demo.txt", {"the answers to tasks 19, 20 and 21", "ответы к заданиям 19, 20 и 21"}},
    {"examples/demo.txt --explain", {"with a written solution", "с развёрнутым решением"}},
    {"examples/demo.txt --answer \"19: 25\" --why 25",
     {"find the slip in your own answer", "найти ошибку в своём ответе"}},
    {"examples/overshoot.txt --rules",
     {"the problem as a rule file, to edit", "задача как файл правил, который можно править"}},
    {"examples/words.txt --tree 2",
     {"the strategy tree for question 2 of a game of words", "дерево стратегии для вопроса 2 игры в слова"}},
    {0},
};

/* A file that lacks a question must not pass for the whole problem. */
static bool print_rules(struct call *call, const struct reading *reading)
{
    report_lines(call->report, reading->rules, strlen(reading->rules));
    for (size_t i = 0; i < reading->questions.count && job_ok(call->job); i++) {
        if (reading->questions.items[i].error) {
            job_fail_with(call->job, reading->questions.items[i].error);
        }
    }
    return job_ok(call->job);
}

static bool run(struct call *call)
{
    struct source statement;
    struct exam exam;
    if (!call_check_format(call) ||
        !call_read(call, call_text(call, "file"), STATEMENT_MOST_BYTES, &statement)) {
        return false;
    }
    bool understood = exam_read(call->job, &statement, &exam);
    bool only_rules = call_has(call, "rules") && !exam.reading.of_words;
    exam_report_reading(call->report, &exam, !only_rules && (!understood || call_wants_answers(call)));
    if (only_rules) {
        return print_rules(call, &exam.reading);
    }
    if (!understood || !exam_solve(call->job, &exam)) {
        return false;
    }
    if (call_wants_answers(call)) {
        exam_report_answers(call->report, &exam);
        call->status = solution_status(&exam.told);
    }
    if (!call_has(call, "play")) {
        exam_report_findings(call->report, &exam);
    }
    return exam.reading.of_words ? call_explain_words(call, &exam)
                                 : call_explain(call, &exam.solution) && call_table(call, &exam.solution);
}

const struct command EXAM_COMMAND = {
    .name = "exam",
    .summary = {"Solve an exam problem (ЕГЭ 19–21) from its statement",
                "Решить задачу ЕГЭ 19–21 по её условию"},
    .parameters = {PARAMETERS, TABLE_PARAMETERS, EXPLAIN_PARAMETERS, TREE_PARAMETERS, PLAY_PARAMETERS},
    .examples = EXAMPLES,
    .prefers_russian = true,
    .run = run,
};
