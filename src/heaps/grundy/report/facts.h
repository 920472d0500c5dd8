/* What researchers list of a game that has no known period. */
#ifndef JOCUS_HEAPS_GRUNDY_REPORT_FACTS_H
#define JOCUS_HEAPS_GRUNDY_REPORT_FACTS_H

#include "core/text.h"
#include "heaps/grundy/sequence.h"

/* Of the heaps from 1 up. */
struct sparseness {
    struct sparse_space space; /* the best; its mask is 0 if no move splits */
    int64_t rare, last_rare;
};

/* The tally must not have been taken past the table. */
bool grundy_sparseness(struct job *job, const struct grundy_sequence *sequence,
                       struct sparseness *sparseness);

/* "0x1ee", or "0x1 + parity" where the heap's parity counts too. */
void sparse_space_say(struct text *text, struct sparse_space space);

#endif
