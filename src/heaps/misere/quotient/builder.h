/* Computes a misère quotient, going on from the store where that is further. */
#ifndef JOCUS_HEAPS_MISERE_QUOTIENT_BUILDER_H
#define JOCUS_HEAPS_MISERE_QUOTIENT_BUILDER_H

#include "heaps/misere/quotient/quotient.h"

/*
 * Computes the quotient of the heaps up to `goal`, or of all if that is proved sooner. On failure `quotient`
 * is the furthest that was reached, or has no values at all. It borrows the rules.
 */
bool quotient_compute(struct job *job, const struct heap_rules *rules, int64_t goal,
                      struct quotient *quotient);

/* The same in steps, for a caller that has other work to do between them. */
struct builder;

/*
 * Makes `quotient` that of heap 0, owned by the job, and returns a builder that will extend it up to heap
 * `goal` or until it is complete. The builder borrows both arguments. NULL on failure.
 */
struct builder *builder_begin(struct job *job, const struct heap_rules *rules, int64_t goal,
                              struct quotient *quotient);

/*
 * Works for about a millisecond, and adds what it did to `work`. False once the goal is reached or the
 * builder has failed. Its failure does not reach the job.
 */
bool builder_step(struct builder *builder, uint64_t *work);

/* Sends to the store what it has found since the last time. */
void builder_save(struct builder *builder);

/* Saves, and frees the builder's own memory. Returns its error, which the job owns, or NULL. */
const struct error *builder_end(struct builder *builder);

#endif
