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

/* Bit i is the top bit of 32-bit word i, whose bits are all alike. */
static inline uint32_t vector_word_bits(byte_vector vector)
{
#if defined(__AVX2__)
    return (uint32_t)_mm256_movemask_ps((__m256)vector);
#elif defined(__SSE2__)
    return (uint32_t)_mm_movemask_ps((__m128)vector);
#elif defined(__wasm_simd128__)
    return wasm_i32x4_bitmask((v128_t)vector);
#else
    return (vector[0] & 1U) | (vector[4] & 2U) | (vector[8] & 4U) | (vector[12] & 8U);
#endif
}

#if defined(__AVX2__) || defined(__wasm_simd128__)
#define VECTOR_HAS_LOOKUP

/* Each index, which is below 16, picks one of the 16 bytes of `table`. */
static inline byte_vector vector_lookup(const uint8_t *table, byte_vector indexes)
{
#if defined(__AVX2__)
    __m256i entries = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
    return (byte_vector)_mm256_shuffle_epi8(entries, (__m256i)indexes);
#else
    return (byte_vector)wasm_i8x16_swizzle(wasm_v128_load(table), (v128_t)indexes);
#endif
}

/* The values, which are below 256, as bytes: eight of `first`, eight of `second`, and so on in turn. */
static inline byte_vector vector_narrow(value_vector first, value_vector second)
{
#if defined(__AVX2__)
    return (byte_vector)_mm256_packus_epi16((__m256i)first, (__m256i)second);
#else
    return (byte_vector)wasm_u8x16_narrow_i16x8((v128_t)first, (v128_t)second);
#endif
}
#endif

static inline value_vector vector_reverse(value_vector values)
{
#if defined(__AVX2__)
    return __builtin_shufflevector(values, values, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
#elif defined(__SSE2__)
    return (value_vector)_mm_shuffle_epi32(_mm_shufflehi_epi16(_mm_shufflelo_epi16((__m128i)values, 27), 27),
                                           78);
#elif defined(__wasm_simd128__)
    /* Browsers have instructions for these two, but would build a table in the loop for one shuffle. */
    v128_t halves = wasm_i16x8_shuffle(values, values, 3, 2, 1, 0, 7, 6, 5, 4);
    return (value_vector)wasm_i64x2_shuffle(halves, halves, 1, 0);
#else
    return __builtin_shufflevector(values, values, 7, 6, 5, 4, 3, 2, 1, 0);
#endif
}

#endif
