/* The vectors of the Grundy kernels, and the only primitives that differ between instruction sets. */
#ifndef JOCUS_HEAPS_GRUNDY_VECTOR_H
#define JOCUS_HEAPS_GRUNDY_VECTOR_H

#include <stdint.h>
#include <string.h>

#if defined(__AVX2__)
#include <immintrin.h>
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif
#endif

typedef uint8_t byte_vector __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t value_vector __attribute__((vector_size(VECTOR_BYTES)));

enum { VECTOR_VALUES = VECTOR_BYTES / 2 };

static inline byte_vector vector_load(const void *memory)
{
    byte_vector vector;
    memcpy(&vector, memory, sizeof vector);
    return vector;
}

static inline void vector_store(void *memory, byte_vector vector)
{
    memcpy(memory, &vector, sizeof vector);
}

/* Bit i is the top bit of byte i. */
static inline uint32_t vector_bits(byte_vector vector)
{
#if defined(__AVX2__)
    return (uint32_t)_mm256_movemask_epi8((__m256i)vector);
#elif defined(__SSE2__)
    return (uint32_t)_mm_movemask_epi8((__m128i)vector);
#elif defined(__wasm_simd128__)
    return wasm_i8x16_bitmask((v128_t)vector);
#else
    uint32_t bits = 0;
    for (int i = 0; i < VECTOR_BYTES; i++) {
        bits |= (uint32_t)(vector[i] >> 7) << i;
    }
    return bits;
#endif
}

static inline value_vector vector_reverse(value_vector values)
{
#if defined(__AVX2__)
    return __builtin_shufflevector(values, values, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
#elif defined(__SSE2__)
    return (value_vector)_mm_shuffle_epi32(_mm_shufflehi_epi16(_mm_shufflelo_epi16((__m128i)values, 27), 27),
                                           78);
#else
    return __builtin_shufflevector(values, values, 7, 6, 5, 4, 3, 2, 1, 0);
#endif
}

#endif
