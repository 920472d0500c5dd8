/* The work behind a census: every position, solved a layer of equal marks at a time. */
#ifndef JOCUS_BOARDS_CENSUS_LAYERS_H
#define JOCUS_BOARDS_CENSUS_LAYERS_H

#include "boards/board.h"
#include "boards/census/counts.h"

/* The positions of so many marks. layers.c says how they are laid out. */
struct layer {
    int marks;
    uint32_t *shapes;
    size_t shape_count;
    uint32_t *colourings; /* Ascending. */
    size_t row_length, rows_a_unit;
    uint64_t *entries; /* A row for each shape. */
};

/* Owned by a job. It borrows the board. */
struct layers {
    const struct board *board;
    uint32_t *row_of_shape;        /* For the least shapes only. */
    uint32_t *column_of_colouring; /* Its rank among the numbers with as many bits set. */
    struct layer current, next;    /* `next` has one mark more. */
    struct census_tally *by_thread;
};

bool layers_begin(struct job *job, const struct board *board, struct layers *layers);

/* The current layer becomes the next, and an unsolved one of so many marks takes its place. */
bool layers_open(struct job *job, struct layers *layers, int marks);
/* Solves the current layer from the next, and adds its positions to `tally`. */
bool layers_solve(struct job *job, struct layers *layers, struct census_tally *tally);

/* Once the layer of no marks is solved. */
uint64_t layers_games(const struct layers *layers);

#endif
