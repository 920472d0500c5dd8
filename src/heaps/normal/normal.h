/* Normal play, where the last move wins, as a valuation: Grundy values under xor. */
#ifndef JOCUS_HEAPS_NORMAL_NORMAL_H
#define JOCUS_HEAPS_NORMAL_NORMAL_H

#include "heaps/grundy/sequence.h"
#include "heaps/valuation.h"

/*
 * Works out each game's values up to its largest heap, or to a period. `patience` is as in grundy_request;
 * running out of it is a failure. The valuation is owned by the job, and borrows the position's rules.
 */
bool normal_valuation(struct job *job, const struct heap_position *position, double patience,
                      struct valuation *valuation);

/* What its `explain` does. There is a sequence for each of the position's games. */
bool normal_explain(struct report *report, const struct heap_position *position,
                    const struct grundy_sequence *sequences);

#endif
