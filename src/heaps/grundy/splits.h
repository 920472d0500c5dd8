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

enum { SEEK_MOST = 8 };

/* Sets the flag of each split's value. */
KERNEL_DECLARE(void, splits_mark, (const struct splits *splits, uint8_t *flags));
/* The first split whose value is wanted, or `end`. From 1 to SEEK_MOST values may be. */
KERNEL_DECLARE(size_t, splits_seek, (const struct splits *splits, const uint16_t *wanted, size_t count));

#endif
