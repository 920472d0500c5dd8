/*
 * Fills the table of a game with cycles in place. Every cell starts as a draw, and is scored again and again
 * from its moves. A win or a loss that appears is true, and its length only falls, so a pass that changes
 * nothing ends the work.
 */

#include "solve/table/scorer.h"

#include "core/number.h"

enum {
    FREE_PASSES = 4, /* after which each must change at most three quarters of what the last did */
    MOST_IMPATIENT_PASSES = 3,
    MODEST_BYTES = 1 << 28,
    LONGEST_STEP_BACK = 64,
    MOVES_BETWEEN_POLLS = 1 << 16
};

struct relaxation {
    struct scorer scorer;
    struct table *table;
    int64_t step_back;    /* how far before a cell that has changed there may be near cells that read it */
    int64_t scored, work; /* cells, and their moves */
    int64_t changes;      /* in this pass */
};

/* table_retrograde takes about as long as two passes, so only its memory is a reason for patience. */
static bool is_worth_going_on(const struct relaxation *relaxation)
{
    int64_t cells = relaxation->table->cell_count;
    uint64_t bytes = (uint64_t)(cells * (relaxation->work / relaxation->scored + 2)) * sizeof(uint32_t);
    return relaxation->scored <= cells * MOST_IMPATIENT_PASSES || bytes > MODEST_BYTES ||
           bytes > job_memory_left(relaxation->scorer.job) / 2;
}

static bool relax_row(struct relaxation *relaxation, int64_t index)
{
    struct table *table = relaxation->table;
    struct table_row row = table_row_at(table, index);
    for (int64_t column = row.begin; column < row.end;) {
        int64_t position[RULES_MOST_NUMBERS];
        int64_t cell = row.base + column;
        struct scoring scoring;
        table_place(table, index, column, position);
        if (!scorer_score(&relaxation->scorer, position, &scoring)) {
            return false;
        }
        relaxation->scored++;
        relaxation->work += scoring.work;
        if (relaxation->work % MOVES_BETWEEN_POLLS < scoring.work &&
            !(table_progress(relaxation->scorer.job, table, cell) && is_worth_going_on(relaxation))) {
            return false;
        }
        if (scoring.undecided - cell <= LONGEST_STEP_BACK) {
            relaxation->step_back = greatest_of(relaxation->step_back, scoring.undecided - cell);
        }
        bool has_changed = scoring.score != table->cells.plain[cell];
        table->cells.plain[cell] = scoring.score;
        relaxation->changes += has_changed;
        column = has_changed && relaxation->step_back > 0
                     ? greatest_of(column - relaxation->step_back, row.begin)
                     : column + 1;
    }
    return true;
}

bool table_relax(struct job *job, const struct rules *rules, struct table *table, bool *is_filled)
{
    struct job scratch;
    job_begin_child(&scratch, job);
    struct relaxation relaxation = {{&scratch, rules, table}, table};
    bool goes_on = cells_begin(job, &table->cells, table->cell_count) && scorer_begin(&relaxation.scorer);
    *is_filled = false;
    for (int pass = 1; goes_on && !*is_filled; pass++) {
        int64_t before = relaxation.changes;
        relaxation.changes = 0;
        for (int64_t row = 0; goes_on && row < table->row_count; row++) {
            goes_on = relax_row(&relaxation, row);
        }
        *is_filled = goes_on && relaxation.changes == 0;
        goes_on = goes_on && (pass <= FREE_PASSES || relaxation.changes * 4 <= before * 3);
    }
    return job_join(job, &scratch) && job_ok(job);
}
