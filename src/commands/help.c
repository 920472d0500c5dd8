#include "commands/help.h"

#include <string.h>

static const struct parameter HELP_PARAMETERS[] = {
    {"command", "COMMAND", POSITIONAL, {"the command to describe", "команда, о которой нужна справка"}},
    {0},
};

static const struct example HELP_EXAMPLES[] = {
    {"solve --lang ru", {"the help of one command, in Russian", "справка по одной команде на русском"}},
    {0},
};

static void list_parameters(struct call *call, const struct parameter *parameter)
{
    for (; parameter && parameter->name; parameter++) {
        bool bare = parameter->traits & POSITIONAL;
        table_say(call->report, SAY("  {0}{1}{2}{3}", "  {0}{1}{2}{3}", STRING(bare ? "" : "--"),
                                    STRING(bare ? "" : parameter->name),
                                    STRING(bare || !parameter->value ? "" : " "), STRING(parameter->value)));
        table_cell(call->report, phrase_in(&parameter->help, call->job->language));
        table_end_row(call->report);

        data_object(call->report, NULL);
        data_string(call->report, "name", parameter->name);
        data_string(call->report, "value", parameter->value ? parameter->value : "");
        data_bool(call->report, "positional", bare);
        data_bool(call->report, "file", parameter->traits & NAMES_FILE);
        data_string(call->report, "help", phrase_in(&parameter->help, call->job->language));
        data_end(call->report);
    }
}

static void begin_list(struct call *call, const char *key, const struct message *header)
{
    data_array(call->report, key);
    table_begin(call->report, NULL, TABLE_PLAIN);
    table_say(call->report, header);
    table_cell(call->report, "");
    table_end_row(call->report);
}

static void end_list(struct call *call)
{
    table_end(call->report);
    data_end(call->report);
}

static void add_example(struct call *call, struct text *lines, const struct command *command,
                        const struct example *example)
{
    const char *purpose = phrase_in(&example->purpose, call->job->language);
    const char *line = job_say(
        call->job, SAY("jocus {0} {1}", "jocus {0} {1}", STRING(command->name), STRING(example->arguments)));
    text_format(lines, "%s  # %s\n  %s\n", lines->size > 0 ? "\n" : "", purpose, line);
    data_object(call->report, NULL);
    data_string(call->report, "line", line);
    data_string(call->report, "purpose", purpose);
    data_end(call->report);
}

static void show_examples(struct call *call, const struct text *lines)
{
    report_heading(call->report, 3, SAY("Examples", "Примеры"));
    report_code(call->report, "sh", text_string(lines));
}

static void describe(struct call *call, const struct command *command)
{
    struct text usage = text_new(call->job);
    text_format(&usage, "jocus %s", command->name);
    const struct parameter *parameter = NULL;
    for (size_t i = 0; (parameter = command_parameter(command, i)); i++) {
        if (parameter->traits & POSITIONAL) {
            bool required = parameter->traits & REQUIRED;
            text_format(&usage, " %s%s%s%s", required ? "" : "[", parameter->value,
                        parameter->traits & REPEATED ? "..." : "", required ? "" : "]");
        }
    }
    text_say(&usage, SAY(" [OPTIONS]", " [ПАРАМЕТРЫ]"));
    report_code(call->report, NULL, text_string(&usage));
    report_paragraph(call->report, SAY("{0}", "{0}", PHRASE(&command->summary)));
    data_string(call->report, "usage", text_string(&usage));

    struct text lines = text_new(call->job);
    data_array(call->report, "examples");
    for (const struct example *example = command->examples; example && example->arguments; example++) {
        add_example(call, &lines, command, example);
    }
    data_end(call->report);
    show_examples(call, &lines);

    begin_list(call, "parameters", SAY("Arguments and options", "Аргументы и параметры"));
    for (size_t i = 0; i < COUNT_OF(command->parameters); i++) {
        list_parameters(call, command->parameters[i]);
    }
    end_list(call);
}

static void overview(struct call *call, const struct command *const *commands)
{
    const struct message *purpose =
        SAY("exam games, heap games and juggling", "игры из ЕГЭ, игры с кучами и жонглирование");
    report_paragraph(call->report,
                     SAY("Jocus {0}: {1}.", "Jocus {0}: {1}.", STRING(JOCUS_VERSION), NESTED(purpose)));
    data_string(call->report, "version", JOCUS_VERSION);
    data_say(call->report, "summary", purpose);
    begin_list(call, "commands", SAY("Commands", "Команды"));
    for (const struct command *const *command = commands; *command; command++) {
        const char *summary = phrase_in(&(*command)->summary, call->job->language);
        table_say(call->report, SAY("  {0}", "  {0}", STRING((*command)->name)));
        table_cell(call->report, summary);
        table_end_row(call->report);
        data_object(call->report, NULL);
        data_string(call->report, "name", (*command)->name);
        data_string(call->report, "summary", summary);
        data_end(call->report);
    }
    end_list(call);

    struct text lines = text_new(call->job);
    data_array(call->report, "examples");
    for (const struct command *const *command = commands; *command; command++) {
        if ((*command)->examples && (*command)->examples->arguments) {
            add_example(call, &lines, *command, (*command)->examples);
        }
    }
    data_end(call->report);
    show_examples(call, &lines);
}

bool help_run(struct call *call, const struct command *const *commands, const struct parameter *more_options)
{
    const char *name = call_text(call, "command");
    const struct command *const *command = commands;
    while (name && *command && strcmp((*command)->name, name) != 0) {
        command++;
    }
    if (!*command) {
        return command_unknown(call->job, name);
    }
    if (name) {
        describe(call, *command);
    } else {
        overview(call, commands);
    }
    begin_list(call, "common", SAY("Options of every command", "Параметры всех команд"));
    list_parameters(call, COMMON_PARAMETERS);
    list_parameters(call, more_options);
    end_list(call);
    const struct message *statuses =
        SAY("0 done; 1 a check says no; 2 input not understood; 3 a limit reached; 130 interrupted.",
            "0 — готово; 1 — проверка не пройдена; 2 — ввод не понят; 3 — достигнут предел; 130 — прервано.");
    report_paragraph(call->report, SAY("“-” as a file is standard input. Exit status: {0}",
                                       "«-» вместо файла означает стандартный ввод. Код завершения: {0}",
                                       NESTED(statuses)));
    data_say(call->report, "statuses", statuses);
    return true;
}

static bool run(struct call *call)
{
    return help_run(call, COMMANDS, NULL);
}

const struct command HELP_COMMAND = {
    .name = "help",
    .summary = {"List the commands, or describe one", "Перечислить команды или описать одну из них"},
    .parameters = {HELP_PARAMETERS},
    .examples = HELP_EXAMPLES,
    .run = run,
};
