/* Kernels over the splits of a total. Split `left` of `total` has the value G(left) ^ G(total - left). */
#ifndef JOCUS_HEAPS_GRUNDY_SPLITS_H
#define JOCUS_HEAPS_GRUNDY_SPLITS_H

#include "core/kernel.h"
#include "heaps/grundy/table.h"

enum { MOST_BATCH = 32 };

static inline unsigned split_value(const uint16_t *values, size_t total, size_t left)
{
    return values[left] ^ values[total - left];
}

/* One more than the greatest `left` that the rest allows and the table still has. */
static inline size_t splits_end(const struct grundy_table *table, struct heap_rest rest)
{
    size_t end = (size_t)heap_rest_most(rest) + 1;
    return table->intact > 0 ? lesser(end, table->intact) : end;
}

/* The gaps of some moves are the values that they do not reach: value v is bit v % 8 of byte v / 8. */
static inline size_t gaps_bytes(size_t ceiling)
{
    return greater(ceiling / 8, 128);
}

static inline void gaps_close(uint8_t *gaps, unsigned value)
{
    gaps[value / 8] &= (uint8_t) ~(1U << value % 8);
}

/* Rests of one kind whose totals count up from that of `lowest`. */
struct batch {
    const struct grundy_table *table;
    struct heap_rest lowest;
    size_t count;
    size_t begin;   /* the least `left`; from it on, both parts of every split are in the table */
    size_t horizon; /* splits from this `left` on count only if they have a rare part */
    size_t limit; /* gaps from this value up may be left open, unless a split with a rare part closes them */
    uint8_t *gaps[MOST_BATCH];
    uint8_t *flags; /* for the kernel's use: one for each bit of the gaps, all 0 between calls */
};

/* Writes the gaps of each rest's splits. */
KERNEL_DECLARE(void, splits_find_gaps, (const struct batch *batch));
/* Roughly how many cycles that takes for each split of a long total. */
KERNEL_DECLARE(double, splits_cost, (size_t limit));
/*
 * The first `left` from `begin` on at which one of the rests, taken in turns, has the value; 0 if none has.
 */
KERNEL_DECLARE(size_t, splits_seek,
               (const struct grundy_table *table, const struct heap_rest *rests, size_t count, size_t begin,
                uint16_t value));

#endif
