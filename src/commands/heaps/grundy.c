/* jocus grundy: the Grundy values of a heap game, their period, and surveys of many games. */
#include "commands/heaps/heaping.h"
#include "commands/sharding.h"
#include "core/number.h"
#include "heaps/grundy/report/telling.h"
#include "heaps/grundy/survey/survey.h"

enum {
    SUMMARY_VALUES = 1 << 22, /* kept by --summary, where it can do without the others */
    LEAST_PLOTTED = 100
};

static const struct parameter PARAMETERS[] = {
    {"rules",
     "RULES",
     POSITIONAL,
     {"a game's name, take:1,3,4, an octal code such as 0.77, or a one-heap rule file",
      "название игры, take:1,3,4, восьмеричный код (например, 0.77) или файл правил для одной кучи"}},
    {"to",
     "N",
     0,
     {"list the values of heaps up to N; without it, look for the period, for 10 seconds unless --time is given",
      "вывести значения куч до N; без этого ищется период — 10 секунд, если не задано --time"}},
    {"from",
     "N",
     0,
     {"with --to: list and plot from heap N", "вместе с --to: выводить и рисовать с кучи N"},
     "to"},
    {"summary",
     NULL,
     0,
     {"with --to: count the values instead of listing them",
      "вместе с --to: сосчитать значения, не перечисляя их"},
     "to"},
    {"b-file", NULL, 0, {"with --to: write an OEIS b-file", "вместе с --to: вывести b-файл для OEIS"}, "to"},
    {"survey",
     "FAMILY",
     0,
     {"a table of every code like 0.??7, each to heap 20000 or --to",
      "таблица всех кодов вида 0.??7, каждый до кучи 20000 или --to"}},
    {0},
};

static const struct example EXAMPLES[] = {
    {"kayles", {"the period, proved, and its exceptions", "доказанный период и исключения из него"}},
    {"take:1,3,4 --to 20", {"the first values", "первые значения"}},
    {"officers --to 10000 --summary",
     {"what is known of an unsolved game", "что известно о нерешённой игре"}},
    {"0.16 --to 20000 -o plot.svg", {"a scatter plot", "точечная диаграмма"}},
    {"--survey '0.?7' --to 2000", {"eight games in one table", "восемь игр в одной таблице"}},
    {0},
};

static bool run_survey(struct call *call)
{
    struct survey_request request = {call_source(call, "survey"), SURVEY_HEAPS};
    struct survey_part part = {0};
    if (!call_exclusive(call, "survey", "rules") || !call_exclusive(call, "survey", "from") ||
        !call_exclusive(call, "survey", "b-file") ||
        !call_number(call, "to", 1, GRUNDY_MOST_KEPT, &request.last) || !call_shard(call, &request.shard) ||
        !survey_report(call->report, &request, &part)) {
        return false;
    }
    static const char *const SUMS[] = {"solved", NULL};
    shard_report(call, request.shard,
                 &(struct shard_form){.question = call_question(call),
                                      .sum = SUMS,
                                      .join = "games",
                                      .runs = &part.runs,
                                      .division = part.division});
    return job_ok(call->job);
}

static bool check_options(const struct call *call)
{
    if (call_has(call, "b-file") && report_format(call->report) != FORMAT_TEXT) {
        return job_fail(call->job, JOCUS_BAD_INPUT,
                        SAY("A b-file is plain text, and has no other format.",
                            "b-файл — это простой текст, других форматов у него нет."));
    }
    if (call_has(call, "shard")) {
        return job_fail(
            call->job, JOCUS_BAD_INPUT,
            SAY("Only a --survey can be divided into shards.", "На части делится только обзор (--survey)."));
    }
    /* A summary always counts from heap 1, so with it --from could only move a plot. */
    return (report_wants(call->report, REPORT_PICTURES) || call_exclusive(call, "summary", "from")) &&
           call_exclusive(call, "summary", "b-file") &&
           (call_has(call, "rules") || job_fail(call->job, JOCUS_BAD_INPUT,
                                                SAY("Name a game, as in: jocus grundy kayles",
                                                    "Укажите игру, например: jocus grundy kayles")));
}

/* What was found is told even when time has run out, but not when the user has asked to stop. */
static bool has_something_to_tell(const struct job *job)
{
    return job_ok(job) || job->error.status == JOCUS_LIMIT;
}

static bool run_period(struct call *call, const struct heap_rules *rules)
{
    struct report *report = call->report;
    struct grundy_request request = {.last = HEAP_MOST, .patience = call_heap_patience(call), .stored = true};
    struct grundy_sequence sequence;
    grundy_compute(call->job, rules, &request, &sequence);
    if (!sequence.table.values || !has_something_to_tell(call->job)) {
        return false;
    }
    struct heap_period period = sequence.period;
    struct heap_window window = {0, heap_takes_any(rules) ? LEAST_PLOTTED : sequence.tally.last};
    grundy_tell_period(report, &sequence);
    if (period.period > 0) {
        grundy_tell_cycle(report, &sequence);
        data_number(report, "greatest", sequence.tally.greatest);
        window.last = greatest_of(period.preperiod + 2 * period.period - 1, LEAST_PLOTTED);
    } else if (!heap_takes_any(rules)) {
        data_number(report, "reached", sequence.tally.last);
        grundy_tell_facts(report, &sequence);
    }
    if (report_wants(report, REPORT_PICTURES)) {
        grundy_plot(report, &sequence, window);
    }
    if (report_wants(report, REPORT_TABLES) && !report_wants(report, REPORT_PROSE)) {
        grundy_list_values(report, &sequence, window);
    }
    return job_ok(call->job) && (grundy_known(&sequence) == HEAP_MOST ||
                                 grundy_fail_unknown(call->job, &sequence, request.patience));
}

static bool read_window(const struct call *call, const struct heap_rules *rules, struct heap_window *window)
{
    if (!call_number(call, "to", 0, HEAP_MOST, &window->last) ||
        !call_number(call, "from", 0, HEAP_MOST, &window->first)) {
        return false;
    }
    if (window->first > window->last) {
        return job_fail(call->job, JOCUS_BAD_INPUT, SAY("--from is past --to.", "--from больше, чем --to."));
    }
    int64_t listed = !call_has(call, "summary") ? window->last - window->first + 1
                     : heap_takes_any(rules)    ? window->last
                                                : 0;
    return listed <= GRUNDY_MOST_KEPT || report_format(call->report) == FORMAT_SVG ||
           job_fail(
               call->job, JOCUS_LIMIT,
               SAY("At most {0} numbers can be listed. Lower --to, or narrow a list of values with --from.",
                   "Вывести можно не больше {0} чисел. Уменьшите --to или сузьте список значений с помощью --from.",
                   NUMBER(GRUNDY_MOST_KEPT)));
}

static void tell_window(struct call *call, struct grundy_sequence *sequence, struct heap_window window)
{
    struct report *report = call->report;
    if (call_has(call, "b-file")) {
        grundy_list_b_file(report, sequence, window);
        return;
    }
    data_number(report, "from", window.first);
    data_number(report, "reached", window.last);
    report_section(report, "summary");
    grundy_tell_period(report, sequence);
    if (call_has(call, "summary")) {
        grundy_tally_to(sequence, window.last);
        grundy_tell_facts(report, sequence);
    }
    report_section(report, "plot");
    if (window.first <= window.last && report_wants(report, REPORT_PICTURES)) {
        grundy_plot(report, sequence, window);
    }
    report_section(report, "values");
    if (!call_has(call, "summary")) {
        grundy_list_values(report, sequence, window);
    } else if (report_wants(report, REPORT_TABLES | REPORT_DATA)) {
        grundy_tell_histogram(report, sequence, window.last);
    }
}

static bool run_window(struct call *call, const struct heap_rules *rules)
{
    struct heap_window window = {0};
    if (!read_window(call, rules, &window)) {
        return false;
    }
    bool tally_only = call_has(call, "summary") && !report_wants(call->report, REPORT_PICTURES);
    struct grundy_request request = {.last = window.last, .stored = true};
    /* Whoever asks for more than could be kept is counting on a period, and a long one needs every value. */
    request.patience = window.last > GRUNDY_MOST_KEPT ? call_heap_patience(call) : 0;
    request.forget = tally_only && request.patience == 0 ? SUMMARY_VALUES : 0;
    struct grundy_sequence sequence;
    grundy_compute(call->job, rules, &request, &sequence);
    if (!sequence.table.values || !has_something_to_tell(call->job)) {
        return false;
    }
    window.last = least_of(window.last, grundy_known(&sequence));
    tell_window(call, &sequence, window);
    return job_ok(call->job) &&
           (window.last == request.last || grundy_fail_unknown(call->job, &sequence, request.patience));
}

static bool run(struct call *call)
{
    struct heap_rules rules;
    if (call_has(call, "survey")) {
        return run_survey(call);
    }
    if (!check_options(call) || !call_heap_rules(call, "rules", &rules)) {
        return false;
    }
    data_string(call->report, "game", rules.title);
    return call_has(call, "to") ? run_window(call, &rules) : run_period(call, &rules);
}

const struct command GRUNDY_COMMAND = {
    .name = "grundy",
    .summary = {"Grundy values of a heap game, and their period",
                "Значения Гранди игры с кучами и их период"},
    .parameters = {PARAMETERS, SHARD_PARAMETERS},
    .examples = EXAMPLES,
    .run = run,
};
