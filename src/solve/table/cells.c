#include "solve/table/cells.h"

#include <string.h>

enum { SLAB_BYTES = 1 << 20 };

bool cells_begin(struct job *job, struct cells *cells, int64_t room)
{
    cells_free(job, cells);
    cells->plain = job_alloc(job, (size_t)room + 1, sizeof *cells->plain);
    cells->room = cells->plain ? room : 0;
    return cells->plain != NULL;
}

static bool add_pack(struct job *job, struct cells *cells, const int32_t *scores)
{
    struct pack pack = KERNEL_FOR(job, pack_choose)(scores);
    size_t size = (size_t)pack.width * PACK_CELLS;
    if (cells->slabs.count == 0 || cells->slab_used + size > SLAB_BYTES) {
        char *slab = job_alloc(job, SLAB_BYTES, 1);
        if (!slab || !array_push(job, &cells->slabs, slab)) {
            return false;
        }
        cells->slab_used = 0;
    }
    pack.codes = cells->slabs.items[cells->slabs.count - 1] + cells->slab_used;
    cells->slab_used += size;
    KERNEL_FOR(job, pack_encode)(scores, pack);
    return array_push(job, &cells->packs, pack);
}

bool cells_advance(struct job *job, struct cells *cells, int64_t begin, int64_t end)
{
    if (end - cells->packed <= cells->room) {
        return true;
    }
    int64_t done = 0;
    for (; cells->packed + done + PACK_CELLS <= begin - CELLS_KEPT_PLAIN; done += PACK_CELLS) {
        if (!add_pack(job, cells, cells->plain + done)) {
            return false;
        }
    }
    int64_t left = cells->room - done;
    memmove(cells->plain, cells->plain + done, (size_t)left * sizeof *cells->plain);
    memset(cells->plain + left, 0, (size_t)done * sizeof *cells->plain);
    cells->packed += done;
    return true;
}

void cells_free(struct job *job, struct cells *cells)
{
    for (size_t i = 0; i < cells->slabs.count; i++) {
        job_free(job, cells->slabs.items[i]);
    }
    job_free(job, cells->slabs.items);
    job_free(job, cells->packs.items);
    job_free(job, cells->plain);
    *cells = (struct cells){0};
}
