/*
 * Finds the set of all losing sums of pieces 1 to n, with any number of copies of each, as a diagram state.
 * It is backward induction on whole sets: nothing is guessed, and it ends whenever the quotient is finite.
 */
#ifndef JOCUS_HEAPS_MISERE_QUOTIENT_LOSERS_H
#define JOCUS_HEAPS_MISERE_QUOTIENT_LOSERS_H

#include "heaps/misere/pieces.h"
#include "heaps/misere/quotient/diagram.h"

/* Zeroed, it has no levels. */
struct losers {
    struct diagram diagram;
    ARRAY(struct inquiry) inquiries; /* one for each level */
    bool busy;                       /* with the top level */
    size_t active;                   /* while busy, the level that works next */
    uint16_t root;                   /* when not busy, the losing sums on the top level */
    struct record record;            /* scratch */
};

/* Begins on the next piece, from piece 0. All that was learned on the lower levels is used again. */
bool losers_add_level(struct job *job, struct losers *losers);

/* Works for about a millisecond, or until it is no longer busy. */
bool losers_step(struct job *job, struct losers *losers, const struct pieces *pieces);

/*
 * In place of losers_step, on a level above 0 that has had none yet: repeats records from the front. They
 * may end anywhere, since the inquiries that were open are soon posed again from their lessons. False on
 * failure, or at a record that does not fit.
 */
bool losers_repeat(struct job *job, struct losers *losers, jocus_bytes *records);

#endif
