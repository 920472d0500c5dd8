/* Packing and unpacking. Every loop here is simple enough to be vectorised. */
#include "solve/table/cells.h"

#include "core/number.h"

#include <string.h>

static inline int32_t size_of(int32_t score)
{
    return score < 0 ? -score : score;
}

struct pack KERNEL(pack_choose)(const int32_t *scores)
{
    int32_t least = INT32_MAX;
    int32_t most = 0;
    int32_t differences = 0;
    for (size_t i = 0; i < PACK_CELLS; i++) {
        int32_t size = size_of(scores[i]);
        least = size < least ? size : least;
        most = size > most ? size : most;
        differences |= scores[i] ^ scores[0];
    }
    if (differences == 0) {
        return (struct pack){.base = scores[0]};
    }
    int32_t spread = most - least;
    return (struct pack){.base = least, .width = spread <= INT8_MAX ? 1 : spread <= INT16_MAX ? 2 : 4};
}

static inline int32_t encode(int32_t base, int32_t score)
{
    return (size_of(score) - base) * 2 + (score < 0);
}

void KERNEL(pack_encode)(const int32_t *restrict scores, struct pack pack)
{
    if (pack.width == 1) {
        for (size_t i = 0; i < PACK_CELLS; i++) {
            ((uint8_t *)pack.codes)[i] = (uint8_t)encode(pack.base, scores[i]);
        }
    } else if (pack.width == 2) {
        for (size_t i = 0; i < PACK_CELLS; i++) {
            ((uint16_t *)pack.codes)[i] = (uint16_t)encode(pack.base, scores[i]);
        }
    } else if (pack.width == 4) {
        memcpy(pack.codes, scores, PACK_CELLS * sizeof *scores);
    }
}

/* Inlined with constant strides where they are known. */
static inline void decode(struct pack pack, int first, int stride, int count, int32_t *restrict scores)
{
    if (pack.width == 0) {
        for (int j = 0; j < count; j++) {
            scores[j] = pack.base;
        }
    } else if (pack.width == 1) {
        for (int j = 0; j < count; j++) {
            scores[j] = pack_decode(pack.base, ((const uint8_t *)pack.codes)[first + j * stride]);
        }
    } else if (pack.width == 2) {
        for (int j = 0; j < count; j++) {
            scores[j] = pack_decode(pack.base, ((const uint16_t *)pack.codes)[first + j * stride]);
        }
    } else {
        for (int j = 0; j < count; j++) {
            scores[j] = ((const int32_t *)pack.codes)[first + j * stride];
        }
    }
}

void KERNEL(cells_gather)(const struct cells *cells, int64_t first, int64_t stride, int64_t count,
                          int32_t *scores)
{
    for (int64_t done = 0, run = 0; done < count; done += run) {
        int64_t cell = first + done * stride;
        if (cell >= cells->packed || stride <= 0 || stride >= PACK_CELLS) {
            scores[done] = cells_at(cells, cell);
            run = 1;
            continue;
        }
        struct pack pack = cells->packs.items[cell / PACK_CELLS];
        int index = (int)(cell % PACK_CELLS);
        run = least_of(count - done, (PACK_CELLS - 1 - index) / stride + 1);
        if (stride == 1) {
            decode(pack, index, 1, (int)run, scores + done);
        } else if (stride == 2) {
            decode(pack, index, 2, (int)run, scores + done);
        } else {
            decode(pack, index, (int)stride, (int)run, scores + done);
        }
    }
}
