/* Counts of patterns in a document, told alike by `patterns` and by `merge`. Counts are in decimal. */
#ifndef JOCUS_COMMANDS_PATTERNS_COUNTS_H
#define JOCUS_COMMANDS_PATTERNS_COUNTS_H

#include "report/report.h"

/* Opens a table whose rows are a period and its count. */
void counts_begin_periods(struct report *report);
/* `by_period` says that such a table came before. `longest` is the period that --longest found, or 0. */
void counts_tell_total(struct report *report, const char *digits, bool by_period, int64_t longest);

#endif
