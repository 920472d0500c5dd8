/*
 * The scores of a table. The most recent are plain numbers, and may change; those before them are packed.
 *
 * Neighbouring positions last about equally long, so a pack keeps the least size of its scores, and for each
 * cell only the excess and the sign: one or two bytes, or none if all are equal. The cost of a large table is
 * largely that of touching fresh memory, so this makes it quicker too.
 */
#ifndef JOCUS_SOLVE_TABLE_CELLS_H
#define JOCUS_SOLVE_TABLE_CELLS_H

#include "core/array.h"
#include "core/kernel.h"

enum {
    PACK_CELLS = 1 << 11,
    CELLS_WINDOW = 1 << 16,    /* a room that stays in the second cache */
    CELLS_KEPT_PLAIN = 1 << 14 /* before those that are being filled */
};

struct pack {
    void *codes;
    int32_t base;  /* the least size; with a width of 0, the score itself */
    int32_t width; /* of a code, in bytes. Codes of 4 are the scores themselves */
};

/* Zeroed, it holds none. Owned by a job. */
struct cells {
    int64_t packed; /* how many are */
    int64_t room;   /* of `plain` */
    int32_t *plain; /* from cell `packed` on */
    ARRAY(struct pack) packs;
    ARRAY(char *) slabs; /* which hold the codes */
    size_t slab_used;
};

/* Begins anew, with every score 0. `room` is CELLS_WINDOW, or enough for all the cells. */
bool cells_begin(struct job *job, struct cells *cells, int64_t room);
/* Makes the cells from `begin` to `end`, at most PACK_CELLS, plain. All before them must be final. */
bool cells_advance(struct job *job, struct cells *cells, int64_t begin, int64_t end);
void cells_free(struct job *job, struct cells *cells);

/* Of a cell that is plain. */
static inline int32_t *cells_plain(const struct cells *cells, int64_t cell)
{
    return cells->plain + (cell - cells->packed);
}

static inline int32_t pack_decode(int32_t base, int32_t code)
{
    int32_t size = base + (code >> 1);
    return code & 1 ? -size : size;
}

/* 0 for a cell that has not been filled. */
static inline int32_t cells_at(const struct cells *cells, int64_t cell)
{
    if (cell >= cells->packed) {
        return cell - cells->packed < cells->room ? *cells_plain(cells, cell) : 0;
    }
    const struct pack *pack = &cells->packs.items[(uint64_t)cell / PACK_CELLS];
    size_t index = (uint64_t)cell % PACK_CELLS;
    switch (pack->width) {
    case 0:
        return pack->base;
    case 1:
        return pack_decode(pack->base, ((const uint8_t *)pack->codes)[index]);
    case 2:
        return pack_decode(pack->base, ((const uint16_t *)pack->codes)[index]);
    default:
        return ((const int32_t *)pack->codes)[index];
    }
}

/* The narrowest pack for PACK_CELLS scores, still without its codes. */
KERNEL_DECLARE(struct pack, pack_choose, (const int32_t *scores));
KERNEL_DECLARE(void, pack_encode, (const int32_t *scores, struct pack pack));
/* Copies out the cells first + j * stride, for j below `count`. They have been filled. */
KERNEL_DECLARE(void, cells_gather,
               (const struct cells *cells, int64_t first, int64_t stride, int64_t count, int32_t *scores));

#endif
