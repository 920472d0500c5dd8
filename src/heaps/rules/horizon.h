/* Proves, from the form of a one-heap rule file, that all large heaps have the same moves. */
#ifndef JOCUS_HEAPS_RULES_HORIZON_H
#define JOCUS_HEAPS_RULES_HORIZON_H

#include "rules/rules.h"

/*
 * A heap from which on every heap allows the same takes, each at most half this number, and none ends the
 * game unless all do. 0 if the file's form does not show one below a few thousand.
 */
int64_t heap_file_horizon(const struct rules *rules);

#endif
