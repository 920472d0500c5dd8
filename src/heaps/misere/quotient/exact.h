/* The exact engine: takes the diagram through a game's heaps, keeps its journal, and reads quotients off it.
 */
#ifndef JOCUS_HEAPS_MISERE_QUOTIENT_EXACT_H
#define JOCUS_HEAPS_MISERE_QUOTIENT_EXACT_H

#include "core/journal.h"
#include "heaps/misere/quotient/losers.h"
#include "heaps/misere/quotient/quotient.h"

/* Must not be moved once it has begun. */
struct exact {
    struct job job; /* a child, which holds its memory and its failure; whoever began it ends this */
    const struct heap_rules *rules;
    struct pieces pieces;
    piece_array heaps;
    struct losers losers;
    struct journal journal;
    struct text part;   /* of the journal, being repeated */
    jocus_bytes unread; /* the rest of it */
    bool is_astray;     /* a record did not fit, so the journal is left alone */
};

/* It borrows the rules. */
void exact_begin(struct exact *exact, const struct job *parent, const struct heap_rules *rules);

/* Whether the diagram is that of the heaps up to this one, or more. */
bool exact_has_reached(const struct exact *exact, int64_t heap);
/* Goes a step on, of a millisecond at most, and adds what it did to `work`. */
bool exact_advance(struct exact *exact, uint64_t *work);

/*
 * Once a heap has been reached: gives the quotient the monoid and the values of the heaps up to it, in `job`.
 * There must be room for those values. On failure the quotient stays as it was.
 */
bool exact_read(struct job *job, const struct exact *exact, struct quotient *quotient, uint64_t *work);

#endif
