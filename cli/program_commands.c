/* The commands that only the program has, and the help that knows of them. */
#include "commands/help.h"
#include "session.h"

#include <string.h>

enum { MOST_COMMANDS = 32 };

static bool run_help(struct call *call)
{
    const struct command *commands[MOST_COMMANDS] = {0};
    for (size_t i = 0; COMMANDS[i] && i < MOST_COMMANDS - 1; i++) {
        commands[i] = COMMANDS[i];
    }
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
    return command_find(name);
}

static bool run_failure(struct call *call)
{
    const struct session *session = call->job->budget->host->context;
    return job_fail_with(call->job, &session->job->error);
}

const struct command FAILURE_COMMAND = {.name = "", .run = run_failure};
