/* A census comes from the store, or else from the layers, and then goes to the store. */
#include "boards/census.h"

#include "boards/layers.h"
#include "core/keep.h"

enum { MOST_QUICK_CELLS = 16 }; /* A larger census is worth looking for in the store. */

static void save(struct job *job, jocus_key key, const struct census *census)
{
    struct text value = text_new(job);
    keep_put(&value, census->games);
    for (int marks = 0; marks <= CENSUS_MOST_CELLS; marks++) {
        keep_put(&value, census->by_marks[marks].wins);
        keep_put(&value, census->by_marks[marks].draws);
        keep_put(&value, census->by_marks[marks].losses);
        keep_put(&value, census->by_marks[marks].distinct);
    }
    keep_save(job, key, (jocus_bytes){value.bytes, value.size});
}

static bool recall(struct job *job, jocus_key key, struct census *census)
{
    jocus_bytes value;
    bool whole = keep_load(job, key, &value) && keep_take(&value, &census->games);
    for (int marks = 0; marks <= CENSUS_MOST_CELLS && whole; marks++) {
        struct census_tally *tally = &census->by_marks[marks];
        whole = keep_take(&value, &tally->wins) && keep_take(&value, &tally->draws) &&
                keep_take(&value, &tally->losses) && keep_take(&value, &tally->distinct);
    }
    return whole;
}

bool board_census_take(struct job *job, const struct board *board, struct census *result)
{
    struct text subject = text_new(job);
    board_name(&subject, board);
    jocus_key key = {"board-census", text_string(&subject), 0};
    *result = (struct census){0};
    bool is_long = board->cells > MOST_QUICK_CELLS || keep_worthwhile(job);
    if (!is_long || !recall(job, key, result)) {
        *result = (struct census){0};
        if (!layers_solve(job, board, result)) {
            return false;
        }
        save(job, key, result);
    }
    for (int marks = 0; marks <= board->cells; marks++) {
        census_tally_add(&result->total, result->by_marks[marks]);
    }
    return job_ok(job);
}
