/*
 * A line is a family of positions written with the unknowns of a `start` line, such as (7, S). A move takes
 * it to another line, such as (7, 2S). The solver can be asked about any line as if it were the starts, which
 * is what lets a written solution speak of moves and classes in terms of S alone.
 */
#ifndef JOCUS_EXPLAIN_LINE_H
#define JOCUS_EXPLAIN_LINE_H

#include "solve/starts.h"

enum { LINE_MOST_BRANCHES = 12 };

/* One move from a line. All is in the unknowns, and owned by the job. */
struct branch {
    const char *sign; /* "+1" */
    struct starts to; /* the positions after the move, where it is allowed */
    const struct expression *guard;
    const struct expression *wins, *loses; /* it ends the game in its mover's favour, or against him */
};

typedef ARRAY(struct branch) branch_array;

/*
 * Writes out the moves of a line, a range move once for each value. Leaves `branches` empty if there are more
 * than LINE_MOST_BRANCHES, or if their number depends on the unknowns.
 */
bool line_branches(struct job *job, const struct rules *rules, const struct starts *line,
                   branch_array *branches);

/* The line, which has one unknown, with its range ending at `last`. Owned by the job; NULL on failure. */
const struct starts *line_up_to(struct job *job, const struct starts *line, int64_t last);

/* An expression of the position's numbers, such as the ending, in the unknowns of the line. */
const struct expression *line_substitute(struct job *job, const struct rules *rules,
                                         const struct starts *line, const struct expression *expression);

#endif
