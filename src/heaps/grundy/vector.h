/* The vectors of the Grundy kernels, and the only primitives that differ between instruction sets. */
#ifndef JOCUS_HEAPS_GRUNDY_VECTOR_H
#define JOCUS_HEAPS_GRUNDY_VECTOR_H

#include <stdint.h>
#include <string.h>

#if defined(JOCUS_KERNEL_AVX512)
#include <immintrin.h>
#define VECTOR_BYTES 64
#define LOOKUP_BYTES 128
#elif defined(JOCUS_KERNEL_AVX2)
#include <immintrin.h>
#define VECTOR_BYTES 32
#define LOOKUP_BYTES 16
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define VECTOR_BYTES 16
#define LOOKUP_BYTES 16
#else
#define VECTOR_BYTES 16
#if defined(__SSE2__)
#include <emmintrin.h>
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

/* Of a vector of 64 bytes, these two take only the first 32. Narrower vectors go whole. */
static inline byte_vector vector_load_32(const void *memory)
{
#if VECTOR_BYTES == 64
    return (byte_vector)_mm512_zextsi256_si512(_mm256_loadu_si256(memory));
#else
    return vector_load(memory);
#endif
}

static inline void vector_store_32(void *memory, byte_vector vector)
{
#if VECTOR_BYTES == 64
    _mm256_storeu_si256(memory, _mm512_castsi512_si256((__m512i)vector));
#else
    vector_store(memory, vector);
#endif
}

/* Reads vectors one after another, from any address. It may touch, and ignore, 64 bytes on each side. */
struct vector_run {
    const uint8_t *next;
#if VECTOR_BYTES == 64
    /* A load across two cache lines costs double, so whole lines are loaded, and shifted in registers. */
    __m512i line, picks;
#endif
};

#define EIGHT_FROM(n) (n), (n) + 1, (n) + 2, (n) + 3, (n) + 4, (n) + 5, (n) + 6, (n) + 7

static inline struct vector_run vector_run_from(const uint8_t *memory)
{
#if VECTOR_BYTES == 64
    const byte_vector counting = {EIGHT_FROM(0),  EIGHT_FROM(8),  EIGHT_FROM(16), EIGHT_FROM(24),
                                  EIGHT_FROM(32), EIGHT_FROM(40), EIGHT_FROM(48), EIGHT_FROM(56)};
    size_t shift = (uintptr_t)memory % 64;
    memory -= shift;
    __asm__("" : "+r"(memory)); /* hides the sum, which gcc would otherwise repeat for each vector */
    return (struct vector_run){memory + 64, _mm512_load_si512(memory), (__m512i)(counting + (uint8_t)shift)};
#else
    __asm__("" : "+r"(memory));
    return (struct vector_run){memory};
#endif
}

static inline byte_vector vector_run_next(struct vector_run *run)
{
    byte_vector vector = vector_load(run->next);
    run->next += VECTOR_BYTES;
#if VECTOR_BYTES == 64
    __asm__("" : "+v"(vector)); /* or it would be loaded twice */
    __m512i before = run->line;
    run->line = (__m512i)vector;
    vector = (byte_vector)_mm512_permutex2var_epi8(before, run->picks, run->line);
#endif
    return vector;
}

/* Moves bit b of every byte to bit b ^ swap, for a swap below 8. */
static inline __attribute__((always_inline)) void vector_swap_bits(byte_vector *rows, size_t count,
                                                                   unsigned swap)
{
#if VECTOR_BYTES == 64
    static const uint64_t MATRICES[] = {0x0102040810204080, 0x0201080420108040, 0x0408010240801020,
                                        0x0804020180402010, 0x1020408001020408, 0x2010804002010804,
                                        0x4080102004080102, 0x8040201008040201};
    __m512i matrix = _mm512_set1_epi64((int64_t)MATRICES[swap]);
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        rows[i] = (byte_vector)_mm512_gf2p8affine_epi64_epi8((__m512i)rows[i], matrix, 0);
    }
#else
    static const uint16_t LOWER_BITS[] = {0, 0x5555, 0x3333, 0, 0x0f0f};
    for (; swap != 0; swap &= swap - 1) {
        unsigned distance = swap & (0 - swap);
        value_vector lower = (value_vector){0} + LOWER_BITS[distance];
#pragma GCC unroll 8
        for (size_t i = 0; i < count; i++) {
            value_vector row = (value_vector)rows[i];
            rows[i] = (byte_vector)((row & lower) << distance | (row >> distance & lower));
        }
    }
#endif
}

/* Bit i is set if byte i is not zero. */
static inline uint64_t vector_nonzero(byte_vector vector)
{
#if VECTOR_BYTES == 64
    return _mm512_test_epi8_mask((__m512i)vector, (__m512i)vector);
#elif VECTOR_BYTES == 32
    return ~(uint32_t)_mm256_movemask_epi8((__m256i)(vector == 0));
#elif defined(__wasm_simd128__)
    return wasm_i8x16_bitmask((v128_t)(vector == 0)) ^ 0xffffU;
#elif defined(__SSE2__)
    return (uint32_t)_mm_movemask_epi8((__m128i)(vector == 0)) ^ 0xffffU;
#else
    uint64_t bits = 0;
    for (int i = 0; i < VECTOR_BYTES; i++) {
        bits |= (uint64_t)(vector[i] != 0) << i;
    }
    return bits;
#endif
}

/* Bit i is set if value i of the two vectors, one after the other, is `value`. */
static inline uint64_t vector_matches(value_vector first, value_vector second, uint16_t value)
{
#if VECTOR_BYTES == 64
    __m512i wanted = _mm512_set1_epi16((int16_t)value);
    return _mm512_kunpackd(_mm512_cmpeq_epi16_mask((__m512i)second, wanted),
                           _mm512_cmpeq_epi16_mask((__m512i)first, wanted));
#elif VECTOR_BYTES == 32
    __m256i mixed = _mm256_packs_epi16((__m256i)(first == value), (__m256i)(second == value));
    return (uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(mixed, 0xd8));
#elif defined(__wasm_simd128__)
    return wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8((v128_t)(first == value), (v128_t)(second == value)));
#elif defined(__SSE2__)
    return (uint32_t)_mm_movemask_epi8(
        _mm_packs_epi16((__m128i)(first == value), (__m128i)(second == value)));
#else
    uint64_t bits = 0;
    for (int i = 0; i < VECTOR_VALUES; i++) {
        bits |= (uint64_t)(first[i] == value) << i | (uint64_t)(second[i] == value) << (VECTOR_VALUES + i);
    }
    return bits;
#endif
}

#ifdef LOOKUP_BYTES
/* Each index below LOOKUP_BYTES picks that byte of `table`. Any other gives 0. */
static inline byte_vector vector_lookup(const uint8_t *table, byte_vector indexes)
{
#if VECTOR_BYTES == 64
    __mmask64 inside = _mm512_testn_epi8_mask((__m512i)indexes, _mm512_set1_epi8(-128));
    return (byte_vector)_mm512_maskz_permutex2var_epi8(inside, _mm512_loadu_si512(table), (__m512i)indexes,
                                                       _mm512_loadu_si512(table + 64));
#elif VECTOR_BYTES == 32
    __m256i entries = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
    __m256i saturated = _mm256_adds_epu8((__m256i)indexes, _mm256_set1_epi8(0x70));
    return (byte_vector)_mm256_shuffle_epi8(entries, saturated);
#else
    return (byte_vector)wasm_i8x16_swizzle(wasm_v128_load(table), (v128_t)indexes);
#endif
}
#endif

#if VECTOR_BYTES == 64
/*
 * Stores the values of these lanes one after another, and returns how many they are. It writes a whole
 * vector.
 */
static inline size_t vector_compress(uint16_t *list, value_vector values, uint32_t lanes)
{
    _mm512_storeu_si512(list, _mm512_maskz_compress_epi16(lanes, (__m512i)values));
    return (size_t)__builtin_popcount(lanes);
}
#endif

static inline value_vector vector_reverse(value_vector values)
{
#if VECTOR_BYTES == 64
    return __builtin_shufflevector(values, values, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17,
                                   16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
#elif VECTOR_BYTES == 32
    return __builtin_shufflevector(values, values, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
#elif defined(__wasm_simd128__)
    /* Browsers have instructions for these two, but would build a table in the loop for one shuffle. */
    v128_t halves = wasm_i16x8_shuffle(values, values, 3, 2, 1, 0, 7, 6, 5, 4);
    return (value_vector)wasm_i64x2_shuffle(halves, halves, 1, 0);
#elif defined(__SSE2__)
    return (value_vector)_mm_shuffle_epi32(_mm_shufflehi_epi16(_mm_shufflelo_epi16((__m128i)values, 27), 27),
                                           78);
#else
    return __builtin_shufflevector(values, values, 7, 6, 5, 4, 3, 2, 1, 0);
#endif
}

#endif
