/*
 * From the command line to a command's arguments. getopt_long is given the command's own tables. An option
 * that they lack is passed on all the same, for the library to refuse in the reader's language.
 */
#include "session.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const struct parameter PROGRAM_PARAMETERS[] = {
    {"output",
     "FILE",
     NAMES_FILE,
     {"(or -o) write to a file, in the format that its extension names",
      "(или -o) записать в файл; формат задаётся расширением"}},
    {"encoding",
     "NAME",
     0,
     {"the encoding of input files, such as cp1251 (default: UTF-8)",
      "кодировка входных файлов, например cp1251 (по умолчанию UTF-8)"}},
    {"no-store",
     NULL,
     0,
     {"neither read nor write stored results", "не читать и не записывать сохранённые результаты"}},
    {"help", NULL, 0, {"(or -h) show this help", "(или -h) показать эту справку"}},
    {0},
};

/* What getopt_long returns. A long option is FIRST_LONG plus its index: equal codes would hide ambiguity. */
enum { FIRST_LONG = 256 };

typedef ARRAY(struct option) option_array;

const char *argument_value(const struct session *session, const char *name)
{
    for (size_t i = session->arguments.count; i-- > 0;) {
        jocus_argument argument = session->arguments.items[i];
        if (argument.name && strcmp(argument.name, name) == 0) {
            return argument.value ? argument.value : "";
        }
    }
    return NULL;
}

static bool add(struct session *session, const char *name, const char *value)
{
    return array_push(session->job, &session->arguments, (jocus_argument){name, value});
}

/* Takes an option out of the arguments, and returns its value as argument_value does. */
static const char *take(struct session *session, const char *name)
{
    const char *value = argument_value(session, name);
    size_t kept = 0;
    for (size_t i = 0; i < session->arguments.count; i++) {
        jocus_argument argument = session->arguments.items[i];
        if (!argument.name || strcmp(argument.name, name) != 0) {
            session->arguments.items[kept++] = argument;
        }
    }
    session->arguments.count = kept;
    return value;
}

static bool add_option(struct job *job, option_array *options, const struct parameter *parameter)
{
    struct option option = {parameter->name, parameter->value ? required_argument : no_argument, NULL,
                            FIRST_LONG + (int)options->count};
    return array_push(job, options, option);
}

static bool list_options(struct session *session, option_array *options)
{
    const struct parameter *parameter = NULL;
    for (size_t i = 0; (parameter = command_parameter(session->command, i)); i++) {
        add_option(session->job, options, parameter);
    }
    for (parameter = PROGRAM_PARAMETERS; parameter->name; parameter++) {
        add_option(session->job, options, parameter);
    }
    return array_push(session->job, options, (struct option){0}) && job_ok(session->job);
}

/* Only -o and -h are short options, so "-3", "-xx-x" and "-1 -2" are bare arguments. */
static bool is_bare(const char *word)
{
    return word[0] != '-' || (word[1] != '-' && word[1] != 'o' && strcmp(word, "-h") != 0);
}

static bool add_misused(struct session *session, const char *word)
{
    const char *name = strcmp(word, "-o") == 0 ? "output" : word + strspn(word, "-");
    size_t size = strcspn(name, "=");
    const char *copy = job_copy(session->job, name, size);
    return copy && add(session, copy, name[size] ? name + size + 1 : NULL);
}

/* From `optind` to the end, or with `to_command` only up to the first bare word. */
static bool read_words(struct session *session, int count, char **words, bool to_command)
{
    option_array options = {0};
    bool read = list_options(session, &options);
    for (bool options_ended = false; read && optind < count && !(to_command && is_bare(words[optind]));) {
        const char *word = words[optind];
        if (strcmp(word, "--") == 0 && !options_ended) {
            options_ended = true;
            optind++;
        } else if (options_ended || is_bare(word)) {
            read = add(session, NULL, words[optind++]);
        } else {
            int code = getopt_long(count, words, "+:ho:", options.items, NULL);
            read = code >= FIRST_LONG ? add(session, options.items[code - FIRST_LONG].name, optarg)
                   : code == 'o'      ? add(session, "output", optarg)
                   : code == 'h'      ? add(session, "help", NULL)
                                      : add_misused(session, word);
        }
    }
    return read;
}

static bool locale_is_russian(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *locale = getenv(variables[i]);
        if (locale && *locale) {
            return strncmp(locale, "ru", 2) == 0;
        }
    }
    return false;
}

static bool choose_language(struct session *session)
{
    const char *given = argument_value(session, "lang");
    bool russian =
        given ? strcmp(given, "ru") == 0 : session->command->prefers_russian || locale_is_russian();
    session->job->language = russian ? RUSSIAN : ENGLISH;
    return given || add(session, "lang", russian ? "ru" : "en");
}

static bool format_from_extension(struct session *session)
{
    static const char *const formats[][2] = {
        {"txt", NULL},  {"game", NULL},   {"py", NULL},    {"json", "json"}, {"md", "md"},
        {"csv", "csv"}, {"html", "html"}, {"htm", "html"}, {"svg", "svg"},   {"dot", "dot"},
        {"gv", "dot"},  {"png", "png"},   {"pdf", "pdf"},  {"xlsx", "xlsx"},
    };
    const char *dot = strrchr(session->output_path, '.');
    if (!dot || strchr(dot, '/')) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (strcasecmp(dot + 1, formats[i][0]) == 0) {
            return !formats[i][1] || add(session, "format", formats[i][1]);
        }
    }
    return job_fail(
        session->job, JOCUS_BAD_INPUT,
        SAY("No format has the extension “{0}”. Take txt, json, md, html, csv, xlsx, svg, dot, png or pdf.",
            "Формата с расширением «{0}» нет. Есть txt, json, md, html, csv, xlsx, svg, dot, png и pdf.",
            STRING(dot)));
}

static bool choose_format(struct session *session)
{
    bool is_json = argument_value(session, "json") != NULL;
    if (session->output_path && !is_json && !argument_value(session, "format") &&
        !format_from_extension(session)) {
        return false;
    }
    const char *format = argument_value(session, "format");
    int width = session->output_path ? 0 : terminal_width();
    if (format && !is_json && width > 0 && choice_index("png|pdf|xlsx", format) >= 0) {
        return job_fail(session->job, JOCUS_BAD_INPUT,
                        SAY("A terminal cannot show {0}; name a file with -o.",
                            "Терминал не покажет {0}; укажите файл параметром -o.", STRING(format)));
    }
    if (format && !is_json && choice_index("png|pdf", format) >= 0) {
        session->conversion = take(session, "format");
        return add(session, "format", "svg");
    }
    if (width >= 20 && !argument_value(session, "width")) {
        add(session, "width", job_say(session->job, SAY("{0}", "{0}", NUMBER(width < 100 ? width : 100))));
    }
    const char *no_color = getenv("NO_COLOR");
    if (width > 0 && !(no_color && *no_color)) {
        add(session, "color", NULL);
    }
    return job_ok(session->job);
}

static bool take_value(struct session *session, const char *name, const char **value)
{
    *value = take(session, name);
    return !*value || **value ||
           job_fail(session->job, JOCUS_BAD_INPUT,
                    SAY("--{0} needs a value.", "После --{0} нужно значение.", STRING(name)));
}

/* Keeps only the options that say how the help is to be shown. */
static bool turn_to_help(struct session *session)
{
    size_t kept = 0;
    const struct command *help = program_command("help");
    for (size_t i = 0; i < session->arguments.count; i++) {
        jocus_argument argument = session->arguments.items[i];
        if (argument.name && command_parameter_named(help, argument.name)) {
            session->arguments.items[kept++] = argument;
        }
    }
    session->arguments.count = kept;
    const char *subject = session->command->name;
    session->command = help;
    return add(session, NULL, subject);
}

bool arguments_read(struct session *session, int count, char **words)
{
    session->command = program_command("help");
    if (!read_words(session, count, words, true)) {
        return false;
    }
    const char *name = optind < count ? words[optind++] : NULL;
    const struct command *command = name ? program_command(name) : session->command;
    session->command = command ? command : &FAILURE_COMMAND;
    if (!read_words(session, count, words, false) || !choose_language(session)) {
        return false;
    }
    if (!command) {
        return command_unknown(session->job, name);
    }
    bool wants_help = take(session, "help") != NULL;
    if (!name && !wants_help && count > 1) {
        return job_fail(session->job, JOCUS_BAD_INPUT,
                        SAY("Name a command. See “jocus --help”.", "Укажите команду. См. «jocus --help»."));
    }
    session->no_store = take(session, "no-store") != NULL;
    if (!take_value(session, "output", &session->output_path) ||
        !take_value(session, "encoding", &session->encoding)) {
        return false;
    }
    if (session->output_path && strcmp(session->output_path, "-") == 0) {
        session->output_path = NULL;
    }
    return (!wants_help || !name || turn_to_help(session)) && choose_format(session);
}
