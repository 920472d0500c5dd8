/*
 * Boards, cells and positions as people type and read them. A cell is a column's letter and a row's number.
 */
#ifndef JOCUS_BOARDS_NOTATION_H
#define JOCUS_BOARDS_NOTATION_H

#include "boards/board.h"

enum { BOARD_MOST_SIDE = 26 }; /* There are no more letters for columns. */

/* "3x4" is three rows of four; "3" is a square. Fails on a board that is impossible or too large. */
bool board_size_read(struct job *job, const struct source *source, int *rows, int *columns);

/* "b2", in either case. False, without an error, if the bytes name no cell of the board. */
bool board_cell_read(const struct board *board, const char *bytes, size_t size, int *cell);

/* "x.o/.x./...": x, o and dots, row by row. Fails unless play can reach the position. */
bool board_position_read(struct job *job, const struct board *board, const struct source *source,
                         struct board_position *position);

/* Makes the moves "b2 a1 c3" from `position`. */
bool board_moves_read(struct job *job, const struct board *board, const struct source *source,
                      struct board_position *position);

void board_cell_spell(struct text *text, const struct board *board, int cell);
/* `between_rows` may be empty. */
void board_position_spell(struct text *text, const struct board *board, struct board_position position,
                          const char *between_rows);
/* With the letters and numbers round it; a completed line is in capitals. */
void board_draw(struct text *text, const struct board *board, struct board_position position);

#endif
