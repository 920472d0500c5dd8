/* Kernels over the splits of one heap. Split `left` of `total` has the value G(left) ^ G(total - left). */
#ifndef JOCUS_HEAPS_GRUNDY_SPLITS_H
#define JOCUS_HEAPS_GRUNDY_SPLITS_H

#include "core/kernel.h"
#include "heaps/grundy/table.h"

/* Those with `left` from `begin` up to but not including `end`. There are none if begin >= end. */
struct splits {
    const uint16_t *values;
    size_t total;
    size_t begin, end;
};

static inline unsigned split_value(const struct splits *splits, size_t left)
{
    return splits->values[left] ^ splits->values[splits->total - left];
}

/* A set of values is a word for each family: the 16 values with one quotient by 16. */
enum { FAMILY = 16, MOST_FAMILIES = 8 };

static inline void set_add(uint16_t *set, unsigned value)
{
    set[value / FAMILY] |= (uint16_t)(1U << value % FAMILY);
}

/* Some values of a few families, in ascending order. No family is without members. */
struct wanted {
    uint16_t families[MOST_FAMILIES], members[MOST_FAMILIES];
    size_t count;
};

#define FLAG UINT32_MAX

/* Flags each split's value. Flags are words, since scattered bytes take twice as long to store. */
KERNEL_DECLARE(void, splits_mark, (const struct splits *splits, uint32_t *flags));
/* Makes a set of so many families from the flags, and clears them. */
KERNEL_DECLARE(void, splits_collect, (uint32_t * flags, size_t families, uint16_t *set));
/* The first split of this value, or `end`. */
KERNEL_DECLARE(size_t, splits_seek, (const struct splits *splits, uint16_t value));
/* Moves the wanted values that the splits have into the set. It may add others that they have. */
KERNEL_DECLARE(void, splits_sift, (const struct splits *splits, struct wanted *wanted, uint16_t *set));
/* How many values are best left to sifting, when this many splits have been marked. */
KERNEL_DECLARE(double, splits_balance, (double marked));

#endif
