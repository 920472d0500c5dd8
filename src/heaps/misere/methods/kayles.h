/*
 * The rule of Sibert and Conway for misère Kayles: a position has the same winner as in normal play, unless
 * it belongs to one of nine families. It explains answers; they are computed from the quotient.
 */
#ifndef JOCUS_HEAPS_MISERE_METHODS_KAYLES_H
#define JOCUS_HEAPS_MISERE_METHODS_KAYLES_H

#include "heaps/position.h"
#include "report/report.h"

enum row_count { ROWS_EVEN, ROWS_ODD, ROWS_ONE };

/* So many rows, each of any of these lengths. Unused lengths are 0. */
struct row_group {
    enum row_count count;
    int64_t lengths[3];
};

/* The positions that consist of these groups and nothing else. Unused groups are zeroed. */
struct kayles_family {
    bool loses; /* for the player who is to move; in normal play the opposite is true */
    struct row_group groups[3];
};

/* The position's family, or NULL. */
const struct kayles_family *kayles_family_of(const struct heap_position *position);

/* States the rule, and applies it to a position of Kayles. */
bool kayles_explain(struct report *report, const struct heap_position *position);

#endif
