/*
 * Sets of whole numbers, as ascending runs that do not touch. A set is a value that is never changed, and its
 * job owns it. When memory runs out the result is cut short and the job holds the error.
 */
#ifndef JOCUS_EXPLAIN_ALGEBRA_SETS_H
#define JOCUS_EXPLAIN_ALGEBRA_SETS_H

#include "rules/expression.h"
#include "solve/runs.h"

/* For a set still being built: `run` must not begin before the last run does. */
bool set_append(struct job *job, run_array *set, struct value_run run);

run_array set_between(struct job *job, int64_t first, int64_t last);
run_array set_union(struct job *job, run_array left, run_array right);
run_array set_intersection(struct job *job, run_array left, run_array right);
run_array set_difference(struct job *job, run_array left, run_array right);

bool set_equal(run_array left, run_array right);
bool set_contains(run_array set, int64_t number);
/* INT64_MAX if there are at least that many. */
int64_t set_size(run_array set);

/* Of a set that is not empty. */
static inline struct value_run set_hull(run_array set)
{
    return (struct value_run){set.items[0].first, set.items[set.count - 1].last};
}

/* For set_say and set_condition, where no bound goes without saying. */
#define SET_UNBOUNDED ((struct value_run){INT64_MIN, RUN_ENDLESS})

/* Whether set_say can say all of the set in a few pieces. */
bool set_is_neat(run_array set);

/*
 * "S = 70, 73 or S ≥ 75", "S = 2, 4, …, 40", of a set that is not empty, in the text's language. A bound that
 * the set shares with `known` goes without saying. A set that is not neat is cut short, with its size.
 */
void set_say(struct text *text, const char *subject, run_array set, struct value_run known);
/* The same, owned by the job. */
const char *set_words(struct job *job, const char *subject, run_array set, struct value_run known);

/* Exactly what set_say says, as a condition on `subject`. NULL if the set has too many runs for that. */
const struct expression *set_condition(struct job *job, const struct expression *subject, run_array set,
                                       struct value_run known);

#endif
