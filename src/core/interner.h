/*
 * Numbers distinct byte strings 0, 1, 2... in the order of their first arrival: positions, states, names.
 * Keep what you know of each key in an array beside it. A zeroed interner is empty. Owned by a job.
 */
#ifndef JOCUS_CORE_INTERNER_H
#define JOCUS_CORE_INTERNER_H

#include "core/array.h"

enum { INTERNER_BATCH = 128 };

struct interner {
    uint32_t count;
    ARRAY(char) keys;
    ARRAY(size_t) ends;
    uint64_t *slots; /* the hash's high half above the number plus one; 0 if free */
    size_t slot_count;
};

/* The key is new exactly when `count` grows. `key` must not point into the interner. */
bool interner_add(struct job *job, struct interner *interner, const void *key, size_t size, uint32_t *number);
/* The same for up to INTERNER_BATCH keys in turn, and much quicker once the keys outgrow the cache. */
bool interner_add_batch(struct job *job, struct interner *interner, const jocus_bytes *keys, size_t count,
                        uint32_t *numbers);
bool interner_find(const struct interner *interner, const void *key, size_t size, uint32_t *number);
/* Borrowed until the next addition. Keys that are all arrays of one type stay aligned. `size` may be NULL. */
const void *interner_key(const struct interner *interner, uint32_t number, size_t *size);
void interner_free(struct job *job, struct interner *interner);

/* The same on every platform of one byte order. It makes the store's checksums, so it cannot change. */
uint64_t hash_bytes(const void *bytes, size_t size);

#endif
