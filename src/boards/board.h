/*
 * The geometry of a k-in-a-row game: its lines and its symmetries.
 *
 * A set of cells is one word, read like a page; a position is two such sets.
 *
 *     a b c
 *   1 0 1 2      the cell b3 is bit 7
 *   2 3 4 5
 *   3 6 7 8
 *
 * Crosses move first, so whose turn it is follows from the number of marks.
 */
#ifndef JOCUS_BOARDS_BOARD_H
#define JOCUS_BOARDS_BOARD_H

#include "core/text.h"

enum {
    BOARD_MOST_CELLS = 64,
    BOARD_MOST_LINES = 4 * BOARD_MOST_CELLS,
    BOARD_MOST_SYMMETRIES = 8,
};

typedef uint64_t cell_set;

struct board {
    int rows, columns, cells;
    int line_length;
    bool misere; /* The player who completes a line loses. */
    cell_set all;
    int line_count;
    cell_set lines[BOARD_MOST_LINES];
    int symmetry_count; /* The first is the identity. */
    uint8_t images[BOARD_MOST_SYMMETRIES][BOARD_MOST_CELLS];
};

struct board_position {
    cell_set crosses, noughts;
};

enum board_stage {
    BOARD_OPEN,       /* Play goes on. */
    BOARD_LINE,       /* The last move completed a line. */
    BOARD_FULL,       /* No line, and no free cell. */
    BOARD_UNREACHABLE /* A line stood on the board before the last move. */
};

/* Needs 1 <= rows * columns <= BOARD_MOST_CELLS and line_length >= 1. */
void board_init(struct board *board, int rows, int columns, int line_length, bool misere);

/* "5x5 line 4 misere": the same in every language, for the store. Owned by the job. */
const char *board_name(struct job *job, const struct board *board);

cell_set board_image(const struct board *board, int symmetry, cell_set cells);

/* The stage of a position in which crosses have as many marks as noughts, or one more. */
enum board_stage board_stage_of(const struct board *board, struct board_position position);

/* The cells of every line that `marks` fills. */
cell_set board_completed(const struct board *board, cell_set marks);

static inline cell_set cell_bit(int cell)
{
    return UINT64_C(1) << cell;
}

static inline int cell_count(cell_set cells)
{
    return __builtin_popcountll(cells);
}

static inline int first_cell(cell_set cells)
{
    return __builtin_ctzll(cells);
}

static inline int board_marks(struct board_position position)
{
    return cell_count(position.crosses | position.noughts);
}

static inline bool board_crosses_to_move(struct board_position position)
{
    return board_marks(position) % 2 == 0;
}

static inline cell_set board_free_cells(const struct board *board, struct board_position position)
{
    return board->all & ~(position.crosses | position.noughts);
}

static inline struct board_position board_after(struct board_position position, int cell)
{
    *(board_crosses_to_move(position) ? &position.crosses : &position.noughts) |= cell_bit(cell);
    return position;
}

#endif
