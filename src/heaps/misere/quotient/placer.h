/*
 * Places heaps in a monoid that is already known, one after another, and proves each value right.
 *
 * Most games stop growing their quotient long before its period shows. A level of the diagram for each of
 * those thousands of heaps would take cubic time; placing one takes little more than a look at its moves.
 * The placer may fail to find a value that exists. It never gives a wrong one.
 */
#ifndef JOCUS_HEAPS_MISERE_QUOTIENT_PLACER_H
#define JOCUS_HEAPS_MISERE_QUOTIENT_PLACER_H

#include "core/text.h"
#include "heaps/misere/quotient/monoid.h"
#include "heaps/rules/rules.h"

/* It keeps a whole multiplication table. */
enum { PLACER_MOST_ORDER = 4096 };

struct placer;

/* Owned by the job, and NULL on failure. It borrows the rules and copies what it needs of the monoid. */
struct placer *placer_new(struct job *job, const struct heap_rules *rules, const struct monoid *monoid);

/* The heap that is placed next. The first is heap 0. */
int64_t placer_heap(const struct placer *placer);

/*
 * `value` holds the next heap's element if that is known, and else MONOID_UNREACHED; it must be known until
 * the heaps so far generate the monoid. It becomes the proved element, or MONOID_UNREACHED, and then the
 * placer stays at that heap.
 */
bool placer_place(struct placer *placer, uint16_t *value, uint64_t *work);

/* Appends its proof so far, which holds in the same monoid and in one with the kernel doubled. */
void placer_put(const struct placer *placer, struct text *proof);
/*
 * Lets a new placer skip the heaps of a proof. False, with the placer still new, if the proof is malformed or
 * speaks of more heaps than have their `values` here.
 */
bool placer_take(struct placer *placer, jocus_bytes proof, const uint16_t *values, size_t count);

#endif
