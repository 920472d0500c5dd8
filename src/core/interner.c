/* Open addressing, at most half full. A slot holds part of the hash, so growing never rereads the keys. */
#include "core/interner.h"

#include <string.h>

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 29);
}

uint64_t hash_bytes(const void *bytes, size_t size)
{
    const unsigned char *next = bytes;
    uint64_t hash = size;
    for (; size >= 8; size -= 8, next += 8) {
        uint64_t word = 0;
        memcpy(&word, next, 8);
        hash = mix(hash, word);
    }
    uint64_t tail = 0;
    for (size_t i = 0; i < size; i++) {
        tail = tail << 8 | next[i];
    }
    return mix(mix(hash, tail), 0);
}

const void *interner_key(const struct interner *interner, uint32_t number, size_t *size)
{
    size_t begin = number > 0 ? interner->ends.items[number - 1] : 0;
    if (size) {
        *size = interner->ends.items[number] - begin;
    }
    return interner->keys.items + begin;
}

/* The slot that holds the key, or the free one where it would go. */
static uint64_t *probe(const struct interner *interner, uint32_t hash, const void *key, size_t size)
{
    size_t mask = interner->slot_count - 1;
    for (size_t index = hash & mask;; index = (index + 1) & mask) {
        uint64_t *slot = &interner->slots[index];
        if (*slot == 0) {
            return slot;
        }
        if (*slot >> 32 == hash) {
            size_t known_size = 0;
            const void *known = interner_key(interner, (uint32_t)*slot - 1, &known_size);
            if (known_size == size && (size == 0 || memcmp(known, key, size) == 0)) {
                return slot;
            }
        }
    }
}

static bool grow(struct job *job, struct interner *interner)
{
    if (interner->count >= INT32_MAX) {
        return job_fail(job, JOCUS_LIMIT,
                        SAY("There are more than two billion states.", "Состояний больше двух миллиардов."));
    }
    size_t slot_count = interner->slot_count ? interner->slot_count * 2 : 64;
    uint64_t *slots = job_alloc(job, slot_count, sizeof *slots);
    if (!slots) {
        return false;
    }
    for (size_t old = 0; old < interner->slot_count; old++) {
        uint64_t slot = interner->slots[old];
        if (slot != 0) {
            size_t index = (size_t)(slot >> 32) & (slot_count - 1);
            while (slots[index] != 0) {
                index = (index + 1) & (slot_count - 1);
            }
            slots[index] = slot;
        }
    }
    job_free(job, interner->slots);
    interner->slots = slots;
    interner->slot_count = slot_count;
    return true;
}

static uint32_t hash_key(const void *key, size_t size)
{
    return (uint32_t)(hash_bytes(key, size) >> 32);
}

static inline bool add(struct job *job, struct interner *interner, uint32_t hash, const void *key,
                       size_t size, uint32_t *number)
{
    if (interner->count >= interner->slot_count / 2 && !grow(job, interner)) {
        return false;
    }
    uint64_t *slot = probe(interner, hash, key, size);
    if (*slot == 0) {
        if (!array_reserve(job, &interner->keys, size + 1) ||
            !array_push(job, &interner->ends, interner->keys.count + size)) {
            return false;
        }
        if (size > 0) {
            memcpy(interner->keys.items + interner->keys.count, key, size);
        }
        interner->keys.count += size;
        *slot = (uint64_t)hash << 32 | ++interner->count;
    }
    *number = (uint32_t)*slot - 1;
    return true;
}

bool interner_add(struct job *job, struct interner *interner, const void *key, size_t size, uint32_t *number)
{
    return add(job, interner, hash_key(key, size), key, size, number);
}

/* The number that a key of this hash most likely has; 0 if it looks new. */
static uint32_t guess(const struct interner *interner, uint32_t hash)
{
    size_t mask = interner->slot_count - 1;
    size_t index = hash & mask;
    while (interner->slots[index] != 0 && interner->slots[index] >> 32 != hash) {
        index = (index + 1) & mask;
    }
    return interner->slots[index] != 0 ? (uint32_t)interner->slots[index] - 1 : 0;
}

bool key_queue_push(struct job *job, struct key_queue *queue, const void *key, size_t size)
{
    if (!array_reserve(job, &queue->keys, size + 1)) {
        return false;
    }
    memcpy(queue->keys.items + queue->keys.count, key, size);
    queue->keys.count += size;
    queue->ends[queue->count++] = queue->keys.count;
    return true;
}

/* A lookup misses the cache thrice: at the slot, the key's end and the key. Here each round of misses
 * overlaps. */
bool interner_add_queue(struct job *job, struct interner *interner, struct key_queue *queue,
                        uint32_t *numbers)
{
    jocus_bytes keys[INTERNER_BATCH];
    uint32_t hashes[INTERNER_BATCH];
    size_t count = queue->count;
    queue->count = queue->keys.count = 0;
    for (size_t i = 0, begin = 0; i < count; begin = queue->ends[i++]) {
        keys[i] = (jocus_bytes){queue->keys.items + begin, queue->ends[i] - begin};
        hashes[i] = hash_key(keys[i].data, keys[i].size);
    }
    if (interner->count > 0) {
        for (size_t i = 0; i < count; i++) {
            __builtin_prefetch(&interner->slots[hashes[i] & (interner->slot_count - 1)]);
        }
        for (size_t i = 0; i < count; i++) {
            numbers[i] = guess(interner, hashes[i]);
            __builtin_prefetch(&interner->ends.items[numbers[i]]);
        }
        for (size_t i = 0; i < count; i++) {
            __builtin_prefetch(interner_key(interner, numbers[i], NULL));
            __builtin_prefetch(interner->keys.items + interner->ends.items[numbers[i]]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (!add(job, interner, hashes[i], keys[i].data, keys[i].size, &numbers[i])) {
            return false;
        }
    }
    return true;
}

bool interner_find(const struct interner *interner, const void *key, size_t size, uint32_t *number)
{
    uint64_t slot = interner->count ? *probe(interner, hash_key(key, size), key, size) : 0;
    if (slot != 0) {
        *number = (uint32_t)slot - 1;
    }
    return slot != 0;
}

void interner_free(struct job *job, struct interner *interner)
{
    job_free(job, interner->keys.items);
    job_free(job, interner->ends.items);
    job_free(job, interner->slots);
    *interner = (struct interner){0};
}
