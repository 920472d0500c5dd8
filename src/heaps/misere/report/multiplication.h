/* The multiplication table of a monoid, as a report. */
#ifndef JOCUS_HEAPS_MISERE_REPORT_MULTIPLICATION_H
#define JOCUS_HEAPS_MISERE_REPORT_MULTIPLICATION_H

#include "heaps/misere/quotient/monoid.h"
#include "report/report.h"

enum { MULTIPLICATION_MOST_ORDER = 4096 };

bool tell_multiplication(struct report *report, const struct monoid *monoid);

#endif
