/*
 * The JSON side of a report. The outer object is already open.
 *
 * `key` names a member of an object, and is NULL for an item of an array. Keys of one object must differ.
 * The report adds "warnings", and on failure "error" and "error_place", to the outer object.
 */
#ifndef JOCUS_REPORT_DATA_H
#define JOCUS_REPORT_DATA_H

#include "report/report.h"

/* Nesting stops at 60 levels: write a tree as a list of nodes. */
void data_object(struct report *report, const char *key);
void data_array(struct report *report, const char *key);
/* Closes the innermost object or array. */
void data_end(struct report *report);

void data_string(struct report *report, const char *key, const char *string);
void data_say(struct report *report, const char *key, const struct message *words);
/* Beyond 2^53 it becomes a string of digits. */
void data_number(struct report *report, const char *key, int64_t number);
/* The same, for a whole number of any size, given in decimal. */
void data_digits(struct report *report, const char *key, const char *digits);
void data_numbers(struct report *report, const char *key, const int64_t *numbers, size_t count);
void data_real(struct report *report, const char *key, double number);
void data_bool(struct report *report, const char *key, bool truth);
/* A value, or in an array several with commas between, that the caller has spelled as valid JSON. */
void data_raw(struct report *report, const char *key, const char *json, size_t size);
/* Members of an array, each followed by a comma and a line break. The bytes do not depend on how they are
 * cut. */
void data_lines(struct report *report, const char *json, size_t size);
/* The members "error" and, if it has one, "error_place": {source, line, column, begin, end}, in bytes. */
void data_error(struct report *report, const struct error *error);

#endif
