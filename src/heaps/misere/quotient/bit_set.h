/* Sets of small numbers, as arrays of `words` 64-bit words. */
#ifndef JOCUS_HEAPS_MISERE_QUOTIENT_BIT_SET_H
#define JOCUS_HEAPS_MISERE_QUOTIENT_BIT_SET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline void set_add(uint64_t *set, size_t element)
{
    set[element / 64] |= UINT64_C(1) << (element % 64);
}

static inline bool set_has(const uint64_t *set, size_t element)
{
    return (set[element / 64] >> (element % 64)) & 1;
}

static inline void set_unite(size_t words, uint64_t *set, const uint64_t *other)
{
    for (size_t i = 0; i < words; i++) {
        set[i] |= other[i];
    }
}

static inline bool sets_meet(size_t words, const uint64_t *one, const uint64_t *other)
{
    for (size_t i = 0; i < words; i++) {
        if (one[i] & other[i]) {
            return true;
        }
    }
    return false;
}

static inline bool set_within(size_t words, const uint64_t *part, const uint64_t *whole)
{
    for (size_t i = 0; i < words; i++) {
        if (part[i] & ~whole[i]) {
            return false;
        }
    }
    return true;
}

#endif
