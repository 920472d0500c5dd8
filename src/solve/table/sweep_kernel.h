/* The inner loops of a sweep. */
#ifndef JOCUS_SOLVE_TABLE_SWEEP_KERNEL_H
#define JOCUS_SOLVE_TABLE_SWEEP_KERNEL_H

#include "core/kernel.h"
#include "solve/table/table.h"

enum { BLOCK_CELLS = PACK_CELLS, BLOCK_MOST_STRANDS = 256 };

enum strand_kind {
    STRAND_ENDING,   /* ends the game: `source` is the score that it leaves */
    STRAND_ALONG,    /* reads cell source + j * stride */
    STRAND_ACROSS,   /* reads column source + j * stride of row `row` + j * row_stride */
    STRAND_IRREGULAR /* has no formula, so its cells are left to the interpreter */
};

/* One move, made from the columns first + j * step of a row, for j below `count`. */
struct strand {
    enum strand_kind kind;
    int64_t first, step, count;
    int64_t source, stride;
    int64_t row, row_stride;
};

/*
 * Fills `size` cells from `begin` on. The strands are their moves, with columns counted from the first of
 * these cells. None is irregular, and each reads only cells before the one that it serves.
 */
KERNEL_DECLARE(void, fill_block,
               (const struct table *table, int64_t begin, int64_t size, const struct strand *strands,
                size_t count));

KERNEL_DECLARE(void, tally_block, (const int32_t *cells, int64_t size, struct tally *tally));

#endif
