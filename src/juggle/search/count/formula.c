/*
 * With b balls and no limit on height there are (b + 1)^n - b^n closed walks of n steps (Buhler, Eisenbud,
 * Graham and Wright). Of these, g(n) start at the ground state: n! up to n = b, and b + 1 times as many with
 * each further step (Chung and Graham). If G is the series of g, then 1 - 1/G counts the first returns to the
 * ground state, and xG'/G the closed walks that visit it.
 */
#include "juggle/search/count/formula.h"

#include "juggle/search/count/walks.h"
#include "juggle/search/judge.h"

bool request_is_unbounded(const struct pattern_request *request)
{
    return request_is_plain(request) && request->kind != PATTERNS_SUPERPRIME && request->balls > 0 &&
           request->height >= (uint64_t)request->balls * request->most_period;
}

bool formula_applies(const struct pattern_request *request)
{
    return request_is_unbounded(request) && !request_needs_judge(request) &&
           request->needed.count + request->forbidden.count + request->through.count == 0 &&
           (request->kind == PATTERNS_ALL ||
            (request->kind == PATTERNS_BASIC && request->start == START_GROUND));
}

bool formula_walks(struct job *job, unsigned balls, uint32_t most, struct tally *walks)
{
    struct tally powers = {0};
    bool ok = tally_add_number(job, &powers, 0, 1) && tally_add_number(job, &powers, 1, 1) &&
              tally_grow(job, walks, (size_t)most + 1);
    for (uint32_t n = 1; ok && n <= most; n++) {
        ok = big_ok(job, mp_mul_d(&powers.counts[0], balls + 1, &powers.counts[0])) &&
             big_ok(job, mp_mul_d(&powers.counts[1], balls, &powers.counts[1])) &&
             big_ok(job, mp_sub(&powers.counts[0], &powers.counts[1], &walks->counts[n])) && poll_at(job, n);
    }
    tally_end(job, &powers);
    return ok;
}

static bool ground_walks(struct job *job, unsigned balls, uint32_t most, struct tally *walks)
{
    bool ok = tally_grow(job, walks, (size_t)most + 1) && tally_add_number(job, walks, 0, 1);
    for (uint32_t n = 1; ok && n <= most; n++) {
        ok = big_ok(job, mp_mul_d(&walks->counts[n - 1], n <= balls ? n : balls + 1, &walks->counts[n]));
    }
    return ok;
}

/* Multiplies a series by 1 - (b + 1)x, which turns G into a polynomial of degree b. */
static bool flatten(struct job *job, unsigned balls, struct tally *series, mp_int *scratch)
{
    bool ok = true;
    for (size_t n = series->size - 1; ok && n > 0; n--) {
        ok = big_ok(job, mp_mul_d(&series->counts[n - 1], balls + 1, scratch)) &&
             big_ok(job, mp_sub(&series->counts[n], scratch, &series->counts[n]));
    }
    return ok;
}

static bool divide_by_ground(struct job *job, unsigned balls, struct tally *series)
{
    struct tally divisor = {0};
    struct tally scratch = {0};
    bool ok = tally_grow(job, &scratch, 1) && ground_walks(job, balls, balls, &divisor) &&
              flatten(job, balls, &divisor, scratch.counts) && flatten(job, balls, series, scratch.counts);
    for (size_t n = 1; ok && n < series->size; n++) {
        for (size_t k = 1; ok && k <= balls && k <= n; k++) {
            ok = big_ok(job, mp_mul(&divisor.counts[k], &series->counts[n - k], scratch.counts)) &&
                 big_ok(job, mp_sub(&series->counts[n], scratch.counts, &series->counts[n]));
        }
        ok = ok && job_poll(job);
    }
    tally_end(job, &divisor);
    tally_end(job, &scratch);
    return ok;
}

/* The walks that the ground state decides: those that start there, return there first, or visit it. */
static bool grounded_walks(struct job *job, const struct pattern_request *request, struct tally *walks)
{
    if (!ground_walks(job, request->balls, request->most_period, walks)) {
        return false;
    }
    mp_zero(&walks->counts[0]);
    if (request->kind == PATTERNS_ALL && request->rotations) {
        return true;
    }
    bool ok = true;
    for (uint32_t n = 1; ok && request->kind == PATTERNS_ALL && n < walks->size; n++) {
        ok = big_ok(job, mp_mul_d(&walks->counts[n], n, &walks->counts[n]));
    }
    return ok && divide_by_ground(job, request->balls, walks);
}

bool formula_count(struct job *job, const struct pattern_request *request, struct tally *tally)
{
    struct stretch periods = request_periods(request);
    struct tally walks = {0};
    struct tally grounded = {0};
    bool ok = (request->start == START_GROUND || formula_walks(job, request->balls, periods.most, &walks)) &&
              (request->start == START_ANYWHERE || grounded_walks(job, request, &grounded)) &&
              tally_merge(job, &walks, &grounded, request->start == START_EXCITED ? -1 : 1);
    if (ok && request->kind == PATTERNS_ALL && !request->rotations) {
        ok = cycles_from_walks(job, periods, &walks, tally);
    } else if (ok) {
        for (uint32_t n = 0; n < periods.least; n++) {
            mp_zero(&walks.counts[n]);
        }
        ok = tally_merge(job, tally, &walks, 1);
    }
    tally_end(job, &walks);
    tally_end(job, &grounded);
    return ok;
}
