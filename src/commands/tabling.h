/* The option --table, for every command that has a rule file's game. */
#ifndef JOCUS_COMMANDS_TABLING_H
#define JOCUS_COMMANDS_TABLING_H

#include "commands/command.h"
#include "solve/solver.h"

/* --table, --summary. */
extern const struct parameter TABLE_PARAMETERS[];

/* Does nothing unless --table was given. The JSON gets "table". */
bool call_table(struct call *call, struct solver *solver);

#endif
