/* Arrays of big integers. Their digits belong to libtommath, not to a job, so a tally must be ended. */
#ifndef JOCUS_JUGGLE_SEARCH_COUNT_TALLY_H
#define JOCUS_JUGGLE_SEARCH_COUNT_TALLY_H

#include "core/text.h"

#include <tommath.h>

/* A zeroed tally is empty. Where it counts by period, entry 0 holds the patterns whose period is not told. */
struct tally {
    mp_int *counts;
    size_t size;
};

/* Makes the tally at least this long, with zeros. */
bool tally_grow(struct job *job, struct tally *tally, size_t size);
/* Leaves it empty. */
void tally_end(struct job *job, struct tally *tally);

/* Adds `part` to the tally, which grows to fit, or with a negative `sign` takes it away. */
bool tally_merge(struct job *job, struct tally *tally, const struct tally *part, int sign);
bool tally_add_big(struct job *job, struct tally *tally, size_t place, const mp_int *number);
/* Adds a number given as `count` limbs of `bits` bits, least first, `stride` words apart. */
bool tally_add_limbs(struct job *job, struct tally *tally, size_t place, const uint64_t *limbs, size_t count,
                     size_t stride, int bits);
bool tally_add_number(struct job *job, struct tally *tally, size_t place, uint64_t number);

/* For the store. tally_room bounds the bytes that tally_put adds. */
size_t tally_room(const struct tally *tally);
void tally_put(struct text *value, const struct tally *tally);
/* Fills an empty tally. False, perhaps with no error, if the value is not sound. */
bool tally_take(struct job *job, jocus_bytes *value, struct tally *tally, size_t most_size);

/* Turns libtommath's verdict into the job's. */
bool big_ok(struct job *job, mp_err verdict);
/* In decimal, owned by the job. NULL on failure. */
char *big_spell(struct job *job, const mp_int *number);

#endif
