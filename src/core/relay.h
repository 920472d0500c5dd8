/*
 * Where the parts of a checkpoint lie, when each builds on the one before.
 *
 * Two runs that took turns at the same keys would spoil each other's work. So a run reads the parts of those
 * before it, and saves its own under numbers that no other run uses. A signpost tells whose parts the run
 * that has got furthest went by. Where it tells nothing, part n has the number n.
 */
#ifndef JOCUS_CORE_RELAY_H
#define JOCUS_CORE_RELAY_H

#include "core/array.h"
#include "core/keep.h"

/* The parts that one run saved. They go on to the next leg's first. */
struct relay_leg {
    uint32_t first;
    uint32_t offset; /* from a part to its number */
};

/* Zeroed at first but for its key, and owned by the job that it is used with. */
struct relay {
    jocus_key key; /* borrowed; its part is not used */
    bool has_looked;
    uint64_t signpost; /* the hash of the last that this run read or saved */
    ARRAY(struct relay_leg) legs;
};

/* The key to read a part by. The first call looks at the store. */
jocus_key relay_key(struct job *job, struct relay *relay, uint32_t part);

/* Saves a part, which becomes the last. `progress` tells which of two runs is further. */
void relay_save(struct job *job, struct relay *relay, uint32_t part, jocus_bytes value, uint64_t progress);

/* Removes the signpost, the parts that it leads to, and this run's own. */
void relay_forget(struct job *job, jocus_key key);

#endif
