/* Which slip gives a pupil's wrong answer: we make each usual slip ourselves, solve again, and compare. */
#ifndef JOCUS_EXPLAIN_MISTAKES_SLIPS_H
#define JOCUS_EXPLAIN_MISTAKES_SLIPS_H

#include "explain/mistakes/attempt.h"

struct slip {
    const char *id;    /* for the JSON: "any_for_all" */
    const char *words; /* a sentence or two, in the job's language */
    /* For a question of one unknown: a value of it at which the slip changes whether the start fits. */
    bool has_culprit;
    int64_t culprit;
};

typedef ARRAY(struct slip) slip_array;

/* Appends every slip that gives exactly the attempt, the most usual first. The job owns them. */
bool slips_find(const struct solution *solution, const struct attempt *attempt, slip_array *slips);

#endif
