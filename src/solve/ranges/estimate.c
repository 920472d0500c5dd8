#include "solve/ranges/estimate.h"

#include "core/number.h"

static const struct line NO_BOUND = {0, 0, 0};

static bool is_finite(wide number)
{
    return number < WIDE_ENDLESS && number > -WIDE_ENDLESS;
}

/* `divisor` is positive. */
static wide divide_up(wide number, wide divisor)
{
    return divisor == 1 ? number : number > 0 ? (number - 1) / divisor + 1 : number / divisor;
}

static int64_t shared_factor(wide number, int64_t positive)
{
    int64_t rest = (int64_t)(number % positive);
    return (int64_t)common_divisor((uint64_t)(rest < 0 ? -rest : rest), (uint64_t)positive);
}

/* In lowest terms. The offset rounds up, since the line bounds a whole number. */
static struct line line_of(wide slope, wide offset, wide divisor)
{
    if (!is_finite(slope) || !is_finite(offset) || divisor > INT64_MAX) {
        return NO_BOUND;
    }
    int64_t common = divisor > 1 ? shared_factor(slope, (int64_t)divisor) : 1;
    if (common == 1) {
        return (struct line){slope, offset, divisor};
    }
    return (struct line){slope / common, divide_up(offset, common), divisor / common};
}

/* Multiplies the top of the fraction by a positive factor. */
static bool scale_top(struct line *line, wide factor)
{
    return !__builtin_mul_overflow(line->slope, factor, &line->slope) &&
           !__builtin_mul_overflow(line->offset, factor, &line->offset) && is_finite(line->slope) &&
           is_finite(line->offset);
}

static struct line line_times(struct line line, wide factor)
{
    return scale_top(&line, factor) ? line_of(line.slope, line.offset, line.divisor) : NO_BOUND;
}

/* Brings both over one divisor, and returns it; 0 if either is no bound. */
static wide share_divisor(struct line *one, struct line *other)
{
    if (one->divisor == other->divisor) {
        return one->divisor;
    }
    bool fits = scale_top(one, other->divisor) && scale_top(other, one->divisor);
    return fits ? one->divisor * other->divisor : 0;
}

static struct line sum_of_fractions(struct line one, struct line other)
{
    wide divisor = share_divisor(&one, &other);
    return line_of(one.slope + other.slope, one.offset + other.offset, divisor);
}

/* Most lines have no divisor, and their sums are most of the solver's work. */
static inline struct line line_sum(const struct line *one, const struct line *other)
{
    struct line sum = {one->slope + other->slope, one->offset + other->offset, 1};
    bool is_plain = one->divisor == 1 && other->divisor == 1 && is_finite(sum.slope) && is_finite(sum.offset);
    return is_plain ? sum : sum_of_fractions(*one, *other);
}

/* Lies under both, because t is never negative. */
static struct line line_under(struct line one, struct line other)
{
    wide divisor = share_divisor(&one, &other);
    return line_of(one.slope < other.slope ? one.slope : other.slope,
                   one.offset < other.offset ? one.offset : other.offset, divisor);
}

static wide line_least(struct line line, const struct stretch *stretch)
{
    wide fall = 0;
    if (line.divisor == 0 ||
        (line.slope < 0 && (stretch->last == WIDE_ENDLESS ||
                            __builtin_mul_overflow(line.slope, stretch->last, &fall) || !is_finite(fall)))) {
        return -WIDE_ENDLESS;
    }
    wide least = divide_up(line.offset + fall, line.divisor);
    return is_finite(least) ? least : -WIDE_ENDLESS;
}

bool estimate_is_constant(const struct estimate *x, int64_t *value)
{
    *value = (int64_t)x->below.offset;
    return x->below.slope == 0 && estimate_is_exact(x) && *value == x->below.offset;
}

struct estimate estimate_between(wide least, wide most)
{
    return (struct estimate){line_of(0, least, 1), line_of(0, -most, 1)};
}

wide estimate_least(const struct estimate *x, const struct stretch *stretch)
{
    return line_least(x->below, stretch);
}

wide estimate_most(const struct estimate *x, const struct stretch *stretch)
{
    return -line_least(x->negated, stretch);
}

struct estimate estimate_either(const struct estimate *x, const struct estimate *y)
{
    return (struct estimate){line_under(x->below, y->below), line_under(x->negated, y->negated)};
}

struct estimate estimate_add(const struct estimate *x, const struct estimate *y)
{
    return (struct estimate){line_sum(&x->below, &y->below), line_sum(&x->negated, &y->negated)};
}

struct estimate estimate_subtract(const struct estimate *x, const struct estimate *y)
{
    return (struct estimate){line_sum(&x->below, &y->negated), line_sum(&x->negated, &y->below)};
}

void estimate_wish_exact(const struct estimate *x, struct stretch *stretch)
{
    if (stretch->period == 0 && x->below.divisor > 1) {
        stretch->period = (int64_t)x->below.divisor;
    }
}

/* Not negative exactly where the line, at t = 0, proves that a whole number reaches the threshold. */
static wide margin(const struct line *line, wide threshold)
{
    return line->offset - line->divisor * (threshold - 1) - 1;
}

/* Ends the stretch where the sign of the margin changes. */
static void keep_margin(const struct line *line, wide threshold, struct stretch *stretch)
{
    wide room = margin(line, threshold);
    wide speed = -line->slope;
    if (room < 0) {
        room = -room - 1;
        speed = -speed;
    }
    if (line->divisor == 0 || speed <= 0) {
        return;
    }
    wide last = speed == 1 ? room : room / speed;
    if (last < stretch->last) {
        stretch->last = last;
    } else if (stretch->last == WIDE_ENDLESS) {
        stretch->last = WIDE_ENDLESS - 1;
    }
}

enum truth estimate_reaches(const struct estimate *x, wide threshold, struct stretch *stretch)
{
    bool reaches = x->below.divisor != 0 && margin(&x->below, threshold) >= 0;
    bool stays_under = x->negated.divisor != 0 && margin(&x->negated, 1 - threshold) >= 0;
    if (!stays_under) {
        keep_margin(&x->below, threshold, stretch);
    }
    if (!reaches) {
        keep_margin(&x->negated, 1 - threshold, stretch);
    }
    if (!reaches && !stays_under) {
        estimate_wish_exact(x, stretch);
    }
    return reaches ? YES : stays_under ? NO : MAYBE;
}

struct estimate estimate_max(const struct estimate *x, const struct estimate *y, struct stretch *stretch)
{
    struct estimate lead = estimate_subtract(x, y);
    enum truth leads = estimate_reaches(&lead, 0, stretch);
    if (leads != MAYBE) {
        return leads == YES ? *x : *y;
    }
    /* Either lower bound is true. The one that rises, or else the higher, proves more. */
    bool prefers_x = (x->below.slope > 0) != (y->below.slope > 0)
                         ? x->below.slope > 0
                         : estimate_least(x, stretch) >= estimate_least(y, stretch);
    wide x_most = estimate_most(x, stretch);
    wide y_most = estimate_most(y, stretch);
    struct line level = line_of(0, x_most > y_most ? -x_most : -y_most, 1);
    return (struct estimate){prefers_x ? x->below : y->below,
                             level.divisor != 0 ? level : line_under(x->negated, y->negated)};
}

static struct estimate times_constant(const struct estimate *x, wide factor)
{
    if (factor == 0) {
        return estimate_line(0, 0);
    }
    wide size = factor < 0 ? -factor : factor;
    struct estimate scaled = {line_times(x->below, size), line_times(x->negated, size)};
    return factor < 0 ? estimate_negate(&scaled) : scaled;
}

/* Neither is negative. One keeps its lines, and the other is held at its least and at its most. */
static struct estimate multiply_sizes(const struct estimate *x, const struct estimate *y,
                                      const struct stretch *stretch)
{
    const struct estimate *moving = x->below.slope != 0 ? x : y;
    const struct estimate *held = moving == x ? y : x;
    wide least = estimate_least(held, stretch);
    wide most = estimate_most(held, stretch);
    return (struct estimate){times_constant(moving, least > 0 ? least : 0).below,
                             is_finite(most) ? times_constant(moving, most).negated : NO_BOUND};
}

struct estimate estimate_multiply(const struct estimate *x, const struct estimate *y, struct stretch *stretch)
{
    int64_t factor = 0;
    if (estimate_is_constant(y, &factor)) {
        return times_constant(x, factor);
    }
    if (estimate_is_constant(x, &factor)) {
        return times_constant(y, factor);
    }
    stretch->is_curved = true;
    enum truth x_is_size = estimate_reaches(x, 0, stretch);
    enum truth y_is_size = estimate_reaches(y, 0, stretch);
    if (x_is_size == MAYBE || y_is_size == MAYBE) {
        return (struct estimate){0};
    }
    struct estimate x_size = x_is_size == YES ? *x : estimate_negate(x);
    struct estimate y_size = y_is_size == YES ? *y : estimate_negate(y);
    struct estimate product = multiply_sizes(&x_size, &y_size, stretch);
    return x_is_size == y_is_size ? product : estimate_negate(&product);
}

static struct estimate divide_by_constant(const struct estimate *x, wide divisor)
{
    struct estimate top = divisor < 0 ? estimate_negate(x) : *x;
    wide size = divisor < 0 ? -divisor : divisor;
    /* Rounding down takes away at most (size - 1) / size. */
    return (struct estimate){
        line_of(top.below.slope, top.below.offset - (size - 1) * top.below.divisor, size * top.below.divisor),
        line_of(top.negated.slope, top.negated.offset, size * top.negated.divisor)};
}

/* Of a divisor that varies. One that may not be positive is left to exact evaluation. */
static bool divides_safely(const struct estimate *divisor, struct stretch *stretch)
{
    bool is_positive = estimate_reaches(divisor, 1, stretch) == YES;
    stretch->may_fail |= !is_positive;
    return is_positive;
}

struct estimate estimate_divide(const struct estimate *x, const struct estimate *y, struct stretch *stretch)
{
    int64_t divisor = 0;
    if (estimate_is_constant(y, &divisor) && divisor != 0) {
        return divide_by_constant(x, divisor);
    }
    struct estimate zero = estimate_line(0, 0);
    return divides_safely(y, stretch) ? estimate_either(x, &zero) : (struct estimate){0};
}

struct estimate estimate_remainder(const struct estimate *x, const struct estimate *y,
                                   struct stretch *stretch)
{
    int64_t divisor = 0;
    if (!estimate_is_constant(y, &divisor) || divisor <= 0) {
        return divides_safely(y, stretch) ? (struct estimate){line_of(0, 0, 1), y->negated}
                                          : (struct estimate){0};
    }
    if (!estimate_is_exact(x)) {
        estimate_wish_exact(x, stretch);
    } else if (x->below.slope % divisor == 0) {
        return estimate_line(0, (x->below.offset % divisor + divisor) % divisor);
    } else if (stretch->period == 0) {
        stretch->period = divisor / shared_factor(x->below.slope, divisor);
    }
    return estimate_between(0, divisor - 1);
}
