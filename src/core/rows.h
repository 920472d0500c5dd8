/*
 * Reads CSV as people save it: with commas, semicolons or tabs, quotes, CRLF and Excel's `sep=` line.
 * Empty rows are skipped, and empty cells at the end of a row are dropped.
 */
#ifndef JOCUS_CORE_ROWS_H
#define JOCUS_CORE_ROWS_H

#include "core/job.h"

/* Borrowed for the length of the visit. */
struct row {
    const char *const *cells; /* trimmed, each ending in a NUL */
    size_t count;             /* at least 1 */
    size_t number;            /* from 1, as a spreadsheet counts: a cell may take several lines */
    struct span span;         /* for job_fail_at */
};

/* Returns false, with an error in the job, to stop. */
typedef bool (*row_visitor)(struct job *job, void *context, const struct row *row);

/* The separator is the one that splits most of the first rows into the same number of cells. */
bool rows_read(struct job *job, const struct source *source, row_visitor visit, void *context);

/* Whether a header cell is one of the lower-case `names`, which end in NULL, in any letter case. */
bool cell_is_named(const char *cell, const char *const *names);

#endif
