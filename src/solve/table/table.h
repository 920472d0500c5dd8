/*
 * Every position of a box, in four bytes each or fewer.
 *
 * Positions are in the order of their numbers, but each axis is counted from the side on which the game ends.
 * So in the usual games every move leads to an earlier cell, and one sweep fills the table.
 *
 * The last long axis runs along a row, and those before it number the rows. Short axes after it, such as the
 * memory of a move, make lanes that interleave in the row. Long rows are stored without the finished
 * positions at their ends.
 */
#ifndef JOCUS_SOLVE_TABLE_TABLE_H
#define JOCUS_SOLVE_TABLE_TABLE_H

#include "rules/moves.h"
#include "solve/ranges/estimate.h"
#include "solve/table/cells.h"
#include "solve/table/score.h"

enum { TABLE_MOST_CELLS = 2000000000 };

/* Sides may be infinite. */
struct box {
    wide least[RULES_MOST_NUMBERS], most[RULES_MOST_NUMBERS];
    bool rises[RULES_MOST_NUMBERS]; /* some move makes this number greater */
};

/* Index i stands for the number origin + direction * i. */
struct axis {
    int64_t origin, direction, size;
};

static inline int64_t axis_least(const struct axis *axis)
{
    return axis->direction > 0 ? axis->origin : axis->origin - (axis->size - 1);
}

struct table_row {
    int64_t base;       /* the cell that column 0 would have */
    int32_t begin, end; /* the columns that are stored */
    bool has_holes;     /* some of them may be finished */
};

/* Of the unfinished positions. */
struct tally {
    int64_t wins, losses, draws;
    int64_t longest; /* in plies */
};

/* A zeroed table is empty. Owned by a job. */
struct table {
    size_t count; /* of axes */
    struct axis axes[RULES_MOST_NUMBERS];
    size_t along;  /* the axis that runs along a row */
    int64_t lanes; /* column c is in lane c % lanes, at index c / lanes of that axis */
    int64_t row_count, cell_count;
    struct table_row *rows; /* NULL if the rows are short, and all stored whole */
    struct cells cells;
    struct tally tally;
};

/* The box that holds no position. */
struct box box_empty(void);
struct box box_of_position(const struct rules *rules, const int64_t *position);
/* Widens the box to hold the starts. `open_end`, which may be WIDE_ENDLESS, stands for a missing end. */
void box_add_starts(struct box *box, const struct rules *rules, const struct starts *starts, wide open_end);
/* Moves each side to the last unfinished position that play from within the box can reach. */
void box_close(struct box *box, const struct rules *rules);
/* Whether all its positions fit 64 bits. */
bool box_is_finite(const struct box *box, const struct rules *rules);

/* Numbers the cells for the positions of a finite box. */
bool table_lay_out(struct job *job, const struct rules *rules, const struct box *box, struct table *table);
/* Fills the cells and the tally, unless some move leads out of the box or to a cell that is not earlier. */
bool table_sweep(struct job *job, const struct rules *rules, struct table *table, bool *is_filled);
/* Fills only the cells, of a game with cycles too, unless some move leads out of the box. */
bool table_settle(struct job *job, const struct rules *rules, struct table *table, bool *is_filled);
/* Its two methods. The first gives up if the cells are slow to settle. */
bool table_relax(struct job *job, const struct rules *rules, struct table *table, bool *is_filled);
/* The second takes 13 bytes a cell and 4 a move. */
bool table_retrograde(struct job *job, const struct rules *rules, struct table *table, bool *is_filled);
/* job_progress for one who is filling this cell. */
bool table_progress(struct job *job, const struct table *table, int64_t cell);

struct table_wish {
    int64_t most_cells;
    bool may_cycle; /* if not, only a sweep is tried */
};

/* A table for this position and the rules' starts, or an empty one if there is none as wished. */
bool table_attempt(struct job *job, const struct rules *rules, const int64_t *position,
                   struct table_wish wish, struct table *table);
void table_free(struct job *job, struct table *table);

static inline struct table_row table_row_at(const struct table *table, int64_t row)
{
    int64_t width = table->axes[table->along].size * table->lanes;
    return table->rows ? table->rows[row] : (struct table_row){row * width, 0, (int32_t)width, true};
}

struct place {
    int64_t row, column;
};

/* False if the position is outside the box. */
bool table_locate(const struct table *table, const int64_t *position, struct place *place);

/* Both give -1 if there is no cell. */
static inline int64_t table_cell_at(const struct table *table, struct place place)
{
    struct table_row stored = table_row_at(table, place.row);
    return place.column >= stored.begin && place.column < stored.end ? stored.base + place.column : -1;
}

int64_t table_cell_of(const struct table *table, const int64_t *position);

/* Both set all the numbers of `position`. */
void table_place(const struct table *table, int64_t row, int64_t column, int64_t *position);
/* `index`, along the row, is an exact line. */
void table_estimate(const struct table *table, int64_t row, int64_t lane, const struct estimate *index,
                    struct estimate *position);
/* False if the position has no cell. */
bool table_find(const struct table *table, const int64_t *position, struct verdict *verdict);

#endif
