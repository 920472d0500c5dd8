/*
 * Results and checkpoints that outlive the run, in the host's store.
 *
 * A quick command must never open the store. So work first, and look only once keep_worthwhile says so (or
 * when the work is surely long); then go on from whichever is further, the stored state or your own.
 *
 * Each save is atomic, but the run may die between two, and another process may be saving the same keys.
 * So make each value true on its own, or save the parts before the head that counts them. Values are read by
 * every later release, on any platform: write them with keep_put, and give the kind a new name ("grundy-2")
 * when the bytes or their meaning change, as they do when a search numbers its units anew. tests/store
 * resumes from old values of every kind. The store is a cache: no load or save fails the job except for
 * memory.
 */
#ifndef JOCUS_CORE_KEEP_H
#define JOCUS_CORE_KEEP_H

#include "core/text.h"

/* True once the job has run for a quarter of a second, or a shorter --save-every, if there is a store. */
bool keep_worthwhile(const struct job *job);
/* True when --save-every has passed since the start or the last save, if there is a store. */
bool keep_due(const struct job *job);
/* When to end a round of work that begins now and cannot be saved midway, in job_seconds. */
double keep_round_end(const struct job *job);

/* False if there is no such entry. `value` is borrowed until the next load or save. One thread at a time. */
bool keep_load(struct job *job, jocus_key key, jocus_bytes *value);
/* Does nothing unless keep_worthwhile. Works in a failed job too, so save on the way out. */
void keep_save(struct job *job, jocus_key key, jocus_bytes value);

/* In place of a save that is due, when another run has saved more. */
void keep_yield(struct job *job);

/* How far the work in a value has got. */
enum keep_measure { KEEP_BY_SIZE, KEEP_BY_FIRST_NUMBER };

/* As keep_save, unless another run has meanwhile put a further value there. */
void keep_advance(struct job *job, jocus_key key, jocus_bytes value, enum keep_measure measure);

/* Removes a checkpoint that is of no more use. */
void keep_forget(struct job *job, jocus_key key);

/* For a checkpoint that proves false when it is too late to pass it over. Returns false. */
bool keep_fail_unfit(struct job *job);

/* Whether a value of this size can be made and saved without harm to the work itself. */
bool keep_has_room(const struct job *job, size_t size);

enum { KEEP_NUMBER_ROOM = 10 };

/* Appends a number in LEB128. */
void keep_put(struct text *value, uint64_t number);

/* Takes one from the front of `value`. False if it is cut short. Inline, since a resumed run waits for it. */
static inline bool keep_take(jocus_bytes *value, uint64_t *number)
{
    *number = 0;
    for (unsigned shift = 0; shift < 64 && value->size > 0; shift += 7) {
        unsigned char byte = (unsigned char)*value->data++;
        value->size--;
        *number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return true;
        }
    }
    return false;
}

/* The same, and false unless it is below `bound` and fits. */
static inline bool keep_take_below(jocus_bytes *value, uint64_t bound, uint32_t *number)
{
    uint64_t taken = 0;
    bool is_sound = keep_take(value, &taken) && taken < bound && taken <= UINT32_MAX;
    *number = (uint32_t)taken;
    return is_sound;
}

/* Takes a size and that many bytes. False if they are cut short. */
bool keep_take_bytes(jocus_bytes *value, jocus_bytes *bytes);

/* A row of numbers from 0 to `most`. */
void keep_put_numbers(struct text *value, const int64_t *numbers, size_t count);
bool keep_take_numbers(jocus_bytes *value, int64_t *numbers, size_t count, int64_t most);

#endif
