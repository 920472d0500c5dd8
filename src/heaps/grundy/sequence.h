/* The Grundy values of one game, from heap 0 as far as they are asked for or until a period is proved. */
#ifndef JOCUS_HEAPS_GRUNDY_SEQUENCE_H
#define JOCUS_HEAPS_GRUNDY_SEQUENCE_H

#include "heaps/grundy/pace.h"
#include "heaps/grundy/tally.h"
#include "heaps/period.h"

/* Past this many values in memory, only a period or `forget` can go on. */
#define GRUNDY_MOST_KEPT INT64_C(4000000000)

struct grundy_request {
    int64_t last;    /* the greatest heap wanted; HEAP_MOST asks for the period */
    double patience; /* if not 0, stop without an error once job_seconds passes this */
    size_t forget;   /* if not 0, only the tally is wanted: beyond this many values, drop those not needed */
    bool stored;     /* use the store */
    enum threading threading;
};

/* Owned by the job. In Nim and Lasker's Nim the values come from formulas, and the rest stays empty. */
struct grundy_sequence {
    struct grundy_table table;
    int64_t dropped;           /* heaps cut out of the table, just after its first `intact` */
    struct grundy_tally tally; /* of every heap that has been worked out */
    struct heap_period period;
};

/* Even when it fails, the sequence is true as far as it goes. If not, the request alone decides whether it
   has a period. */
bool grundy_compute(struct job *job, const struct heap_rules *rules, const struct grundy_request *request,
                    struct grundy_sequence *sequence);

/* Lasker's Nim is Nim with 4k + 3 and 4k + 4 exchanged, so both formulas are their own inverses. */
static inline int64_t grundy_formula(const struct heap_rules *rules, int64_t heap)
{
    return rules->splits ? heap + (heap % 4 == 3) - (heap % 4 == 0 && heap > 0) : heap;
}

/* The greatest heap whose value is known: HEAP_MOST with a period or a formula. */
int64_t grundy_known(const struct grundy_sequence *sequence);
/* The heap is known, and nothing was dropped. */
int64_t grundy_value(const struct grundy_sequence *sequence, int64_t heap);
/* Brings the tally up to heap `last`, by the period. */
void grundy_tally_to(struct grundy_sequence *sequence, int64_t last);

/* Fails the job, saying how far the sequence got in its `patience` seconds. Returns false. */
bool grundy_fail_unknown(struct job *job, const struct grundy_sequence *sequence, double patience);

#endif
