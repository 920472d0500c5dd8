/*
 * Places heaps in a monoid that is already known, one after another, and proves each value right.
 *
 * Most games stop growing their quotient long before its period shows. A level of the diagram for each of
 * those thousands of heaps would take cubic time; placing one takes little more than a look at its moves.
 * The placer may fail to find a value that exists. It never gives a wrong one.
 */
#ifndef JOCUS_HEAPS_MISERE_PLACER_H
#define JOCUS_HEAPS_MISERE_PLACER_H

#include "heaps/misere/monoid.h"
#include "heaps/rules.h"

/* It keeps a whole multiplication table. */
enum { PLACER_MOST_ORDER = 4096 };

struct placer;

/* Owned by the job, and NULL on failure. It borrows the rules and copies what it needs of the monoid. */
struct placer *placer_new(struct job *job, const struct heap_rules *rules, const struct monoid *monoid);

/* The heap that is placed next. The first is heap 0. */
int64_t placer_heap(const struct placer *placer);

/*
 * `value` holds the next heap's element if that is known, and else MONOID_UNREACHED; it must be known until
 * the heaps so far generate the monoid. It becomes the proved element, or MONOID_UNREACHED, which ends the
 * placer's use.
 */
bool placer_place(struct placer *placer, uint16_t *value, uint64_t *work);

#endif
