/*
 * Backward induction on the cells of a table. A cell's number stands for its position, so nothing is hashed,
 * and the moves are listed twice so that only their reversal is ever stored.
 */
#include "solve/table/table.h"

#include "game/induction.h"

enum { MOVES_BETWEEN_POLLS = 1 << 16 };

/* Its states are the cells, and after them one for each enum ending that finishes the game. */
struct retrograde {
    struct job *job;
    const struct rules *rules;
    struct table *table;
    struct move_list moves;
    uint64_t polled; /* the work of `moves` by then */
    struct graph_builder reversed;
    struct induction induction;
};

static uint32_t state_of_ending(const struct table *table, enum ending ending)
{
    return (uint32_t)table->cell_count + (ending == MOVER_LOST);
}

/* False with no error if a move leaves the table. */
static bool list_cell(struct retrograde *work, const int64_t *position, uint32_t cell)
{
    enum ending ending = GOES_ON;
    move_list_clear(&work->moves);
    if (!rules_ending(work->job, work->rules, position, &ending) ||
        (ending == GOES_ON && !rules_moves(work->job, work->rules, position, &work->moves))) {
        return false;
    }
    work->induction.plies[cell] = (uint32_t)move_count(&work->moves);
    work->induction.outcome[cell] = (uint8_t)ending_verdict(ending).outcome;
    for (size_t i = 0; i < move_count(&work->moves); i++) {
        const int64_t *to = move_at(&work->moves, i).to.numbers;
        int64_t target = table_cell_of(work->table, to);
        if (target < 0 && (!rules_ending(work->job, work->rules, to, &ending) || ending == GOES_ON)) {
            return false;
        }
        uint32_t state = target < 0 ? state_of_ending(work->table, ending) : (uint32_t)target;
        graph_builder_add(&work->reversed, (struct edge){state, cell});
    }
    if (++work->moves.work - work->polled < MOVES_BETWEEN_POLLS) {
        return true;
    }
    work->polled = work->moves.work;
    return table_progress(work->job, work->table, cell);
}

static bool list_cells(struct retrograde *work)
{
    for (int64_t index = 0; index < work->table->row_count; index++) {
        struct table_row row = table_row_at(work->table, index);
        for (int64_t column = row.begin; column < row.end; column++) {
            int64_t position[RULES_MOST_NUMBERS];
            table_place(work->table, index, column, position);
            if (!list_cell(work, position, (uint32_t)(row.base + column))) {
                return false;
            }
        }
    }
    return true;
}

static bool solve(struct retrograde *work, uint32_t states)
{
    struct table *table = work->table;
    /* The cells serve as the plies until the end. */
    work->induction = (struct induction){.outcome = job_alloc(work->job, states, sizeof(uint8_t)),
                                         .plies = (uint32_t *)table->cells.plain};
    if (!work->induction.outcome || !graph_builder_begin(work->job, &work->reversed, states) ||
        !list_cells(work) || !graph_builder_turn(work->job, &work->reversed, false) || !list_cells(work)) {
        return false;
    }
    work->induction.outcome[state_of_ending(table, MOVER_WON)] = OUTCOME_LOSS;
    work->induction.outcome[state_of_ending(table, MOVER_LOST)] = OUTCOME_WIN;
    if (!induction_spread(work->job, &work->reversed.graph, NULL, &work->induction)) {
        return false;
    }
    for (uint32_t cell = 0; cell < table->cell_count; cell++) {
        table->cells.plain[cell] = verdict_score(induction_verdict(&work->induction, cell));
    }
    return true;
}

bool table_retrograde(struct job *job, const struct rules *rules, struct table *table, bool *is_filled)
{
    struct job scratch;
    uint32_t states = state_of_ending(table, MOVER_LOST) + 1;
    job_begin_child(&scratch, job);
    struct retrograde work = {&scratch, rules, table};
    *is_filled = cells_begin(job, &table->cells, states) && solve(&work, states);
    return job_join(job, &scratch) && job_ok(job);
}
