/*
 * Sifts the values of one unknown. What can be proved of whole ranges is proved at once; the values in doubt
 * are tried one by one, and only when a walk reaches them.
 */
#ifndef JOCUS_SOLVE_SIEVE_H
#define JOCUS_SOLVE_SIEVE_H

#include "solve/ranges/partition.h"
#include "solve/starts.h"

enum {
    SIEVE_MOST_TRIED = 100000000,  /* starts, one by one */
    SIEVE_MOST_SEARCHED = 1000000, /* of a range with no end */
    SIEVE_MOST_RUNS = 1000000
};

struct sifted {
    struct piece piece;
    bool is_sure;
};

/* For qsort, by first members. */
int sifted_compare(const void *left, const void *right);

/* Set the first five members and zero the rest. Owned by the solver's job; it may be filled again. */
struct sieve {
    struct solver *solver;
    const struct starts *starts;
    const struct expression *condition; /* may be NULL */
    size_t unknown;                     /* the one to sift */
    struct start start;                 /* holds the values of the unknowns before it */

    ARRAY(struct sifted) pieces; /* disjoint, by their first members; no other value fits */
    struct extent extent;        /* of the last walk */
    int64_t tried;
    struct partition partition;
    int setbacks; /* how many times running it has been filled with too little effort */
};

/* Sifts the unknown's range. `open_end`, which may be WIDE_ENDLESS, stands for a missing end. */
bool sieve_fill(struct sieve *sieve, wide open_end);
/*
 * Takes every other unknown as free within its range, and finds the last value of this one that may fit:
 * WIDE_ENDLESS if there is no proof of one, and -WIDE_ENDLESS if none fits.
 */
bool sieve_bound(struct sieve *sieve, wide *last);

/* Whether values without end may fit, and whether they surely do. */
bool sieve_is_open(const struct sieve *sieve);
bool sieve_is_infinite(const struct sieve *sieve);
/* Whether a search of an open range was still finding values in its second half. */
bool sieve_runs_on(const struct sieve *sieve);
/* Counts starts that are taken one by one, and fails past the limit. */
bool sieve_charge(struct sieve *sieve, wide starts);

/* Appends as ascending runs the `wanted` least values that fit, or with SIEVE_ALL all of them. */
bool sieve_least(struct sieve *sieve, int64_t wanted, run_array *runs);
/* The same for the greatest. This and the count are for a sieve that is not infinite. */
bool sieve_greatest(struct sieve *sieve, int64_t wanted, run_array *runs);
bool sieve_count(struct sieve *sieve, wide *count);

enum { SIEVE_ALL = -1 };

#endif
