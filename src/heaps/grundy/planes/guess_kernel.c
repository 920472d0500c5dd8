/*
 * Finds each heap's least unreached common value. Nearly all the time goes to loads from the planes, so each
 * pass takes one plane at a time, which then stays in the first-level cache.
 */
#include "heaps/grundy/planes/gather.h"

static void reach_tile(const struct plan *plan, struct band band, uint64_t live, size_t first,
                       struct reach *reach)
{
    for (; live != 0; live &= live - 1) {
        size_t source = (size_t)__builtin_ctzll(live);
        for (size_t c = 0; c < band.count; c++) {
            size_t target = source ^ band.clusters[c].plane;
            for (size_t at = 0; target < plan->usual_planes && at < TILE; at += SPAN) {
                reach_span(&band.clusters[c], plane_at(plan, source, first + at), reach->planes[target] + at);
            }
        }
    }
}

/* A strip is too short to fill the registers, so it takes eight planes at a time. */
static void reach_strip(const struct plan *plan, uint64_t live, size_t first, size_t column,
                        struct reach *reach)
{
    for (size_t source = 0; source < plan->plane_count; source += ROWS) {
        for (size_t c = 0; (live >> source & 0xff) != 0 && c < plan->strip.count; c++) {
            const struct cluster *cluster = &plan->strip.clusters[c];
            bool wanted = ((source ^ cluster->plane) & ~(size_t)(ROWS - 1)) < plan->usual_planes;
            for (size_t at = column; wanted && at < column + STRIP; at += VECTOR_BYTES) {
                byte_vector rows[ROWS];
                gather(cluster, plane_at(plan, source, first + at), plan->stride, rows);
#pragma GCC unroll 8
                for (size_t i = 0; i < ROWS; i++) {
                    uint8_t *target = reach->planes[(source + i) ^ cluster->plane] + at;
                    vector_store_32(target, vector_load_32(target) | rows[i]);
                }
            }
        }
    }
}

void KERNEL(planes_look_ahead)(const struct plan *plan, uint64_t live, size_t first, struct reach *reach)
{
    memset(reach, 0, ((plan->usual_planes + 7) & ~(size_t)7) * TILE);
    reach_tile(plan, plan->ahead, live, first, reach);
    for (size_t a = 0; a < plan->distant_count * plan->lag_count; a++) {
        const struct anchor anchor = plan->distant[a / plan->lag_count];
        const uint16_t *values = plan->table->values;
        for (size_t at = 0, heap = first - anchor.offset - plan->lags[a % plan->lag_count]; at < TILE;
             at++, heap++) {
            unsigned index = plan->index_of[heap & 1][values[heap]];
            if (index != NO_INDEX) {
                index ^= anchor.index;
                reach->planes[index / 8][at] |= (uint8_t)(1U << index % 8);
            }
        }
    }
}

/* The reach of a strip, turned so that each heap has its indexes in words of 64. */
struct strip_words {
    uint64_t words[MOST_PLANES / 8][STRIP];
    uint16_t open[STRIP]; /* bit w is set if word w has an unreached index */
};

static void turn_strip(const struct reach *reach, size_t column, size_t word_count, struct strip_words *strip)
{
    for (size_t at = 0; at < STRIP; at++) {
        strip->open[at] = 0;
    }
    for (size_t word = 0; word < word_count; word++) {
        const uint8_t(*restrict planes)[TILE] = reach->planes + 8 * word;
        uint8_t *restrict bytes = (uint8_t *)strip->words[word];
        for (size_t at = 0; at < STRIP; at++) {
            uint8_t all = 0xff;
#pragma GCC unroll 8
            for (size_t plane = 0; plane < 8; plane++) {
                bytes[8 * at + (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 7 - plane : plane)] =
                    planes[plane][column + at];
                all &= planes[plane][column + at];
            }
            strip->open[at] |= (uint16_t)(all != 0xff ? 1U << word : 0);
        }
    }
}

static void flag_reached(const struct plan *plan, const struct anchor *anchors, size_t count, size_t heap,
                         bool *reached)
{
    for (size_t i = 0; i < count; i++) {
        unsigned index = plan_index(plan, heap - anchors[i].offset);
        if (index != NO_INDEX) {
            reached[index ^ anchors[i].index] = true;
        }
    }
}

/* For a heap that reaches all of the usual planes. */
static size_t least_unusual(const struct plan *plan, size_t heap)
{
    bool reached[8 * MOST_PLANES + 1] = {0};
    flag_reached(plan, plan->near, plan->near_count, heap, reached);
    for (size_t i = 0; i < plan->lag_count; i++) {
        flag_reached(plan, plan->banded, plan->banded_count, heap - plan->lags[i], reached);
        flag_reached(plan, plan->distant, plan->distant_count, heap - plan->lags[i], reached);
    }
    size_t index = 8 * plan->usual_planes;
    while (reached[index]) {
        index++;
    }
    return index;
}

/*
 * The only loop in which each heap waits for the one before, so it does nothing that can be done afterwards.
 * `indexes` has the history before it. Returns for how many heaps the planes had a value.
 */
static __attribute__((noinline)) size_t decide_strip(const struct plan *plan, const struct strip_words *strip,
                                                     size_t first, uint32_t *indexes)
{
    const struct anchor *near = plan->near;
    const struct anchor *near_end = near + plan->near_count;
    size_t usual = 8 * plan->usual_planes;
    for (size_t at = 0; at < STRIP; at++) {
        size_t index = usual;
        for (unsigned open = strip->open[at]; open != 0; open &= open - 1) {
            size_t word = (size_t)__builtin_ctz(open);
            uint64_t reached = strip->words[word][at];
            const uint64_t *bit_of = plan->bits + 64 * (MOST_PLANES / 8 - word);
            const uint32_t *own = indexes + at;
            /* As in `gather`: keeps these two sums out of the loop. */
            __asm__("" : "+r"(bit_of), "+r"(own));
#pragma GCC unroll 4
            for (const struct anchor *anchor = near; anchor < near_end; anchor++) {
                reached |= bit_of[*(own - anchor->offset) ^ anchor->index];
            }
            if (~reached != 0) {
                index = 64 * word + (size_t)__builtin_ctzll(~reached);
                break;
            }
        }
        if (index >= usual && (index = least_unusual(plan, first + at)) >= 8 * plan->plane_count) {
            return at;
        }
        indexes[at] = (uint32_t)index;
        plan->table->values[first + at] = plan->value_of[(first + at) & 1][index];
    }
    return STRIP;
}

/* For the heaps of a tile and its history: the plane of each, and its bit there. */
struct places {
    uint32_t indexes[HISTORY + TILE];
    uint8_t planes[HISTORY + TILE], bits[HISTORY + TILE];
};

static void place_strip(struct places *places, size_t column)
{
    for (size_t at = column; at < column + STRIP; at++) {
        places->planes[at] = (uint8_t)(places->indexes[at] / 8);
        places->bits[at] = power_of_two((uint8_t)places->indexes[at]);
    }
}

/* Writes a strip's columns, and returns the planes in which they are not zero. */
static uint64_t write_strip(const struct plan *plan, const struct places *places, size_t column, size_t first)
{
    uint64_t live = 0;
    for (size_t at = 0; at < STRIP; at += VECTOR_BYTES) {
        for (size_t plane = 0; plane < plan->plane_count; plane++) {
            byte_vector row = {0};
            for (size_t i = 0; i < plan->lag_count; i++) {
                size_t from = column + at - plan->lags[i];
                row |= (byte_vector)(vector_load_32(places->planes + from) == (uint8_t)plane) &
                       vector_load_32(places->bits + from);
            }
            vector_store_32(plane_at(plan, plane, first + at), row);
            live |= (uint64_t)(vector_nonzero(row) != 0) << plane;
        }
    }
    return live;
}

size_t KERNEL(planes_guess)(const struct plan *plan, uint64_t *live, size_t first, struct reach *reach)
{
    struct places places = {0};
    for (size_t at = 0; at < HISTORY; at++) {
        places.indexes[at] = plan_index(plan, first - HISTORY + at);
    }
    place_strip(&places, HISTORY - STRIP);
    reach_tile(plan, plan->tile, *live, first, reach);
    for (size_t column = 0; column < TILE; column += STRIP) {
        struct strip_words strip;
        reach_strip(plan, *live, first, column, reach);
        turn_strip(reach, column, (plan->usual_planes + 7) / 8, &strip);
        size_t decided = decide_strip(plan, &strip, first + column, places.indexes + HISTORY + column);
        place_strip(&places, HISTORY + column);
        *live |= write_strip(plan, &places, HISTORY + column, first + column);
        if (decided < STRIP) {
            /* A value of 0 needs no move to anything, so the rest of the tile passes at no cost. */
            memset(plan->table->values + first + column + decided, 0,
                   (TILE - column - decided) * sizeof(uint16_t));
            plan_write_echoes(plan, first, column + STRIP);
            return column + decided;
        }
    }
    plan_write_echoes(plan, first, TILE);
    return TILE;
}
