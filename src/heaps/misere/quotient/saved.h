/*
 * Quotients in the store. That of fewer heaps cannot be cut from a later stage, so each stage in which a run
 * has saved has an entry of its own.
 */
#ifndef JOCUS_HEAPS_MISERE_QUOTIENT_SAVED_H
#define JOCUS_HEAPS_MISERE_QUOTIENT_SAVED_H

#include "heaps/misere/quotient/placer.h"
#include "heaps/misere/quotient/quotient.h"

/* Does nothing if the store has more heaps of the same stage. */
void saved_quotient_put(struct job *job, const struct quotient *quotient);

/* Replaces `quotient` if the store has one that goes further, but not past heap `goal`. Returns whether. */
bool saved_quotient_take(struct job *job, int64_t goal, struct quotient *quotient);

/* The proof of a placer in the quotient's monoid, with which a new one goes on where that one stopped. */
void saved_proof_put(struct job *job, const struct quotient *quotient, const struct placer *placer);
void saved_proof_take(struct job *job, const struct quotient *quotient, struct placer *placer);

#endif
