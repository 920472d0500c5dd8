/*
 * The loops of the plane engine. Nearly all the time goes to `gather`, which is bound by its loads; so each
 * pass takes one plane at a time, which then stays in the first-level cache.
 */
#include "heaps/grundy/plan.h"

#include "heaps/grundy/splits.h"
#include "heaps/grundy/vector.h"

enum {
    ROWS = 8, /* vectors that `gather` keeps in registers */
    SPAN = ROWS * VECTOR_BYTES,
    FEW_MISSING = VECTOR_BYTES * 3 / 8, /* in a span: seeking them one by one is cheaper than another round */
    SEEK_CHUNK = 1024
};

static uint8_t *plane_at(const struct plan *plan, size_t plane, size_t heap)
{
    return plan->planes + plane * plan->stride + (heap - plan->origin);
}

/* Moves bit b of every byte to bit b ^ swap. */
static inline void swap_bits(byte_vector rows[ROWS], unsigned swap)
{
    static const uint16_t LOWER_BITS[] = {0, 0x5555, 0x3333, 0, 0x0f0f};
    for (; swap != 0; swap &= swap - 1) {
        unsigned distance = swap & (0 - swap);
        value_vector lower = (value_vector){0} + LOWER_BITS[distance];
#pragma GCC unroll 8
        for (size_t i = 0; i < ROWS; i++) {
            value_vector row = (value_vector)rows[i];
            rows[i] = (byte_vector)((row & lower) << distance | (row >> distance & lower));
        }
    }
}

/*
 * What a cluster's anchors reach from the vectors at `source`, `stride` apart. The swaps are applied to the
 * sum so far, as in Horner's rule, so each group costs one swap of usually one bit.
 */
static inline __attribute__((always_inline)) void gather(const struct cluster *cluster, const uint8_t *source,
                                                         size_t stride, byte_vector rows[ROWS])
{
#pragma GCC unroll 8
    for (size_t i = 0; i < ROWS; i++) {
        rows[i] = (byte_vector){0};
    }
    const uint32_t *offset = cluster->offsets;
    for (size_t g = 0; g < cluster->group_count; g++) {
        for (const uint32_t *end = offset + cluster->groups[g].count; offset < end; offset++) {
            const uint8_t *earlier = source - *offset;
            /* Hides the subtraction, which gcc would otherwise repeat for each row. */
            __asm__("" : "+r"(earlier));
#pragma GCC unroll 8
            for (size_t i = 0; i < ROWS; i++) {
                rows[i] |= vector_load(earlier + i * stride);
            }
        }
        swap_bits(rows, cluster->groups[g].swap);
    }
}

static inline void merge(uint8_t *target, byte_vector row)
{
    vector_store(target, vector_load(target) | row);
}

static void reach_span(const struct cluster *cluster, const uint8_t *source, uint8_t *target)
{
    byte_vector rows[ROWS];
    gather(cluster, source, VECTOR_BYTES, rows);
#pragma GCC unroll 8
    for (size_t i = 0; i < ROWS; i++) {
        merge(target + i * VECTOR_BYTES, rows[i]);
    }
}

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
                    merge(reach->planes[(source + i) ^ cluster->plane] + at, rows[i]);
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

static inline uint8_t power_of_two(uint8_t exponent)
{
    /* Without a shift, which vectors of bytes lack. */
    return (uint8_t)((exponent & 1 ? 2 : 1) * (exponent & 2 ? 4 : 1) * (exponent & 4 ? 16 : 1));
}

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
                row |= (byte_vector)(vector_load(places->planes + from) == (uint8_t)plane) &
                       vector_load(places->bits + from);
            }
            vector_store(plane_at(plan, plane, first + at), row);
            live |= (uint64_t)(vector_bits((byte_vector)(row != 0)) != 0) << plane;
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
            return column + decided;
        }
    }
    return TILE;
}

/* Whether any move from the heap reaches the value. Several takes go in turns, since one may hold no such
 * move. */
static bool find_move(const struct plan *plan, size_t heap, uint16_t value, size_t *depth)
{
    const struct grundy_table *table = plan->table;
    for (size_t begin = 1, end = SEEK_CHUNK;; begin = end, end *= 2) {
        bool more = false;
        for (size_t t = 0; t < table->rules->take_count; t++) {
            struct heap_take take = table->rules->takes[t];
            struct heap_rest rest = {(int64_t)heap - take.count, take.leaves & (LEAVES_TWO | LEAVES_UNEQUAL)};
            if ((take.leaves & LEAVES_ONE) && table->values[rest.total] == value) {
                return true;
            }
            size_t limit = (size_t)heap_rest_most(rest) + 1;
            limit = table->intact > 0 && table->intact < limit ? table->intact : limit;
            struct splits splits = {table->values, (size_t)rest.total, begin, end < limit ? end : limit};
            size_t left = KERNEL(splits_seek)(&splits, value);
            if (left < splits.end) {
                *depth = left + (size_t)take.count > *depth ? left + (size_t)take.count : *depth;
                return true;
            }
            more |= end < limit;
        }
        if (!more) {
            return false;
        }
    }
}

/* For each heap of a span, its rare indexes below its guess: so many whole planes, then these bits. */
struct needs {
    uint8_t planes[SPAN], bits[SPAN];
};

static void list_needs(const struct plan *plan, size_t first, struct needs *needs)
{
    const uint16_t *values = plan->table->values + first;
    unsigned bit = plan->dropped_bit;
    for (size_t at = 0; at < SPAN; at++) {
        uint16_t below = (uint16_t)((uint16_t)((uint16_t)(values[at] + (1U << bit)) >> (bit + 1)) << bit);
        needs->planes[at] = (uint8_t)(below / 8);
        needs->bits[at] = (uint8_t)(power_of_two((uint8_t)below) - 1);
    }
}

/* Bit i is set if heap i of the vector still lacks a value. */
static inline uint32_t lacking(const uint8_t *found)
{
    return vector_bits((byte_vector)(vector_load(found) != 0xff));
}

static int count_lacking(const uint8_t found[SPAN])
{
    int count = 0;
    for (size_t at = 0; at < SPAN; at += VECTOR_BYTES) {
        count += __builtin_popcount(lacking(found + at));
    }
    return count;
}

/* Leaves clear the bits of the needed values of one plane that its rounds do not reach. */
static void run_rounds(const struct plan *plan, size_t first, const struct needs *needs, size_t plane,
                       uint8_t found[SPAN])
{
    for (size_t at = 0; at < SPAN; at += VECTOR_BYTES) {
        byte_vector whole = vector_load(needs->planes + at);
        byte_vector part = (byte_vector)(whole == (uint8_t)plane) & vector_load(needs->bits + at);
        vector_store(found + at, ~((byte_vector)(whole > (uint8_t)plane) | part));
    }
    const struct round *rounds = plan->rounds[plane];
    for (size_t i = 0; i < MOST_ROUNDS && rounds[i].cluster && count_lacking(found) > FEW_MISSING; i++) {
        reach_span(rounds[i].cluster, plane_at(plan, rounds[i].source, first), found);
    }
}

static size_t verify_span(const struct plan *plan, size_t first, size_t *depth)
{
    struct needs needs;
    size_t passed = SPAN;
    list_needs(plan, first, &needs);
    for (size_t plane = 0; plane < plan->plane_count; plane++) {
        uint8_t found[SPAN];
        run_rounds(plan, first, &needs, plane, found);
        for (size_t vector = 0; vector < passed; vector += VECTOR_BYTES) {
            for (uint32_t heaps = lacking(found + vector); heaps != 0; heaps &= heaps - 1) {
                size_t at = vector + (size_t)__builtin_ctz(heaps);
                for (unsigned bits = found[at] ^ 0xffU; bits != 0 && at < passed; bits &= bits - 1) {
                    unsigned common =
                        plan->value_of[(first + at) & 1][8 * plane + (size_t)__builtin_ctz(bits)];
                    if (!find_move(plan, first + at, (uint16_t)(common ^ 1U << plan->dropped_bit), depth)) {
                        passed = at;
                    }
                }
            }
        }
    }
    return passed;
}

size_t KERNEL(planes_verify)(const struct plan *plan, size_t first, size_t *depth)
{
    for (size_t at = 0; at < TILE; at += SPAN) {
        size_t passed = verify_span(plan, first + at, depth);
        if (passed < SPAN) {
            return at + passed;
        }
    }
    return TILE;
}
