/* The list of commands, in the order of the help. */
#include "commands/command.h"

#include <string.h>

extern const struct command AUDIT_COMMAND;
extern const struct command EXAM_COMMAND;
extern const struct command SOLVE_COMMAND;
extern const struct command BOARD_COMMAND;
extern const struct command WORKSHEET_COMMAND;
extern const struct command GRAPH_COMMAND;
extern const struct command GRUNDY_COMMAND;
extern const struct command HEAPS_COMMAND;
extern const struct command HELP_COMMAND;
extern const struct command QUOTIENT_COMMAND;
extern const struct command MERGE_COMMAND;
extern const struct command PATTERNS_COMMAND;
extern const struct command SITESWAP_COMMAND;
extern const struct command STATES_COMMAND;
extern const struct command TRANSITION_COMMAND;

/* clang-format off */
const struct command *const COMMANDS[] = {
    /* Games of whole numbers */
    &EXAM_COMMAND,
    &SOLVE_COMMAND,
    &WORKSHEET_COMMAND,
    &AUDIT_COMMAND,
    /* Other games */
    &BOARD_COMMAND,
    &GRAPH_COMMAND,
    /* Heap games */
    &HEAPS_COMMAND,
    &GRUNDY_COMMAND,
    &QUOTIENT_COMMAND,
    /* Juggling */
    &SITESWAP_COMMAND,
    &STATES_COMMAND,
    &TRANSITION_COMMAND,
    &PATTERNS_COMMAND,
    /* Long runs */
    &MERGE_COMMAND,
    /* The rest */
    &HELP_COMMAND,
    NULL,
};
/* clang-format on */

const struct command *command_find(const char *name)
{
    const struct command *const *command = COMMANDS;
    while (*command && strcmp((*command)->name, name) != 0) {
        command++;
    }
    return *command;
}

const struct parameter *command_parameter(const struct command *command, size_t index)
{
    for (size_t table = 0; table <= COUNT_OF(command->parameters); table++) {
        const struct parameter *parameter =
            table < COUNT_OF(command->parameters) ? command->parameters[table] : COMMON_PARAMETERS;
        for (; parameter && parameter->name; parameter++) {
            if (index-- == 0) {
                return parameter;
            }
        }
    }
    return NULL;
}

const struct parameter *command_parameter_named(const struct command *command, const char *name)
{
    const struct parameter *parameter = NULL;
    for (size_t i = 0; (parameter = command_parameter(command, i)) && strcmp(parameter->name, name) != 0;) {
        i++;
    }
    return parameter;
}
