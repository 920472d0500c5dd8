/* Which starts meet a condition. Starts that end the game, or have no move, never count. */
#ifndef JOCUS_SOLVE_STARTS_H
#define JOCUS_SOLVE_STARTS_H

#include "solve/runs.h"
#include "solve/solver.h"

/* How far a result holds on a range with no upper end. */
struct extent {
    enum {
        EXTENT_WHOLE,   /* the range has an end, or its end cannot matter */
        EXTENT_PROVED,  /* no start with an open unknown beyond `limit` fits, or every one does */
        EXTENT_SEARCHED /* nothing is known of open unknowns beyond `limit` */
    } kind;
    int64_t limit;
};

struct start {
    int64_t unknowns[RULES_MOST_RANGES];
    int64_t position[RULES_MOST_NUMBERS];
};

/*
 * Fills in the position that the unknowns give. `counts` says whether it is a start: within the ranges,
 * passing the filter, unfinished and with a move.
 */
bool start_place(struct solver *solver, const struct starts *starts, struct start *start, bool *counts);

/* The value at one start of a condition, or of any other expression of a question. */
bool start_value(struct solver *solver, const struct start *start, const struct expression *expression,
                 int64_t *value);

/* start_place, and then whether it is a start at which the condition (or NULL) holds. */
bool start_fits(struct solver *solver, const struct starts *starts, const struct expression *condition,
                struct start *start, bool *fits);

/*
 * For starts with one unknown: its values where the condition holds, as ascending runs that do not touch.
 * A NULL condition always holds. On the usual games the cost does not depend on the size of the numbers.
 */
bool starts_where(struct solver *solver, const struct starts *starts, const struct expression *condition,
                  run_array *runs, struct extent *extent);

/* starts_where for one claim: OP_WIN_CLASS and 2 give W2; OP_SECOND_MAY and 1 give the unlucky move. */
bool starts_in_class(struct solver *solver, const struct starts *starts, enum operation claim, int64_t moves,
                     run_array *runs, struct extent *extent);

/*
 * For starts with an open range: the greatest value of an open unknown at which the condition (or NULL) can
 * hold, if that can be proved; otherwise how far a search will go.
 */
bool starts_bound(struct solver *solver, const struct starts *starts, const struct expression *condition,
                  struct extent *extent);

/* Returns false to stop: with an error in the job, or without one if it has seen enough. */
typedef bool (*start_visitor)(void *context, const struct start *start);

/* For any number of unknowns: visits each start where the condition (or NULL) holds, one by one, in order. */
bool starts_visit(struct solver *solver, const struct starts *starts, const struct expression *condition,
                  start_visitor visit, void *context, struct extent *extent);

/*
 * The same, but of each run of the last unknown's values it visits only `margin` at either end; 0 stands for
 * all.
 */
bool starts_visit_ends(struct solver *solver, const struct starts *starts, const struct expression *condition,
                       int64_t margin, start_visitor visit, void *context, struct extent *extent);
/* How many starts_visit would visit, without visiting them; INT64_MAX if at least that many. */
bool starts_count(struct solver *solver, const struct starts *starts, const struct expression *condition,
                  int64_t *count, struct extent *extent);

#endif
