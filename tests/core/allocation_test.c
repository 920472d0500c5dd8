/*
 * Runs every example in every command's help with each of its allocations failing in turn, in a format that
 * changes from one example to the next. The run must end at the limit, warn that a side issue met it, or give
 * the very same result; its JSON must be valid; and it must free all that it took.
 */
#include "support/testing.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ARGUMENTS = 40, THOROUGH_FORMATS = 2 };

/* An example with more allocations has them sampled. With JOCUS_THOROUGH set all fail, in JSON and in HTML.
 */
enum { FAILURES_AN_EXAMPLE = 12 };

struct invocation {
    jocus_argument arguments[MOST_ARGUMENTS];
    size_t count;
    struct text file;
};

/* NULL after the last word. */
static char *next_word(struct job *job, const char **line)
{
    *line += strspn(*line, " ");
    char quote[2] = {(char)(**line == '"' || **line == '\'' ? *(*line)++ : ' ')};
    size_t size = strcspn(*line, quote);
    char *word = **line ? job_copy(job, *line, size) : NULL;
    *line += size + ((*line)[size] != '\0');
    return word;
}

static void read_if_a_file(struct invocation *invocation, const char *word)
{
    FILE *file = strncmp(word, "examples/", strlen("examples/")) == 0 ? fopen(word, "rb") : NULL;
    for (int byte = 0; file && (byte = fgetc(file)) != EOF;) {
        text_add_char(&invocation->file, (char)byte);
    }
    assert_true(!file || fclose(file) == 0);
}

/* Options that only the program knows are dropped, and so is the format. */
static void read_example(struct job *job, const struct command *command, const char *line,
                         struct invocation *invocation)
{
    *invocation = (struct invocation){{{"format", NULL}, {"threads", "1"}}, 2, text_new(job)};
    for (const char *word = NULL;
         (word = next_word(job, &line)) && !strchr("|><", word[0] ? word[0] : ' ');) {
        const struct parameter *parameter =
            strncmp(word, "--", 2) == 0 ? command_parameter_named(command, word + 2) : NULL;
        if (choice_index("-o|--format|--encoding|--threads", word) >= 0) {
            next_word(job, &line);
        } else if (choice_index("--no-store|--json", word) < 0) {
            const char *value = !parameter ? word : parameter->value ? next_word(job, &line) : NULL;
            invocation->arguments[invocation->count++] =
                (jocus_argument){parameter ? parameter->name : NULL, value};
            read_if_a_file(invocation, value ? value : "");
        }
    }
}

static void check_failure(struct job *parent, const struct command *command,
                          const struct invocation *invocation, const struct run *sound, size_t failing)
{
    struct job job;
    job_begin_child(&job, parent);
    struct run run = run_command_with(&job, command->name, invocation->arguments,
                                      (struct run_setting){sound->file, failing, true});
    json_t *result = json_loads(run_json(&run), 0, NULL);
    bool same = run.status == sound->status &&
                strcmp(text_string(&run.output), text_string(&sound->output)) == 0 &&
                strcmp(run_json(&run), run_json(sound)) == 0;
    bool warned = strstr(text_string(&run.messages), "--memory") && run.status == sound->status;
    if (!result || !(same || warned || run.status == JOCUS_LIMIT)) {
        fail_msg("allocation %zu: status %d\n%.900s\n%s", failing, run.status, text_string(&run.output),
                 text_string(&run.messages));
    }
    json_decref(result);
    job_end(&job);
}

static void try_example(struct job *job, const struct command *command, const char *line, const char *format)
{
    struct invocation invocation;
    read_example(job, command, line, &invocation);
    invocation.arguments[0].value = format;
    struct run sound =
        run_command_with(job, command->name, invocation.arguments,
                         (struct run_setting){{invocation.file.bytes, invocation.file.size}, SIZE_MAX, true});
    size_t step = getenv("JOCUS_THOROUGH") ? 1 : sound.allocations / FAILURES_AN_EXAMPLE + 1;
    print_message("%s %s, as %s: %zu allocations, in steps of %zu\n", command->name, line, format,
                  sound.allocations, step);
    for (size_t failing = step; failing <= sound.allocations; failing += step) {
        check_failure(job, command, &invocation, &sound, failing);
    }
}

static void survives_each_failure(void **state)
{
    const struct command *command = *state;
    assert_int_equal(test_job_begin(state), 0);
    for (const struct example *example = command->examples; example->arguments; example++) {
        bool is_thorough = getenv("JOCUS_THOROUGH") != NULL;
        size_t turn = is_thorough ? 0 : (size_t)(example - command->examples);
        for (size_t end = is_thorough ? THOROUGH_FORMATS : turn + 1; turn < end; turn++) {
            try_example(*state, command, example->arguments, format_in_turn(turn));
        }
    }
    test_job_end(state);
}

int main(int count, char **words)
{
    struct CMUnitTest tests[MOST_ARGUMENTS] = {0};
    for (size_t i = 0; COMMANDS[i]; i++) {
        tests[i] = (struct CMUnitTest){COMMANDS[i]->name, survives_each_failure,
                                       .initial_state = (void *)COMMANDS[i]};
    }
    cmocka_set_test_filter(count > 1 ? words[1] : NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
