/*
 * Fills the table of a game with cycles in place. Every cell starts as a draw, and is scored again and again
 * from its moves. A win or a loss that appears is true, and its length only falls, so a pass that changes
 * nothing ends the work.
 */

#include "solve/table/table.h"

#include "core/number.h"

#include <string.h>

enum {
    FREE_PASSES = 4, /* after which each must change at most three quarters of what the last did */
    LONGEST_STEP_BACK = 64,
    CELLS_BETWEEN_POLLS = 1 << 14
};

struct relaxation {
    struct job *job;
    const struct rules *rules;
    struct table *table;
    struct move_list moves;
    int64_t step_back; /* how far before a cell that has changed there may be near cells that read it */
    uint64_t scored;
    int64_t changes; /* in this pass */
};

static bool relax_row(struct relaxation *relaxation, int64_t index)
{
    struct table *table = relaxation->table;
    struct table_row row = table_row_at(table, index);
    for (int64_t column = row.begin; column < row.end;) {
        int64_t position[RULES_MOST_NUMBERS];
        int64_t cell = row.base + column;
        struct scoring scoring;
        table_place(table, index, column, position);
        if (!table_score(relaxation->job, relaxation->rules, table, position, &relaxation->moves, &scoring) ||
            (++relaxation->scored % CELLS_BETWEEN_POLLS == 0 &&
             !table_progress(relaxation->job, table, cell))) {
            return false;
        }
        if (scoring.undecided - cell <= LONGEST_STEP_BACK) {
            relaxation->step_back = greatest_of(relaxation->step_back, scoring.undecided - cell);
        }
        bool has_changed = scoring.score != table->cells[cell];
        table->cells[cell] = scoring.score;
        relaxation->changes += has_changed;
        column = has_changed && relaxation->step_back > 0
                     ? greatest_of(column - relaxation->step_back, row.begin)
                     : column + 1;
    }
    return true;
}

bool table_relax(struct job *job, const struct rules *rules, struct table *table, bool *is_filled)
{
    struct relaxation relaxation = {job, rules, table};
    bool goes_on = true;
    memset(table->cells, 0, (size_t)table->cell_count * sizeof *table->cells);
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
    move_list_free(job, &relaxation.moves);
    return job_ok(job);
}
