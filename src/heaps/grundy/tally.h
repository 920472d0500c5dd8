/* What is counted of a sequence as it grows, so that the values themselves need not be kept. */
#ifndef JOCUS_HEAPS_GRUNDY_TALLY_H
#define JOCUS_HEAPS_GRUNDY_TALLY_H

#include "heaps/grundy/table.h"

enum { TALLY_ZEROS = 100 };

/* Of heaps 1 to `last`. A zeroed tally is empty. */
struct grundy_tally {
    int64_t last;
    number_array counts;           /* of the even heaps of value v at 2v, and of the odd ones at 2v + 1 */
    int64_t greatest, greatest_at; /* its first heap */
    int64_t zeros[TALLY_ZEROS];    /* the first heaps of value 0 */
    size_t zeros_listed;
    int64_t last_zero;
};

/* Counts the next `count` heaps. */
bool tally_add(struct job *job, struct grundy_tally *tally, const uint16_t *values, size_t count);
/* Counts on up to heap `last`, given that the heaps to come repeat the `period` values of `cycle`. */
void tally_repeat(struct grundy_tally *tally, const uint16_t *cycle, size_t period, int64_t last);

/* How many heaps have this value, which is at most the greatest. */
static inline int64_t tally_count(const struct grundy_tally *tally, int64_t value)
{
    return tally->counts.count > 0 ? tally->counts.items[2 * value] + tally->counts.items[2 * value + 1] : 0;
}

int64_t tally_rare(const struct grundy_tally *tally, struct sparse_space space);
/* The space with the fewest rare heaps; its mask is 0 if all values are. */
bool tally_best_space(struct job *job, const struct grundy_tally *tally, const struct heap_rules *rules,
                      struct sparse_space *space);

#endif
