/* The three ways to know who wins in misère play, each as a valuation that borrows its argument. */
#ifndef JOCUS_HEAPS_MISERE_METHODS_METHODS_H
#define JOCUS_HEAPS_MISERE_METHODS_METHODS_H

#include "heaps/misere/quotient/quotient.h"
#include "heaps/misere/search/search.h"
#include "heaps/valuation.h"

struct valuation valuation_by_bouton(void);
struct valuation valuation_by_quotient(struct quotient *quotient);
struct valuation valuation_by_search(struct search *search);

/* The `period` of a valuation that knows none. */
static inline struct heap_period no_period(void *self, size_t game)
{
    (void)self;
    (void)game;
    return (struct heap_period){0};
}

#endif
