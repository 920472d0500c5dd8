/*
 * Arithmetic on many positions at once.
 *
 * A stretch is the values 0..last of a parameter t. An estimate pins a whole number between two straight
 * lines in t. For sums, multiples and quotients the lines are tight, so comparisons are decided exactly.
 *
 * A comparison that would change its answer along the stretch shortens the stretch instead. Whatever was
 * concluded earlier still holds on the shorter one, so a whole search can run once, as it would for a single
 * position, and end by knowing how far its answer reaches. Numbers here have 128 bits; a bound that would
 * overflow them is dropped, which loses precision but never truth.
 */
#ifndef JOCUS_SOLVE_RANGES_ESTIMATE_H
#define JOCUS_SOLVE_RANGES_ESTIMATE_H

#include "core/number.h"

/* Stands for infinity, in a stretch's `last` and in bounds. */
#define WIDE_ENDLESS ((wide)1 << 120)

enum truth { NO, YES, MAYBE };

struct stretch {
    wide last;
    int64_t period; /* if not 0, taking every period-th t would have made some estimate exact */
    bool is_curved; /* a shorter stretch would have made some estimate tighter */
    bool may_fail;  /* some expression may divide by zero, or the like */
    int64_t work;   /* in moves tried on it */
};

/* (slope * t + offset) / divisor, as a real number. A divisor of 0 means that there is no bound. */
struct line {
    wide slope, offset;
    wide divisor; /* fits 64 bits; it is wide so that equal lines have equal bytes */
};

/* Of a number x. Both lines are lower bounds, so each operation is written once. Zeroed, it knows nothing. */
struct estimate {
    struct line below;   /* x is at least this */
    struct line negated; /* -x is at least this */
};

static inline enum truth truth_not(enum truth truth)
{
    return truth == MAYBE ? MAYBE : truth == NO ? YES : NO;
}

static inline enum truth truth_and(enum truth left, enum truth right)
{
    return left == NO || right == YES ? left : right;
}

static inline enum truth truth_or(enum truth left, enum truth right)
{
    return left == YES || right == NO ? left : right;
}

/* Exactly slope * t + offset. */
static inline struct estimate estimate_line(wide slope, wide offset)
{
    return (struct estimate){{slope, offset, 1}, {-slope, -offset, 1}};
}

static inline struct estimate estimate_negate(const struct estimate *x)
{
    return (struct estimate){x->negated, x->below};
}

/* Whether x is its line `below`, with a divisor of 1. */
static inline bool estimate_is_exact(const struct estimate *x)
{
    return x->below.divisor == 1 && x->negated.divisor == 1 && x->below.slope == -x->negated.slope &&
           x->below.offset == -x->negated.offset;
}

/* Whether x is one number of 64 bits, which then goes to `value`. */
bool estimate_is_constant(const struct estimate *x, int64_t *value);
/* Either end may be infinite. */
struct estimate estimate_between(wide least, wide most);
/* Over the whole stretch; infinite if there is no bound. */
wide estimate_least(const struct estimate *x, const struct stretch *stretch);
wide estimate_most(const struct estimate *x, const struct stretch *stretch);

/* Covers both. */
struct estimate estimate_either(const struct estimate *x, const struct estimate *y);
struct estimate estimate_add(const struct estimate *x, const struct estimate *y);
struct estimate estimate_subtract(const struct estimate *x, const struct estimate *y);

/* These may shorten the stretch, and note in it what would have helped. */

/* Whether x >= threshold, which is at most 2^63 in size. */
enum truth estimate_reaches(const struct estimate *x, wide threshold, struct stretch *stretch);
struct estimate estimate_max(const struct estimate *x, const struct estimate *y, struct stretch *stretch);
struct estimate estimate_multiply(const struct estimate *x, const struct estimate *y,
                                  struct stretch *stretch);
struct estimate estimate_divide(const struct estimate *x, const struct estimate *y, struct stretch *stretch);
struct estimate estimate_remainder(const struct estimate *x, const struct estimate *y,
                                   struct stretch *stretch);
/* Notes the period that would make x exact, if there is one. */
void estimate_wish_exact(const struct estimate *x, struct stretch *stretch);

#endif
