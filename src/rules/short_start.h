/* The start of the short form (short_form.h), as people type it. */
#ifndef JOCUS_RULES_SHORT_START_H
#define JOCUS_RULES_SHORT_START_H

#include "core/text.h"

/* Fills an empty text with "(7; S)", "7 S" or "10^12" as a `start` line has it. Formulas are not checked. */
void short_start_copy(const char *typed, struct text *start);

/* Of such a text: how many numbers of a position it gives. */
size_t short_start_count(const char *start);

/* A letter that stands alone is an unknown. Appends each that is not there yet. */
void short_start_unknowns(const char *start, struct text *unknowns);

#endif
