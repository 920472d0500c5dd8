/* The option --table, for every command that has a rule file's game. */
#ifndef JOCUS_COMMANDS_EXAM_TABLING_H
#define JOCUS_COMMANDS_EXAM_TABLING_H

#include "commands/command.h"
#include "solve/answer.h"

/* --table, --summary, --around START. */
extern const struct parameter TABLE_PARAMETERS[];

/* With --table or --summary, or in a format such as csv or svg that has nothing else to show. */
bool call_wants_table(const struct call *call);
/* Does nothing unless the table is wanted. The JSON gets "table". */
bool call_table(struct call *call, const struct solution *solution);

#endif
