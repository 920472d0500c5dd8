/*
 * Growable arrays of any type, owned by a job. A zeroed array is empty:
 *
 *     ARRAY(struct span) spans = {0};
 *     if (!array_push(job, &spans, span)) { return false; }
 *
 * The macros evaluate their array argument more than once.
 */
#ifndef JOCUS_CORE_ARRAY_H
#define JOCUS_CORE_ARRAY_H

#include "core/job.h"

#define COUNT_OF(table) (sizeof(table) / sizeof((table)[0]))

#define ARRAY(type)                                                                                          \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count, capacity;                                                                              \
    }

typedef ARRAY(int64_t) number_array;

/* Makes room for `more` items beyond the count. */
#define array_reserve(job, array, more)                                                                      \
    ((array)->capacity - (array)->count >= (size_t)(more) ||                                                 \
     array_grow(job, &(array)->items, &(array)->capacity, (array)->count, more, sizeof *(array)->items))

/* The item comes last so that it may be a compound literal. It must not read the array's count. */
#define array_push(job, array, ...)                                                                          \
    (array_reserve(job, array, 1) && ((array)->items[(array)->count++] = (__VA_ARGS__), true))

/* For array_reserve. `items` is the address of the array's pointer. */
bool array_grow(struct job *job, void *items, size_t *capacity, size_t count, size_t more, size_t item_size);

#endif
