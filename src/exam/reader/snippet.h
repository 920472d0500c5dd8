/*
 * Pieces of the rule language, as strings. The reader only puts them together; the parser of rule files
 * judges the whole. Results are owned by the job, and are empty, never NULL, once memory has run out.
 */
#ifndef JOCUS_EXAM_READER_SNIPPET_H
#define JOCUS_EXAM_READER_SNIPPET_H

#include "core/array.h"
#include "core/text.h"

typedef ARRAY(const char *) string_array;

__attribute__((format(printf, 2, 3))) const char *snippet_format(struct job *job, const char *format, ...);

/* Puts `value` for each whole `name` (a variable, @ or ~), in brackets where it needs them. */
const char *snippet_put(struct job *job, const char *formula, const char *name, const char *value);
/* Either side may be NULL. */
const char *snippet_and(struct job *job, const char *left, const char *right);
const char *snippet_not(struct job *job, const char *formula);
/* Cuts at each `separator` outside brackets. */
string_array snippet_split(struct job *job, const char *formula, const char *separator);
/* Appends the variables (S, K, S1) that the list does not hold yet. */
void snippet_variables(struct job *job, const char *formula, string_array *variables);
bool snippet_number(const char *formula, int64_t *number);
/* The 50 of "@ == 50". NULL for any other test, and for NULL. */
const char *snippet_target(const char *test);
bool strings_hold(const string_array *strings, const char *string);

/* Ends included; NULL where there is none. */
struct bounds {
    const char *least, *most;
};

/* Narrows the bounds of `name` by what the formula says of it. Returns the rest of the formula, or NULL. */
const char *snippet_bounds(struct job *job, const char *formula, const char *name, struct bounds *bounds);

#endif
