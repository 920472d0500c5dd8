/*
 * The engine for any rules: it finds the gaps in the values of each total's splits, and from them each mex.
 */
#ifndef JOCUS_HEAPS_GRUNDY_MARKS_H
#define JOCUS_HEAPS_GRUNDY_MARKS_H

#include "heaps/grundy/pace.h"
#include "heaps/grundy/table.h"

/* A zeroed engine is ready. It holds only tuning, so any table may be given to it. */
struct marks_engine {
    double horizon; /* in a sparse game: how many splits are looked at, beside those with a rare part */
    double limit;   /* a value that few heaps reach */
    struct pace pace;
    bool needs_history; /* it stopped, because a value may lie in the part cut out of the table */
};

/*
 * Extends the table and its rare heaps to `end` values. It returns sooner when job_seconds passes `until`,
 * and when the ceiling has risen.
 */
bool marks_extend(struct job *job, struct marks_engine *engine, struct grundy_table *table, size_t end,
                  double until);

#endif
