/* A quotient as a report. */
#ifndef JOCUS_HEAPS_MISERE_REPORT_TELLING_H
#define JOCUS_HEAPS_MISERE_REPORT_TELLING_H

#include "heaps/misere/quotient/quotient.h"
#include "heaps/misere/report/words.h"
#include "report/report.h"

/* The order, the heaps that it covers, the presentation, the values of the heaps and the growth. */
bool tell_quotient(struct report *report, const struct quotient *quotient);
/* The paragraphs "Relations" and "P". */
void tell_presentation(struct report *report, struct speller *speller);

#endif
