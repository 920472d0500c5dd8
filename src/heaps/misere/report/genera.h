/* The table of genera, and the verdict on whether the game is tame. */
#ifndef JOCUS_HEAPS_MISERE_REPORT_GENERA_H
#define JOCUS_HEAPS_MISERE_REPORT_GENERA_H

#include "heaps/rules/rules.h"
#include "report/report.h"

/* Computes the genera of heaps 0 to `last` and tells them, as far as it gets. */
bool tell_genera(struct report *report, const struct heap_rules *rules, int64_t last);

#endif
