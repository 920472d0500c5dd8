/* The least number that is not among some others. */
#ifndef JOCUS_HEAPS_MISERE_MEX_H
#define JOCUS_HEAPS_MISERE_MEX_H

#include "core/array.h"

#include <string.h>

/* Owned by a job, and used again and again. Zeroed, it has not begun. */
typedef ARRAY(bool) mex_flags;

/* Makes ready for `count` numbers at most, of which the mex is no greater than that. */
static inline bool mex_begin(struct job *job, mex_flags *flags, size_t count)
{
    flags->count = 0;
    if (!array_reserve(job, flags, count + 1)) {
        return false;
    }
    flags->count = count + 1;
    memset(flags->items, 0, flags->count);
    return true;
}

static inline void mex_add(mex_flags *flags, uint32_t number)
{
    if (number < flags->count) {
        flags->items[number] = true;
    }
}

static inline uint32_t mex_of(const mex_flags *flags)
{
    uint32_t least = 0;
    while (flags->items[least]) {
        least++;
    }
    return least;
}

#endif
