/* Lists of whole numbers, kept as runs so that a long range takes no room. */
#ifndef JOCUS_SOLVE_RUNS_H
#define JOCUS_SOLVE_RUNS_H

#include "core/array.h"
#include "core/text.h"

/* The whole numbers from `first` to `last`. */
struct value_run {
    int64_t first, last;
};

typedef ARRAY(struct value_run) run_array;

/* As a run's `last`: it is proved to go on for ever. */
#define RUN_ENDLESS INT64_MAX

/* Turns round the runs from index `first` on, and each of them. */
void runs_reverse(run_array *runs, size_t first);
/* "70, 73, 75..222", "60.." for an endless run, or "none" in the text's language. Cuts a very long list. */
void runs_spell(struct text *text, const run_array *runs);

#endif
