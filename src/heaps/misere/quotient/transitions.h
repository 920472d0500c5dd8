/* The transitions of a placer (placer.c says what they prove): each a value and a set of option values. */
#ifndef JOCUS_HEAPS_MISERE_QUOTIENT_TRANSITIONS_H
#define JOCUS_HEAPS_MISERE_QUOTIENT_TRANSITIONS_H

#include "core/array.h"

struct transition {
    uint32_t next; /* of the same value, plus one */
    uint16_t value;
};

/* Sets of elements are bit sets of `words` words. Owned by a job. */
struct transitions {
    size_t order, words;
    ARRAY(struct transition) list;
    ARRAY(uint64_t) sets; /* end to end, in the order of the list */
    uint32_t *latest;     /* by value: its last transition, plus one */
};

/* Borrowed until a transition is added. */
static inline uint64_t *transition_set(const struct transitions *transitions, size_t index)
{
    return transitions->sets.items + index * transitions->words;
}

/* Whether some transition of this value has only options from `set`. */
bool transitions_imply(const struct transitions *transitions, size_t value, const uint64_t *set);

/* `set` must not lie among the transitions' own, unless there is room for it already. */
bool transitions_add(struct job *job, struct transitions *transitions, uint16_t value, const uint64_t *set);

/* Keeps the first `count`. */
void transitions_cut(struct transitions *transitions, size_t count);

/* Drops each transition that a later one implies. A later one is never implied by an earlier. */
void transitions_drop_implied(struct transitions *transitions);

#endif
