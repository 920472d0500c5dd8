/* A bank of problems: statements with their keys, as JSON Lines or as a table. */
#ifndef JOCUS_EXAM_AUDIT_BANK_H
#define JOCUS_EXAM_AUDIT_BANK_H

#include "exam/audit/key.h"

enum { BANK_MOST_BYTES = 1 << 28 };

/* Borrowed for the length of the visit. */
struct entry {
    const char *id;   /* "" if the bank gives none */
    size_t line, row; /* of the file; of the spreadsheet */
    const char *statement;
    key_array keys;
    const char *doubtful_column; /* has a number in its name, as keys do, yet was not read; or NULL */
    const char *fault;           /* why the row cannot be read, in the job's language; or NULL */
};

/* Returns false, with an error in the job, to stop. `job` is the row's own, and ends after the visit. */
typedef bool (*entry_visitor)(struct job *job, void *context, const struct entry *entry);

/* A bad row is visited with its `fault`. Only a file with no statements, or with no rows, fails. */
bool bank_read(struct job *job, const struct source *source, entry_visitor visit, void *context);

#endif
