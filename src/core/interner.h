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

/* Keys that wait to be numbered together. Zeroed, it is empty. Owned by a job. */
struct key_queue {
    ARRAY(char) keys;
    size_t ends[INTERNER_BATCH], count;
};

/* The key is new exactly when `count` grows. `key` must not point into the interner. */
bool interner_add(struct job *job, struct interner *interner, const void *key, size_t size, uint32_t *number);
/* `queue` must not be full. */
bool key_queue_push(struct job *job, struct key_queue *queue, const void *key, size_t size);
/* Adds its keys in turn and empties it, which is much quicker than one by one once they outgrow the cache. */
bool interner_add_queue(struct job *job, struct interner *interner, struct key_queue *queue,
                        uint32_t *numbers);
bool interner_find(const struct interner *interner, const void *key, size_t size, uint32_t *number);
/* Borrowed until the next addition. Keys that are all arrays of one type stay aligned. `size` may be NULL. */
const void *interner_key(const struct interner *interner, uint32_t number, size_t *size);
void interner_free(struct job *job, struct interner *interner);

/* The same on every platform of one byte order. It makes the store's checksums, so it cannot change. */
uint64_t hash_bytes(const void *bytes, size_t size);

#endif
