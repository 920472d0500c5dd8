/* The one way in: match the arguments to the parameters, set the budget, run, and close the report. */
#include "commands/command.h"
#include "core/kernel.h"
#include "core/number.h"
#include "core/threads.h"
#include "core/unicode.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

/* In the order of enum format. */
#define FORMATS "text|json|md|html|fragment|csv|xlsx|svg|dot"

enum { MOST_THREADS = 1024 };

const struct parameter COMMON_PARAMETERS[] = {
    {"json", NULL, 0, {"print one JSON object", "вывести один объект JSON"}},
    {"format",
     "FORMAT",
     0,
     {"text, json, md, html, csv, xlsx, svg, dot, png or pdf, where it makes sense",
      "text, json, md, html, csv, xlsx, svg, dot, png или pdf, где это имеет смысл"}},
    {"lang", "en|ru", 0, {"the language of the result and of messages", "язык результата и сообщений"}},
    {"threads",
     "N",
     0,
     {"how many threads to use (default: all cores)", "число потоков (по умолчанию все ядра)"}},
    {"memory",
     "SIZE",
     0,
     {"the memory limit, such as 500M or 8G (default: 4G)",
      "предел памяти, например 500M или 8G (по умолчанию 4G)"}},
    {"time", "SECONDS", 0, {"the time limit", "предел времени в секундах"}},
    {"save-every",
     "SECONDS",
     0,
     {"how often to save long work (default: 2)", "как часто сохранять долгую работу (по умолчанию 2)"}},
    {"cpu",
     "plain|avx2|avx512",
     0,
     {"the instruction set (default: the best there is)",
      "набор инструкций (по умолчанию лучший из доступных)"}},
    {"width",
     "N",
     0,
     {"wrap text at N columns, as on a terminal", "переносить текст по ширине N, как в терминале"}},
    {"color", NULL, 0, {"colour the text, as on a terminal", "раскрашивать текст, как в терминале"}},
    {0},
};

/* The last value given, before any checking: even a bad call is answered in its language and format. */
static const char *peek(const jocus_argument *arguments, size_t count, const char *name)
{
    const char *value = NULL;
    for (size_t i = 0; i < count; i++) {
        if (arguments[i].name && strcmp(arguments[i].name, name) == 0) {
            value = arguments[i].value ? arguments[i].value : "";
        }
    }
    return value;
}

static bool refuse(struct call *call, const struct message *cause)
{
    return job_fail(call->job, JOCUS_BAD_INPUT,
                    SAY("{0} See “jocus {1} --help”.", "{0} См. «jocus {1} --help».", NESTED(cause),
                        STRING(call->command->name)));
}

static bool is_text(const char *string)
{
    return !string || string[unicode_valid_size(string, strlen(string))] == '\0';
}

static const struct parameter *next_positional(const struct call *call, const jocus_argument *given,
                                               size_t count)
{
    const struct parameter *parameter = NULL;
    for (size_t i = 0; (parameter = command_parameter(call->command, i)); i++) {
        bool taken = call_has(call, parameter->name) || peek(given, count, parameter->name);
        if (parameter->traits & POSITIONAL && (parameter->traits & REPEATED || !taken)) {
            break;
        }
    }
    return parameter;
}

/* Whether they differ by at most one letter, or by two that have changed places. */
static bool is_slip_for(const char *typed, const char *name)
{
    for (; *typed && *typed == *name; name++) {
        typed++;
    }
    size_t left = strlen(typed);
    size_t right = strlen(name);
    for (; left > 0 && right > 0 && typed[left - 1] == name[right - 1]; right--) {
        left--;
    }
    return (left <= 1 && right <= 1) ||
           (left == 2 && right == 2 && typed[0] == name[1] && typed[1] == name[0]);
}

/* "--explian" names no option, and "-explain" is a bare argument too many. */
static bool refuse_unknown(struct call *call, jocus_argument argument)
{
    const struct message *cause =
        argument.name
            ? SAY("There is no option --{0}.", "Параметра --{0} нет.", STRING(argument.name))
            : SAY("One argument too many: “{0}”.", "Лишний аргумент: «{0}».", STRING(argument.value));
    const char *typed = argument.name ? argument.name : argument.value;
    const struct parameter *meant = NULL;
    for (size_t i = 0; typed && (meant = command_parameter(call->command, i)); i++) {
        if (!(meant->traits & POSITIONAL) && is_slip_for(typed, meant->name)) {
            return job_fail(
                call->job, JOCUS_BAD_INPUT,
                SAY("{0} Did you mean --{1}?", "{0} Может быть, --{1}?", NESTED(cause), STRING(meant->name)));
        }
    }
    return refuse(call, cause);
}

static bool check_argument(struct call *call, const struct parameter *parameter, jocus_argument argument)
{
    if (!parameter) {
        return refuse_unknown(call, argument);
    }
    if (!parameter->value != !argument.value) {
        return refuse(
            call, argument.value
                      ? SAY("--{0} takes no value.", "У --{0} не бывает значения.", STRING(parameter->name))
                      : SAY("--{0} needs a value.", "После --{0} нужно значение.", STRING(parameter->name)));
    }
    if (argument.value && !(parameter->traits & REPEATED) && call_has(call, parameter->name)) {
        return refuse(call,
                      SAY("--{0} is given twice.", "Параметр --{0} указан дважды.", STRING(parameter->name)));
    }
    if (argument.value && strchr(parameter->value, '|') &&
        choice_index(parameter->value, argument.value) < 0) {
        return refuse(call,
                      SAY("--{0} is one of {1}, not “{2}”.", "--{0} принимает значения {1}, а не «{2}».",
                          STRING(parameter->name), STRING(parameter->value), STRING(argument.value)));
    }
    return true;
}

static bool check_presence(struct call *call, const struct parameter *parameter)
{
    if (call_has(call, parameter->name)) {
        return !parameter->needs || call_has(call, parameter->needs) ||
               job_fail(call->job, JOCUS_BAD_INPUT,
                        SAY("--{0} needs --{1}.", "Параметр --{0} действует только вместе с --{1}.",
                            STRING(parameter->name), STRING(parameter->needs)));
    }
    bool bare = parameter->traits & POSITIONAL;
    return !(parameter->traits & REQUIRED) ||
           refuse(call, SAY("{0}{1} is missing ({2}).", "Не хватает аргумента {0}{1} ({2}).",
                            STRING(bare ? "" : "--"), STRING(bare ? parameter->value : parameter->name),
                            PHRASE(&parameter->help)));
}

static bool match_arguments(struct call *call, const jocus_argument *given, size_t count)
{
    jocus_argument *named = job_alloc(call->job, count, sizeof *named);
    call->arguments = named;
    const struct parameter *positional = NULL;
    for (size_t i = 0; named && i < count; i++) {
        if (!is_text(given[i].name) || !is_text(given[i].value)) {
            return refuse(call,
                          SAY("An argument is not UTF-8 text.", "Один из аргументов не в кодировке UTF-8."));
        }
        if (!given[i].name && !(positional && positional->traits & REPEATED)) {
            positional = next_positional(call, given, count);
        }
        const struct parameter *parameter =
            given[i].name ? command_parameter_named(call->command, given[i].name) : positional;
        if (!check_argument(call, parameter, given[i])) {
            return false;
        }
        named[call->count++] = (jocus_argument){parameter->name, given[i].value};
    }
    const struct parameter *parameter = NULL;
    for (size_t i = 0; named && (parameter = command_parameter(call->command, i)); i++) {
        if (!check_presence(call, parameter)) {
            return false;
        }
    }
    return named != NULL;
}

/* A positive decimal, followed by one of `units`, each 1024 times the last, and perhaps by "B" or "iB". */
static bool read_amount(const char *text, const char *units, double *amount)
{
    char *rest = NULL;
    *amount = strtod(text, &rest);
    rest += strspn(rest, " ");
    const char *unit = *rest ? strchr(units, *rest & ~0x20) : NULL;
    for (const char *smaller = units; unit && smaller <= unit; smaller++) {
        *amount *= 1024;
    }
    return *amount > 0 && (!*rest || (unit && choice_index("|B|b|iB", rest + 1) >= 0));
}

static bool read_seconds(struct call *call, const char *name, double *seconds)
{
    double given = *seconds;
    if (call_has(call, name) && !read_amount(call_text(call, name), "", &given)) {
        return refuse(call, SAY("--{0} takes a positive number of seconds.",
                                "После --{0} нужно положительное число секунд.", STRING(name)));
    }
    *seconds = given;
    return true;
}

static bool set_budget(struct call *call)
{
    struct budget *budget = call->job->budget;
    const char *memory = call_text(call, "memory");
    double bytes = 0;
    if (memory && !read_amount(memory, "KMGT", &bytes)) {
        return refuse(call, SAY("--memory takes a size such as 500M or 8G.",
                                "После --memory нужен размер, например 500M или 8G."));
    }
    if (memory) {
        budget->memory_limit = bytes < (double)(SIZE_MAX / 2) ? (size_t)bytes : SIZE_MAX / 2;
    }
    if (call_choice(call, "cpu") > (int)best_cpu()) {
        return refuse(call,
                      SAY("This processor lacks the instruction set {0}.",
                          "У этого процессора нет набора инструкций {0}.", STRING(call_text(call, "cpu"))));
    }
    budget->cpu = call_has(call, "cpu") ? (enum cpu)call_choice(call, "cpu") : budget->cpu;
    int64_t threads = budget->threads;
    int64_t width = 0;
    bool read = read_seconds(call, "time", &budget->time_limit) &&
                read_seconds(call, "save-every", &budget->save_interval) &&
                call_number(call, "threads", 1, MOST_THREADS, &threads) &&
                call_number(call, "width", 20, 1000, &width);
    budget->threads = (int)threads;
    report_fit_terminal(call->report, (size_t)width, call_has(call, "color"));
    return read;
}

static bool check_format(struct call *call)
{
    const char *format = call_text(call, "format");
    if (format && choice_index(FORMATS, format) < 0) {
        return refuse(call, SAY("There is no format “{0}”.", "Формата «{0}» нет.", STRING(format)));
    }
    return !format || strcmp(format, "json") == 0 || call_exclusive(call, "json", "format");
}

bool command_unknown(struct job *job, const char *name)
{
    for (const struct command *const *meant = COMMANDS; *meant; meant++) {
        if (is_slip_for(name, (*meant)->name)) {
            return job_fail(job, JOCUS_BAD_INPUT,
                            SAY("There is no command “{0}”. Did you mean “{1}”?",
                                "Команды «{0}» нет. Может быть, «{1}»?", STRING(name),
                                STRING((*meant)->name)));
        }
    }
    return job_fail(job, JOCUS_BAD_INPUT,
                    SAY("There is no command “{0}”. See “jocus --help”.",
                        "Команды «{0}» нет. См. «jocus --help».", STRING(name)));
}

static void note_origin(const struct call *call, struct error *error)
{
    if (error->line == 1 && call_has(call, error->source_name)) {
        bool bare = command_parameter_named(call->command, error->source_name)->traits & POSITIONAL;
        error->origin = bare ? IN_BARE_ARGUMENT : IN_OPTION;
    }
}

/* Tells of a failure that came before there was a report to tell it in. */
static void tell_early_failure(const struct job *job, enum format format)
{
    static const char json[] = "{\"error\": \"out of memory\"}\n";
    const jocus_host *host = job->budget->host;
    bool (*write)(void *, jocus_bytes) = format == FORMAT_JSON ? host->write : host->write_json;
    if (write) {
        write(host->context, (jocus_bytes){json, sizeof json - 1});
    }
    if (host->message) {
        host->message(host->context, job->error.words);
    }
}

static jocus_status run(const struct command *command, const char *name, const jocus_argument *arguments,
                        size_t count, struct budget *budget)
{
    const char *language = peek(arguments, count, "lang");
    bool russian = language ? strcmp(language, "ru") == 0 : command && command->prefers_russian;
    const char *format_name = peek(arguments, count, "json") ? "json" : peek(arguments, count, "format");
    enum format format = (enum format)greatest_of(format_name ? choice_index(FORMATS, format_name) : 0, 0);

    struct job job;
    job_begin(&job, budget, russian ? RUSSIAN : ENGLISH);
    struct call call = {.job = &job, .command = command};
    call.report = report_begin(&job, format, "Jocus");
    if (!call.report) {
        tell_early_failure(&job, format);
    } else {
        if (!command) {
            command_unknown(&job, is_text(name) ? name : "?");
        } else if (match_arguments(&call, arguments, count) && check_format(&call) && set_budget(&call) &&
                   !command->run(&call)) {
            job_fail(&job, JOCUS_LIMIT,
                     SAY("The work stopped before its end.", "Работа не доведена до конца."));
        }
        note_origin(&call, &job.error);
        report_end(call.report);
    }
    job_end(&job);
    return job_ok(&job) ? call.status : job.error.status;
}

jocus_status command_run(const struct command *command, const jocus_argument *arguments, size_t count,
                         struct budget *budget)
{
    return run(command, command->name, arguments, count, budget);
}

jocus_status jocus_run(const char *command, const jocus_argument *arguments, size_t count,
                       const jocus_host *host)
{
    struct budget budget;
    budget_begin(&budget, host);
    /* The caller's locale may have a decimal comma, which JSON and SVG cannot take. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t callers = uselocale(plain);
    jocus_status status = run(command_find(command), command, arguments, count, &budget);
    uselocale(callers);
    if (plain) {
        freelocale(plain);
    }
    return status;
}
