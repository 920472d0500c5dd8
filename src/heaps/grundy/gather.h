/* The inner loop of both plane kernels: what a cluster of anchors reaches from many heaps at once. */
#ifndef JOCUS_HEAPS_GRUNDY_GATHER_H
#define JOCUS_HEAPS_GRUNDY_GATHER_H

#include "heaps/grundy/plan.h"
#include "heaps/grundy/vector.h"

enum {
    ROWS = 8, /* vectors that `gather` keeps in registers */
    SPAN = ROWS * VECTOR_BYTES
};

/* Of the low three bits. */
static inline uint8_t power_of_two(uint8_t exponent)
{
    /* Without a shift, which vectors of bytes lack. */
    return (uint8_t)((exponent & 1 ? 2 : 1) * (exponent & 2 ? 4 : 1) * (exponent & 4 ? 16 : 1));
}

static inline uint8_t *plane_at(const struct plan *plan, size_t plane, size_t heap)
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

static inline void reach_span(const struct cluster *cluster, const uint8_t *source, uint8_t *target)
{
    byte_vector rows[ROWS];
    gather(cluster, source, VECTOR_BYTES, rows);
#pragma GCC unroll 8
    for (size_t i = 0; i < ROWS; i++) {
        merge(target + i * VECTOR_BYTES, rows[i]);
    }
}

#endif
