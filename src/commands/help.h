/* Help, made from the commands' own tables. A front end may add commands and options of its own. */
#ifndef JOCUS_COMMANDS_HELP_H
#define JOCUS_COMMANDS_HELP_H

#include "commands/command.h"

extern const struct command HELP_COMMAND;

/* `commands` ends in NULL. `more_options`, a table that every command takes, may be NULL. */
bool help_run(struct call *call, const struct command *const *commands, const struct parameter *more_options);

#endif
