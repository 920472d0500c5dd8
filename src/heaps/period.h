/* Proofs that a sequence of heap values, Grundy values or misère ones, is periodic for ever. */
#ifndef JOCUS_HEAPS_PERIOD_H
#define JOCUS_HEAPS_PERIOD_H

#include "heaps/rules/rules.h"

/* Heaps n and n + period have one value for every n >= preperiod. A period of 0 means that none is known. */
struct heap_period {
    int64_t preperiod, period;
};

/* The values of heaps 0 to count - 1, each `width` bytes: 1, 2, 4 or 8. Borrowed. */
struct heap_values {
    const void *items;
    size_t width, count;
};

/* The least period and preperiod, if these values prove one by the theorem of Guy and Smith. */
struct heap_period heap_period_prove(const struct heap_rules *rules, struct heap_values values);
/* Whether that theorem proves this true period from the heaps up to `last`. */
bool heap_period_is_shown(const struct heap_rules *rules, struct heap_period period, int64_t last);

/*
 * The least period and preperiod, given that the `length` values before a heap decide its value: it looks for
 * the last `length` values at most `longest` places earlier, clear of heap 0.
 */
struct heap_period heap_period_of_suffix(struct heap_values values, size_t length, size_t longest);

/* The least heap that the period shows to have the value of `size`. */
static inline int64_t heap_period_reduce(struct heap_period period, int64_t size)
{
    if (period.period == 0 || size < period.preperiod) {
        return size;
    }
    return period.preperiod + (size - period.preperiod) % period.period;
}

#endif
