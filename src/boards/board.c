/* Lines, symmetries and the rule that ends a game of k in a row. */
#include "boards/board.h"

static void add_line(struct board *board, int row, int column, int down, int across)
{
    int last_row = row + down * (board->line_length - 1);
    int last_column = column + across * (board->line_length - 1);
    if (last_row >= board->rows || last_column < 0 || last_column >= board->columns) {
        return;
    }
    cell_set line = 0;
    for (int step = 0; step < board->line_length; step++) {
        line |= cell_bit((row + down * step) * board->columns + column + across * step);
    }
    board->lines[board->line_count++] = line;
}

/* A symmetry mirrors the columns if its bit 0 is set, the rows for bit 1, and transposes for bit 2. */
static void add_images(struct board *board, int row, int column)
{
    for (int symmetry = 0; symmetry < board->symmetry_count; symmetry++) {
        int across = (symmetry & 1) ? board->columns - 1 - column : column;
        int down = (symmetry & 2) ? board->rows - 1 - row : row;
        int image = (symmetry & 4) ? across * board->columns + down : down * board->columns + across;
        board->images[symmetry][row * board->columns + column] = (uint8_t)image;
    }
}

void board_init(struct board *board, int rows, int columns, int line_length, bool misere)
{
    *board = (struct board){
        .rows = rows,
        .columns = columns,
        .cells = rows * columns,
        .line_length = line_length,
        .misere = misere,
        .all = UINT64_MAX >> (BOARD_MOST_CELLS - rows * columns),
        .symmetry_count = rows == columns ? 8 : 4,
    };
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            add_images(board, row, column);
            add_line(board, row, column, 0, 1);
            if (line_length > 1) { /* A single cell is the same line in every direction. */
                add_line(board, row, column, 1, 0);
                add_line(board, row, column, 1, 1);
                add_line(board, row, column, 1, -1);
            }
        }
    }
}

const char *board_name(struct job *job, const struct board *board)
{
    struct text name = text_new(job);
    text_format(&name, "%dx%d line %d%s", board->rows, board->columns, board->line_length,
                board->misere ? " misere" : "");
    return text_string(&name);
}

cell_set board_image(const struct board *board, int symmetry, cell_set cells)
{
    cell_set image = 0;
    for (; cells != 0; cells &= cells - 1) {
        image |= cell_bit(board->images[symmetry][first_cell(cells)]);
    }
    return image;
}

cell_set board_completed(const struct board *board, cell_set marks)
{
    cell_set completed = 0;
    for (int i = 0; i < board->line_count; i++) {
        if ((board->lines[i] & ~marks) == 0) {
            completed |= board->lines[i];
        }
    }
    return completed;
}

enum board_stage board_stage_of(const struct board *board, struct board_position position)
{
    bool crosses_to_move = board_crosses_to_move(position);
    cell_set waiting = crosses_to_move ? position.noughts : position.crosses;
    if (board_completed(board, crosses_to_move ? position.crosses : position.noughts) != 0) {
        return BOARD_UNREACHABLE;
    }
    if (board_completed(board, waiting) == 0) {
        return board_marks(position) == board->cells ? BOARD_FULL : BOARD_OPEN;
    }
    /* One move must have completed all the lines at once. */
    cell_set last_move = waiting;
    for (int i = 0; i < board->line_count; i++) {
        if ((board->lines[i] & ~waiting) == 0) {
            last_move &= board->lines[i];
        }
    }
    return last_move != 0 ? BOARD_LINE : BOARD_UNREACHABLE;
}
