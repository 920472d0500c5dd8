/* The commands that only the program has, and the help that knows of them. */
#include "commands/help.h"
#include "store.h"

#include <string.h>

enum { MOST_COMMANDS = 32 };

static bool run_help(struct call *call)
{
    const struct command *commands[MOST_COMMANDS] = {0};
    size_t count = 0;
    for (; COMMANDS[count] != &HELP_COMMAND; count++) {
        commands[count] = COMMANDS[count];
    }
    commands[count] = &STORE_COMMAND;
    commands[count + 1] = &HELP_COMMAND;
    return help_run(call, commands, PROGRAM_PARAMETERS);
}

const struct command *program_command(const char *name)
{
    static struct command help;
    if (strcmp(name, HELP_COMMAND.name) == 0) {
        help = HELP_COMMAND;
        help.run = run_help;
        return &help;
    }
    return strcmp(name, STORE_COMMAND.name) == 0 ? &STORE_COMMAND : command_find(name);
}

static bool run_failure(struct call *call)
{
    const struct session *session = call->job->budget->host->context;
    return job_fail_with(call->job, &session->job->error);
}

const struct command FAILURE_COMMAND = {.name = "", .run = run_failure};
