/* The inner loop of both plane kernels: what a cluster of anchors reaches from many heaps at once. */
#ifndef JOCUS_HEAPS_GRUNDY_PLANES_GATHER_H
#define JOCUS_HEAPS_GRUNDY_PLANES_GATHER_H

#include "heaps/grundy/planes/plan.h"
#include "heaps/grundy/vector.h"

enum {
    ROWS = 8, /* vectors that `gather` keeps in registers */
    SPAN = ROWS * VECTOR_BYTES,
    ALONG = 0 /* the stride of rows that follow each other in one plane */
};

/* Of the low three bits. */
static inline uint8_t power_of_two(uint8_t exponent)
{
    /* Without a shift, which vectors of bytes lack. */
    return (uint8_t)((exponent & 1 ? 2 : 1) * (exponent & 2 ? 4 : 1) * (exponent & 4 ? 16 : 1));
}

static inline __attribute__((always_inline)) void or_along(byte_vector rows[ROWS], const uint8_t *source)
{
    struct vector_run run = vector_run_from(source);
#pragma GCC unroll 8
    for (size_t i = 0; i < ROWS; i++) {
        rows[i] |= vector_run_next(&run);
    }
}

/* AVX-512 ors three vectors in one instruction. */
static inline __attribute__((always_inline)) void or_along_both(byte_vector rows[ROWS], const uint8_t *one,
                                                                const uint8_t *other)
{
    struct vector_run first = vector_run_from(one);
    struct vector_run second = vector_run_from(other);
#pragma GCC unroll 8
    for (size_t i = 0; i < ROWS; i++) {
        rows[i] |= vector_run_next(&first) | vector_run_next(&second);
    }
}

static inline __attribute__((always_inline)) void or_across(byte_vector rows[ROWS], const uint8_t *source,
                                                            size_t stride)
{
    __asm__("" : "+r"(source)); /* hides the caller's sum, which gcc would otherwise repeat for each row */
#pragma GCC unroll 8
    for (size_t i = 0; i < ROWS; i++) {
        rows[i] |= vector_load_32(source + i * stride);
    }
}

/*
 * What a cluster's anchors reach from the rows at `source`: a span of one plane, or at most a strip of planes
 * that lie `stride` apart. The swaps are applied to the sum so far, as in Horner's rule, so each group costs
 * one swap of usually one bit.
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
        const uint32_t *end = offset + cluster->groups[g].count;
        for (; stride == ALONG && offset + 1 < end; offset += 2) {
            or_along_both(rows, source - offset[0], source - offset[1]);
        }
        for (; offset < end; offset++) {
            if (stride == ALONG) {
                or_along(rows, source - *offset);
            } else {
                or_across(rows, source - *offset, stride);
            }
        }
        vector_swap_bits(rows, ROWS, cluster->groups[g].swap);
    }
}

static inline void reach_span(const struct cluster *cluster, const uint8_t *source, uint8_t *target)
{
    byte_vector rows[ROWS];
    gather(cluster, source, ALONG, rows);
#pragma GCC unroll 8
    for (size_t i = 0; i < ROWS; i++) {
        vector_store(target + i * VECTOR_BYTES, vector_load(target + i * VECTOR_BYTES) | rows[i]);
    }
}

#endif
