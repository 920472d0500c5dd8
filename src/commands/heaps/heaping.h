/* What the commands of heap games share: RULES, which is a name, a code, a set or a rule file. */
#ifndef JOCUS_COMMANDS_HEAPS_HEAPING_H
#define JOCUS_COMMANDS_HEAPS_HEAPING_H

#include "commands/command.h"
#include "heaps/position.h"

/* Seconds that a command looks for a period, unless --time says otherwise. */
enum { HEAP_PATIENCE = 10 };

/* Reads the value of the parameter `name`. */
bool call_heap_rules(const struct call *call, const char *name, struct heap_rules *rules);
/* For the further games of a sum. */
struct heap_rules_reader call_heap_reader(struct call *call);

/* HEAP_PATIENCE, or 0 if the user has set a time. */
double call_heap_patience(const struct call *call);

#endif
