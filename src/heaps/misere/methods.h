/* The three ways to know who wins in misère play, each as a valuation that borrows its argument. */
#ifndef JOCUS_HEAPS_MISERE_METHODS_H
#define JOCUS_HEAPS_MISERE_METHODS_H

#include "heaps/misere/quotient.h"
#include "heaps/misere/search.h"
#include "heaps/valuation.h"

struct valuation valuation_by_bouton(void);
struct valuation valuation_by_quotient(struct quotient *quotient);
struct valuation valuation_by_search(struct search *search);

#endif
