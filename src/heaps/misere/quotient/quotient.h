/*
 * The misère quotient of a heap game, heap by heap.
 *
 * Each heap has a value in a monoid. A position's value is the product over its heaps, and the player who is
 * to move loses exactly when that is a losing element. No smaller monoid does this.
 */
#ifndef JOCUS_HEAPS_MISERE_QUOTIENT_QUOTIENT_H
#define JOCUS_HEAPS_MISERE_QUOTIENT_QUOTIENT_H

#include "heaps/misere/quotient/monoid.h"
#include "heaps/period.h"

/* From this heap on, until the next stage, the quotient has this order. */
struct stage {
    int64_t heap;
    size_t order, loser_count;
};

/* True at all times, even after a failure, for the positions whose heaps it covers. Owned by a job. */
struct quotient {
    const struct heap_rules *rules; /* borrowed */
    struct monoid monoid;
    ARRAY(uint16_t) values; /* of heaps 0, 1, 2... */
    ARRAY(struct stage) stages;
    struct heap_period period; /* once proved; then the quotient is complete and covers every heap */
};

static inline bool quotient_is_complete(const struct quotient *quotient)
{
    return quotient->period.period != 0;
}

static inline int64_t quotient_last_heap(const struct quotient *quotient)
{
    return (int64_t)quotient->values.count - 1;
}

static inline bool quotient_covers(const struct quotient *quotient, int64_t heap)
{
    return quotient_is_complete(quotient) || heap <= quotient_last_heap(quotient);
}

/* The heap must be covered. */
static inline uint16_t quotient_value(const struct quotient *quotient, int64_t heap)
{
    return quotient->values.items[heap_period_reduce(quotient->period, heap)];
}

/* Looks for a period in the values that it has. */
static inline void quotient_prove_period(struct quotient *quotient)
{
    struct heap_values values = {quotient->values.items, sizeof(uint16_t), quotient->values.count};
    quotient->period = heap_period_prove(quotient->rules, values);
}

#endif
