/* Lines, symmetries and the rule that ends a game of k in a row. */
#include "boards/board.h"

static void add_line(struct board *b, int row, int column, int down, int across)
{
    int last_row = row + down * (b->line_length - 1);
    int last_column = column + across * (b->line_length - 1);
    if (last_row >= b->rows || last_column < 0 || last_column >= b->columns) {
        return;
    }
    cell_set line = 0;
    for (int step = 0; step < b->line_length; step++) {
        line |= cell_bit((row + down * step) * b->columns + column + across * step);
    }
    b->lines[b->line_count++] = line;
}

/* Symmetry s mirrors the columns if its bit 0 is set, the rows for bit 1, and transposes for bit 2. */
static void add_images(struct board *b, int row, int column)
{
    for (int s = 0; s < b->symmetry_count; s++) {
        int across = (s & 1) ? b->columns - 1 - column : column;
        int down = (s & 2) ? b->rows - 1 - row : row;
        int image = (s & 4) ? across * b->columns + down : down * b->columns + across;
        b->images[s][row * b->columns + column] = (uint8_t)image;
    }
}

void board_init(struct board *b, int rows, int columns, int line_length, bool misere)
{
    *b = (struct board){
        .rows = rows,
        .columns = columns,
        .cells = rows * columns,
        .line_length = line_length,
        .misere = misere,
        .all = UINT64_MAX >> (BOARD_MAX_CELLS - rows * columns),
        .symmetry_count = rows == columns ? 8 : 4,
    };
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            add_images(b, row, column);
            add_line(b, row, column, 0, 1);
            if (line_length > 1) { /* A single cell is the same line in every direction. */
                add_line(b, row, column, 1, 0);
                add_line(b, row, column, 1, 1);
                add_line(b, row, column, 1, -1);
            }
        }
    }
}

void board_name(struct text *text, const struct board *b)
{
    text_format(text, "%dx%d line %d%s", b->rows, b->columns, b->line_length, b->misere ? " misere" : "");
}

cell_set board_image(const struct board *b, int symmetry, cell_set cells)
{
    cell_set image = 0;
    for (; cells != 0; cells &= cells - 1) {
        image |= cell_bit(b->images[symmetry][first_cell(cells)]);
    }
    return image;
}

cell_set board_completed(const struct board *b, cell_set marks)
{
    cell_set completed = 0;
    for (int i = 0; i < b->line_count; i++) {
        if ((b->lines[i] & ~marks) == 0) {
            completed |= b->lines[i];
        }
    }
    return completed;
}

enum board_stage board_stage_of(const struct board *b, struct board_position position)
{
    bool crosses_to_move = board_crosses_to_move(position);
    cell_set waiting = crosses_to_move ? position.noughts : position.crosses;
    if (board_completed(b, crosses_to_move ? position.crosses : position.noughts) != 0) {
        return BOARD_UNREACHABLE;
    }
    if (board_completed(b, waiting) == 0) {
        return board_marks(position) == b->cells ? BOARD_FULL : BOARD_OPEN;
    }
    /* One move must have completed all the lines at once. */
    cell_set last_move = waiting;
    for (int i = 0; i < b->line_count; i++) {
        if ((b->lines[i] & ~waiting) == 0) {
            last_move &= b->lines[i];
        }
    }
    return last_move != 0 ? BOARD_LINE : BOARD_UNREACHABLE;
}
