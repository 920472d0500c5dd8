/* jocus solve: the questions of a rule file, or of a game given in the short form. */
#include "commands/exam/explaining.h"
#include "commands/exam/tabling.h"
#include "explain/words/wording.h"
#include "rules/short_form.h"

#include <string.h>

static const struct parameter PARAMETERS[] = {
    {"file", "FILE.game", POSITIONAL | NAMES_FILE, {"the rules and the questions", "правила и вопросы"}},
    {"rules", NULL, 0, {"print the game as a rule file, and stop", "только напечатать игру как файл правил"}},
    {0},
};

/* These make a game, so they cannot go with a file. */
static const struct parameter GAME_PARAMETERS[] = {
    {"moves",
     "MOVES",
     0,
     {"instead of a file, the moves: \"+1 -2 *3 /2\"", "ходы, вместо файла: \"+1 -2 *3 /2\""}},
    {"end",
     "TEST",
     0,
     {"when the game ends: \">=223\" of the heaps' sum, or \"max(a, b) >= 50\"",
      "когда игра кончается: \">=223\" для суммы куч или \"max(a, b) >= 50\""}},
    {"lose",
     "TEST",
     0,
     {"when the player who ends it loses: \">300\", or \"true\" for misère",
      "когда закончивший игру проигрывает: \">300\" или, всегда, \"true\""}},
    {"heaps", "N", 0, {"how many heaps; a move changes any one", "число куч; ход меняет любую одну"}},
    {"round", "down|up", 0, {"which way division rounds", "в какую сторону округлять при делении"}},
    {0},
};

static const struct parameter QUESTION_PARAMETERS[] = {
    {"start",
     "START",
     0,
     {"the heaps at the start, with letters for unknowns: \"7, S\"",
      "начальные кучи, неизвестные — буквами: \"7, S\""}},
    {"range",
     "FROM..TO",
     0,
     {"the unknowns' range: 1..69, or 20.. with no end", "диапазон неизвестных: 1..69 или 20.. без конца"}},
    {"ask",
     "QUESTION",
     REPEATED,
     {"a question, instead of the usual ones or the file's: \"19: min S where L1\"",
      "вопрос вместо обычных или заданных в файле: \"19: min S where П1\""}},
    {0},
};

static const struct example EXAMPLES[] = {
    {"examples/two-heaps.game", {"answer the questions of a rule file", "ответить на вопросы файла правил"}},
    {"examples/two-heaps.game --start \"5, S\"",
     {"the same questions from another start", "те же вопросы для другого начала"}},
    {"--moves \"+1 +4 *3\" --end \">=223\"", {"the classes W1, L1, W2 and L2", "классы В1, П1, В2 и П2"}},
    {"--moves \"+1 *2\" --end \">=77\" --start \"7, S\" --explain",
     {"two heaps, with a written solution", "две кучи, с письменным решением"}},
    {"--moves \"-2 -5 /3\" --end \"<=19\" --round up --ask \"19: min S where L1\"",
     {"a shrinking heap, and a question of your own", "убывающая куча и свой вопрос"}},
    {"--moves \"+1 *2\" --end \">=30\" --heaps 2 --table -o map.svg",
     {"a coloured map of all positions", "цветная карта всех позиций"}},
    {0},
};

/* `amended` is the rule file, or NULL. */
static bool write_short_form(struct call *call, const struct rules *amended, struct source *source)
{
    int64_t heaps = 0;
    size_t question_count = 0;
    const char **questions = call_all(call, "ask", &question_count);
    if (!questions || !call_number(call, "heaps", 1, INT32_MAX, &heaps)) {
        return false;
    }
    struct short_form form = {.moves = call_source(call, "moves"),
                              .end = call_source(call, "end"),
                              .lose = call_source(call, "lose"),
                              .start = call_source(call, "start"),
                              .range = call_source(call, "range"),
                              .heaps = (size_t)heaps,
                              .rounds_up = call_choice(call, "round") == 1,
                              .questions = questions,
                              .question_count = question_count};
    struct text file = text_new(call->job);
    if (!(amended ? short_form_amend(call->job, &form, amended, &file)
                  : short_form_write(call->job, &form, &file))) {
        return false;
    }
    *source = (struct source){RULES_GENERATED, text_string(&file), file.size};
    return job_ok(call->job);
}

static bool find_source(struct call *call, struct source *source)
{
    if (!call_has(call, "file")) {
        return call_has(call, "moves") ? write_short_form(call, NULL, source)
                                       : job_fail(call->job, JOCUS_BAD_INPUT,
                                                  SAY("Give a rule file, or the game's --moves and --end",
                                                      "Укажите файл правил либо --moves и --end"));
    }
    if (call_has(call, "moves") &&
        strspn(call_text(call, "file"), "+-*/x:0123456789") == strlen(call_text(call, "file"))) {
        return job_fail(call->job, JOCUS_BAD_INPUT,
                        SAY("Put all the moves in one pair of quotes: --moves \"+1 *2\"",
                            "Возьмите все ходы в общие кавычки: --moves \"+1 *2\""));
    }
    for (const struct parameter *parameter = GAME_PARAMETERS; parameter->name; parameter++) {
        if (!call_exclusive(call, "file", parameter->name)) {
            return false;
        }
    }
    if (!call_read(call, call_text(call, "file"), RULES_MOST_BYTES, source)) {
        return false;
    }
    bool is_statement =
        strstr(source->bytes, "игр") && !strstr(source->bytes, "position") && !strstr(source->bytes, "move");
    return !is_statement ||
           job_fail(call->job, JOCUS_BAD_INPUT,
                    SAY("This looks like a statement, not a rule file: give it to `jocus exam`",
                        "Похоже, это условие задачи, а не файл правил: его решает команда jocus exam"));
}

/* A generated line that does not parse is the fault of the option that it was written from. */
static bool parse_rules(struct call *call, const struct source *source, struct rules *rules)
{
    static const char *const OPTIONS[] = {"start", "end", "lose"};
    struct job *job = call->job;
    if (rules_parse(job, source, rules) || !source_is_generated(source->name) || job->error.line == 0) {
        return job_ok(job);
    }
    const char *line = source->bytes + job->error.span.begin;
    while (line > source->bytes && line[-1] != '\n') {
        line--;
    }
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
        if (call_has(call, OPTIONS[i]) && strncmp(line, OPTIONS[i], strlen(OPTIONS[i])) == 0) {
            const struct error *error = error_set_aside(job);
            struct source option = call_source(call, OPTIONS[i]);
            return error && job_fail_at(job, error->status, &option, (struct span){0, option.size},
                                        VERBATIM(error->words));
        }
    }
    return false;
}

static bool find_rules(struct call *call, struct rules *rules)
{
    struct source source;
    if (!find_source(call, &source) || !parse_rules(call, &source, rules)) {
        return false;
    }
    bool is_amended = call_has(call, "start") || call_has(call, "range") || call_has(call, "ask");
    return !call_has(call, "file") || !is_amended ||
           (write_short_form(call, rules, &source) && parse_rules(call, &source, rules));
}

/* A table answers the usual questions itself, and on a large game they would only delay it. */
static bool add_defaults(struct call *call, struct rules *rules)
{
    if (rules->questions.count > 0 || rules->splits.count > 0) {
        return true;
    }
    if (call_wants_table(call) && !call_has(call, "explain")) {
        return rules_need_start(call->job, rules);
    }
    bool needs_no_start = call_has(call, "tree") || call_has(call, "from");
    return (needs_no_start && rules->starts.count == 0) || rules_ask_usual(call->job, rules);
}

/*
 * Each --ask is the end of a line of the generated rules. An error in it is shown in the text that was typed.
 */
static bool place_in_option(struct call *call, const struct rules *rules, size_t index,
                            const struct error **error)
{
    size_t count = 0;
    const char **typed = call_all(call, "ask", &count);
    if (!typed || !*error || (*error)->line == 0 || count != rules->questions.count) {
        return typed != NULL;
    }
    struct source option = {"ask", typed[index], strlen(typed[index])};
    size_t line = rules->questions.items[index].span.begin;
    size_t end = line + strcspn(rules->source.bytes + line, "\n");
    struct span span = (*error)->span;
    if (span.begin < line || span.begin > end || end - line < option.size) {
        return true;
    }
    size_t begin = end - option.size;
    struct job *placed = job_alloc(call->job, 1, sizeof *placed);
    if (placed) {
        job_begin_child(placed, call->job);
        job_fail_at(placed, (*error)->status, &option,
                    (struct span){span.begin > begin ? span.begin - begin : 0,
                                  span.end > begin ? span.end - begin : 0},
                    VERBATIM((*error)->words));
        *error = &placed->error;
    }
    return placed != NULL;
}

/* Printing stands in for no question that was not understood. */
static bool print_rules(struct call *call, const struct rules *rules, const struct text *file)
{
    for (size_t i = 0; i < rules->questions.count; i++) {
        const struct error *error = rules->questions.items[i].error;
        if (error) {
            return place_in_option(call, rules, i, &error) && job_fail_with(call->job, error);
        }
    }
    report_lines(call->report, text_string(file), file->size);
    return job_ok(call->job);
}

static void warn_of_ending(struct report *report, const struct rules *rules)
{
    if (rules->lose && !rules->end) {
        report_warning(report,
                       SAY("`lose` has no effect without `end`: a player with no move loses.",
                           "Без «end» строка «lose» не действует: кто не может ходить, проигрывает."));
    }
    if (!rules->end && rules_always_move(rules)) {
        report_warning(
            report,
            SAY("No play of this game ends: there is no `end` line, and some move is always allowed.",
                "Ни одна партия не кончается: строки «end» нет, а какой-нибудь ход возможен всегда."));
    }
}

static bool run(struct call *call)
{
    struct rules rules;
    if (!call_check_format(call) || !find_rules(call, &rules) || !add_defaults(call, &rules)) {
        return false;
    }
    struct text file = text_new(call->job);
    rules_spell(&file, &rules);
    data_string(call->report, "rules", text_string(&file));
    if (call_has(call, "rules")) {
        return print_rules(call, &rules, &file);
    }
    warn_of_ending(call->report, &rules);
    struct solution solution;
    if (!solution_find(call->job, &rules, &solution)) {
        return false;
    }
    for (size_t i = 0; i < solution.count; i++) {
        if (!place_in_option(call, &rules, i, &solution.answers[i].error)) {
            return false;
        }
    }
    if (call_has(call, "explain")) {
        rules.heaps = call_has(call, "moves") ? rules.count : 0;
        rules_report(call->report, &rules);
    }
    if (call_wants_answers(call)) {
        solution_report(call->report, &solution);
        call->status = solution_status(&solution);
    }
    return call_explain(call, &solution) && call_table(call, &solution);
}

const struct command SOLVE_COMMAND = {
    .name = "solve",
    .summary = {"Solve a game of whole numbers, given by its rules",
                "Решить игру с целыми числами по её правилам"},
    .parameters = {PARAMETERS, GAME_PARAMETERS, QUESTION_PARAMETERS, TABLE_PARAMETERS, EXPLAIN_PARAMETERS,
                   TREE_PARAMETERS, PLAY_PARAMETERS},
    .examples = EXAMPLES,
    .run = run,
};
