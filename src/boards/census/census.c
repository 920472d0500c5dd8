/* A census comes from the store, or else from the layers, and then goes to the store. */
#include "boards/census/census.h"

#include "boards/census/saved.h"
#include "core/keep.h"

enum { MOST_QUICK_CELLS = 16 }; /* A larger census is worth looking for in the store. */

static bool solve(struct job *job, const struct board *board, bool is_long, struct census *census)
{
    struct layers layers;
    if (!layers_begin(job, board, &layers)) {
        return false;
    }
    bool resumes = is_long && saved_layer_take(job, &layers, census);
    if (!resumes) {
        *census = (struct census){0};
    }
    for (int marks = resumes ? layers.current.marks - 1 : board->cells; marks >= 0; marks--) {
        if (!layers_open(job, &layers, marks) || !layers_solve(job, &layers, &census->by_marks[marks])) {
            return false;
        }
        if (is_long && keep_due(job)) {
            saved_layer_put(job, &layers, census);
        }
    }
    census->games = layers_games(&layers);
    saved_census_put(job, board, census);
    return true;
}

bool board_census_take(struct job *job, const struct board *board, struct census *result)
{
    struct job scratch;
    job_begin_child(&scratch, job);
    bool is_long = board->cells > MOST_QUICK_CELLS || keep_worthwhile(job);
    bool is_taken =
        (is_long && saved_census_take(&scratch, board, result)) || solve(&scratch, board, is_long, result);
    result->total = (struct census_tally){0};
    for (int marks = 0; is_taken && marks <= board->cells; marks++) {
        census_tally_add(&result->total, result->by_marks[marks]);
    }
    return job_join(job, &scratch) && job_ok(job);
}
