#include "boards/notation.h"

#include "core/array.h"
#include "core/number.h"
#include "core/unicode.h"

#include <string.h>

/* What is typed for each mark, on a Latin or a Russian keyboard. The slash stands for any end of a row. */
static const struct {
    const char *typed;
    char mark;
} SIGNS[] = {
    {"x", 'x'}, {"X", 'x'}, {"х", 'x'},  {"Х", 'x'},  {"×", 'x'}, {"*", 'x'},  {"o", 'o'}, {"O", 'o'},
    {"о", 'o'}, {"О", 'o'}, {"0", 'o'},  {".", '.'},  {"-", '.'}, {"_", '.'},  {"/", '/'}, {"|", '/'},
    {",", '/'}, {";", '/'}, {"\n", '/'}, {"\r", '/'}, {" ", ' '}, {"\t", ' '},
};

/* The mark at the front of `bytes`, with its size; or 0, with the size of the character. */
static char read_sign(const char *bytes, size_t *size)
{
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        *size = strlen(SIGNS[i].typed);
        if (strncmp(bytes, SIGNS[i].typed, *size) == 0) {
            return SIGNS[i].mark;
        }
    }
    for (*size = 1; unicode_floor(bytes, *size) == 0;) {
        ++*size;
    }
    return 0;
}

/* Reads digits, and the spaces round them. A number too large to matter stops growing. */
static bool read_side(const char **bytes, int *side)
{
    *bytes += strspn(*bytes, " ");
    size_t digits = strspn(*bytes, "0123456789");
    *side = 0;
    for (size_t i = 0; i < digits; i++) {
        *side = (int)least_of(*side * 10 + ((*bytes)[i] - '0'), INT16_MAX);
    }
    *bytes += digits + strspn(*bytes + digits, " ");
    return digits > 0;
}

bool board_size_read(struct job *job, const struct source *source, int *rows, int *columns)
{
    struct span all = {0, source->size};
    const char *rest = source->bytes;
    size_t sign_size = 0;
    bool is_size = read_side(&rest, rows);
    *columns = *rows;
    if (is_size && *rest != '\0' && read_sign(rest, &sign_size) == 'x') {
        rest += sign_size;
        is_size = read_side(&rest, columns);
    }
    if (!is_size || *rest != '\0') {
        return job_fail_at(job, JOCUS_BAD_INPUT, source, all,
                           SAY("Give the board as rows by columns, such as 3x4.",
                               "Укажите доску как число строк на число столбцов, например 3x4."));
    }
    if (*rows == 0 || *columns == 0) {
        return job_fail_at(job, JOCUS_BAD_INPUT, source, all,
                           SAY("A board needs at least one row and one column.",
                               "На доске должны быть хотя бы одна строка и один столбец."));
    }
    if (*rows > BOARD_MOST_SIDE || *columns > BOARD_MOST_SIDE || *rows * *columns > BOARD_MOST_CELLS) {
        return job_fail_at(job, JOCUS_LIMIT, source, all,
                           SAY("A board may have at most {0} cells, and {1} to a side.",
                               "На доске может быть не больше {0} клеток и не больше {1} вдоль стороны.",
                               NUMBER(BOARD_MOST_CELLS), NUMBER(BOARD_MOST_SIDE)));
    }
    return true;
}

bool board_cell_read(const struct board *board, const char *bytes, size_t size, int *cell)
{
    int64_t row = 0;
    if (size < 2 || number_read(bytes + 1, size - 1, &row) != NUMBER_READ || row < 1 || row > board->rows) {
        return false;
    }
    int column = bytes[0] - (bytes[0] >= 'a' ? 'a' : 'A');
    *cell = (int)(row - 1) * board->columns + column;
    return column >= 0 && column < board->columns;
}

static bool check_reachable(struct job *job, const struct board *board, const struct source *source,
                            struct board_position position)
{
    struct span all = {0, source->size};
    int crosses = cell_count(position.crosses);
    int noughts = cell_count(position.noughts);
    if (crosses != noughts && crosses != noughts + 1) {
        return job_fail_at(
            job, JOCUS_BAD_INPUT, source, all,
            SAY("Crosses move first, so there are as many of them as of noughts, or one more. Here "
                "there are {0} and {1}.",
                "Крестики ходят первыми, поэтому их столько же, сколько ноликов, или на один больше. "
                "Здесь их {0} и {1}.",
                NUMBER(crosses), NUMBER(noughts)));
    }
    return board_stage_of(board, position) != BOARD_UNREACHABLE ||
           job_fail_at(job, JOCUS_BAD_INPUT, source, all,
                       SAY("No game reaches this position: a line would have ended it earlier.",
                           "Такая позиция не возникает: собранный ряд закончил бы игру раньше."));
}

bool board_position_read(struct job *job, const struct board *board, const struct source *source,
                         struct board_position *position)
{
    int cells = 0;
    *position = (struct board_position){0};
    for (struct span sign = {0, 0}; sign.end < source->size && cells <= board->cells;) {
        size_t size = 0;
        char mark = read_sign(source->bytes + sign.end, &size);
        sign = (struct span){sign.end, sign.end + size};
        if (mark == 0) {
            return job_fail_at(
                job, JOCUS_BAD_INPUT, source, sign,
                SAY("A cell is x, o or a dot.", "Клетка обозначается знаком x, o или точкой."));
        }
        if (mark == '/' && cells % board->columns != 0) {
            return job_fail_at(job, JOCUS_BAD_INPUT, source, sign,
                               SAY("A row of this board has {0} {0|cell|cells}.",
                                   "В строке этой доски {0} {0|клетка|клетки|клеток}.",
                                   NUMBER(board->columns)));
        }
        position->crosses |= mark == 'x' && cells < board->cells ? cell_bit(cells) : 0;
        position->noughts |= mark == 'o' && cells < board->cells ? cell_bit(cells) : 0;
        cells += mark != '/' && mark != ' ';
    }
    if (cells != board->cells) {
        return job_fail_at(job, JOCUS_BAD_INPUT, source, (struct span){0, source->size},
                           SAY("The position must give all {0} cells of the board, and no more.",
                               "В позиции должно быть ровно столько клеток, сколько на доске: {0}.",
                               NUMBER(board->cells)));
    }
    return check_reachable(job, board, source, *position);
}

bool board_moves_read(struct job *job, const struct board *board, const struct source *source,
                      struct board_position *position)
{
    static const char GAPS[] = " \t\r\n,;";
    for (size_t at = strspn(source->bytes, GAPS); at < source->size; at += strspn(source->bytes + at, GAPS)) {
        struct span word = {at, at + strcspn(source->bytes + at, GAPS)};
        int cell = 0;
        if (!board_cell_read(board, source->bytes + at, word.end - at, &cell)) {
            struct text last = text_new(job);
            board_cell_spell(&last, board, board->cells - 1);
            return job_fail_at(job, JOCUS_BAD_INPUT, source, word,
                               SAY("A move is a cell from a1 to {0}.",
                                   "Ход — это клетка от a1 до {0} (буквы латинские).",
                                   STRING(text_string(&last))));
        }
        if (board_stage_of(board, *position) != BOARD_OPEN) {
            return job_fail_at(
                job, JOCUS_BAD_INPUT, source, word,
                SAY("The game is over before this move.", "Игра закончилась ещё до этого хода."));
        }
        if ((board_free_cells(board, *position) & cell_bit(cell)) == 0) {
            return job_fail_at(job, JOCUS_BAD_INPUT, source, word,
                               SAY("This cell is taken.", "Эта клетка занята."));
        }
        *position = board_after(*position, cell);
        at = word.end;
    }
    return true;
}

void board_cell_spell(struct text *text, const struct board *board, int cell)
{
    text_format(text, "%c%d", 'a' + cell % board->columns, cell / board->columns + 1);
}

static char mark_at(struct board_position position, int cell, cell_set capitals)
{
    const char *marks = (capitals & cell_bit(cell)) != 0 ? "XO" : "xo";
    return (position.crosses & cell_bit(cell)) != 0   ? marks[0]
           : (position.noughts & cell_bit(cell)) != 0 ? marks[1]
                                                      : '.';
}

void board_position_spell(struct text *text, const struct board *board, struct board_position position,
                          const char *between_rows)
{
    for (int cell = 0; cell < board->cells; cell++) {
        text_add(text, cell > 0 && cell % board->columns == 0 ? between_rows : "");
        text_add_char(text, mark_at(position, cell, 0));
    }
}

void board_draw(struct text *text, const struct board *board, struct board_position position)
{
    cell_set completed = board_completed(board, position.crosses) | board_completed(board, position.noughts);
    text_add(text, "  ");
    for (int column = 0; column < board->columns; column++) {
        text_format(text, " %c", 'a' + column);
    }
    for (int cell = 0; cell < board->cells; cell++) {
        if (cell % board->columns == 0) {
            text_format(text, "\n%2d", cell / board->columns + 1);
        }
        text_format(text, " %c", mark_at(position, cell, completed));
    }
    text_add(text, "\n");
}
