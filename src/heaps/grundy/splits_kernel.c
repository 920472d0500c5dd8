/*
 * Marking costs a store for each split, whatever is still missing. Seeking costs one comparison for each
 * vector of splits and each value sought. So mark while many values are missing, and seek the last few.
 */
#include "heaps/grundy/splits.h"

#include "heaps/grundy/vector.h"

enum { MARK_CHUNK = 128 };

static inline value_vector split_values(const uint16_t *values, size_t total, size_t left)
{
    value_vector rights = (value_vector)vector_load(values + total - left - (VECTOR_VALUES - 1));
    return (value_vector)vector_load(values + left) ^ vector_reverse(rights);
}

void KERNEL(splits_mark)(const struct splits *splits, uint8_t *flags)
{
    const struct splits range = *splits;
    size_t left = range.begin;
    for (; left + MARK_CHUNK <= range.end; left += MARK_CHUNK) {
        uint16_t chunk[MARK_CHUNK];
        for (size_t i = 0; i < MARK_CHUNK; i += VECTOR_VALUES) {
            vector_store(chunk + i, (byte_vector)split_values(range.values, range.total, left + i));
        }
        /* Volatile, since the compiler would otherwise pick the lanes out one by one, which is slower. */
        const volatile uint16_t *reached = chunk;
#pragma GCC unroll 16
        for (size_t i = 0; i < MARK_CHUNK; i++) {
            flags[reached[i]] = 1;
        }
    }
    for (; left < range.end; left++) {
        flags[range.values[left] ^ range.values[range.total - left]] = 1;
    }
}

/* `width` is a constant at each call, so that the values sought stay in registers. */
static inline __attribute__((always_inline)) size_t seek(struct splits range, const uint16_t *wanted,
                                                         size_t count, size_t width)
{
    value_vector sought[SEEK_MOST];
    for (size_t i = 0; i < width; i++) {
        sought[i] = (value_vector){0} + wanted[i < count ? i : 0];
    }
    size_t left = range.begin;
    for (; left + VECTOR_VALUES <= range.end; left += VECTOR_VALUES) {
        value_vector reached = split_values(range.values, range.total, left);
        byte_vector hits = {0};
#pragma GCC unroll 8
        for (size_t i = 0; i < width; i++) {
            hits |= (byte_vector)(reached == sought[i]);
        }
        uint32_t bits = vector_bits(hits);
        if (bits != 0) {
            return left + (size_t)__builtin_ctz(bits) / 2;
        }
    }
    for (; left < range.end; left++) {
        for (size_t i = 0; i < count; i++) {
            if ((range.values[left] ^ range.values[range.total - left]) == wanted[i]) {
                return left;
            }
        }
    }
    return range.end;
}

size_t KERNEL(splits_seek)(const struct splits *splits, const uint16_t *wanted, size_t count)
{
    switch (count) {
    case 1:
        return seek(*splits, wanted, count, 1);
    case 2:
        return seek(*splits, wanted, count, 2);
    case 3:
    case 4:
        return seek(*splits, wanted, count, 4);
    case 5:
    case 6:
        return seek(*splits, wanted, count, 6);
    default:
        return seek(*splits, wanted, count, SEEK_MOST);
    }
}
