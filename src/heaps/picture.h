/* A position as rows of bottles or stones. */
#ifndef JOCUS_HEAPS_PICTURE_H
#define JOCUS_HEAPS_PICTURE_H

#include "heaps/moves.h"

enum { PICTURE_MOST_ROWS = 40, PICTURE_LONGEST_ROW = 100 };

bool heap_picture_fits(const struct heap_position *position);
/* The position must fit. What `move`, which may be NULL, takes is marked. */
void heap_picture_svg(struct text *svg, const struct heap_position *position, const struct heap_move *move);
/* For a terminal: a line for each heap, under a ruler. A long row is only counted. */
void heap_picture_text(struct text *text, const struct heap_position *position);

#endif
