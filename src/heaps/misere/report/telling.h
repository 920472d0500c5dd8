/* Quotients and genera as reports. */
#ifndef JOCUS_HEAPS_MISERE_REPORT_TELLING_H
#define JOCUS_HEAPS_MISERE_REPORT_TELLING_H

#include "heaps/misere/quotient/quotient.h"
#include "heaps/misere/report/words.h"
#include "report/report.h"

enum { MULTIPLICATION_MOST_ORDER = 4096 };

/* The order, the heaps that it covers, the presentation, the values of the heaps and the growth. */
bool tell_quotient(struct report *report, const struct quotient *quotient);
bool tell_multiplication(struct report *report, const struct monoid *monoid);
/* The paragraphs "Relations" and "P". */
void tell_presentation(struct report *report, struct speller *speller);

/* Computes the genera of heaps 0 to `last` and tells them, as far as it gets. */
bool tell_genera(struct report *report, const struct heap_rules *rules, int64_t last);

#endif
