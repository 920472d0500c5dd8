/*
 * Cuts a range of whole numbers into pieces on each of which a test has one answer.
 *
 * The test runs on a stretch and shortens it to where its answer holds, so the cost follows the number of
 * pieces and not their length. Where it cannot tell, the piece is dealt into residue classes or halved, as
 * the stretch suggests; what still resists is handed over as MAYBE.
 */
#ifndef JOCUS_SOLVE_RANGES_PARTITION_H
#define JOCUS_SOLVE_RANGES_PARTITION_H

#include "core/array.h"
#include "solve/ranges/estimate.h"

/* first, first + step, ... up to `last`, which is one of them or WIDE_ENDLESS. */
struct piece {
    wide first, last;
    int64_t step;
};

/* Fill in the first four members and zero the rest. It may be used again and again. */
struct partition {
    /* `number` is the piece's members as a line in t. */
    enum truth (*test)(void *context, const struct estimate *number, struct stretch *stretch);
    /* Follows the test that gave `truth`, unless that is MAYBE. Pieces come in no order. */
    bool (*take)(void *context, struct piece piece, enum truth truth);
    void *context;
    int64_t effort; /* what is left; each test takes 1, and may take more. At 0 the rest is MAYBE. */
    ARRAY(struct piece) pending;
};

bool partition_run(struct job *job, struct partition *partition, wide first, wide last);

#endif
