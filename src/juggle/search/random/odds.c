#include "juggle/search/random/odds.h"

#include <float.h>
#include <math.h>

/* The ways from a stop to the end, which outgrow the exponent of a double. */
struct ways_on {
    double mantissa;
    int exponent;
};

/* It only adds, divides and scales, which IEEE 754 rounds alike on every platform. */
static struct ways_on weigh_stop(const struct odds *odds, const struct stop *stop, const struct ways_on *ways)
{
    const struct door *doors = odds->corridor.doors.items + stop->first;
    double *bounds = odds->bounds + stop->first;
    int greatest = 0;
    for (uint32_t i = 0; i < stop->count; i++) {
        greatest = ways[doors[i].stop].exponent > greatest ? ways[doors[i].stop].exponent : greatest;
    }
    double sum = 0;
    for (uint32_t i = 0; i < stop->count; i++) {
        sum += ldexp(ways[doors[i].stop].mantissa, ways[doors[i].stop].exponent - greatest);
        bounds[i] = sum;
    }
    for (uint32_t i = 0; i < stop->count; i++) {
        bounds[i] /= sum;
    }
    struct ways_on own;
    own.mantissa = frexp(stop->count > 0 ? sum : 1, &own.exponent);
    own.exponent += greatest;
    return own;
}

bool odds_begin(struct job *job, struct odds *odds, const struct space *space, uint32_t start, uint32_t steps)
{
    struct corridor *corridor = &odds->corridor;
    if (!corridor_begin(job, corridor, space, steps) || !corridor_dig(job, corridor, start) ||
        corridor->doors.count == 0) {
        return false;
    }
    odds->bounds = job_alloc(job, corridor->doors.count, sizeof *odds->bounds);
    struct ways_on *ways = job_alloc(job, corridor->stops.count, sizeof *ways);
    for (size_t i = corridor->stops.count; job_ok(job) && i-- > 0 && poll_at(job, i);) {
        ways[i] = weigh_stop(odds, &corridor->stops.items[i], ways);
    }
    job_free(job, ways);
    return job_ok(job);
}

void odds_draw(const struct odds *odds, struct random *random, uint32_t *walk)
{
    const struct corridor *corridor = &odds->corridor;
    for (const struct stop *stop = corridor->stops.items; stop->count > 0;) {
        double chance = (double)(random_next(random) >> (64 - DBL_MANT_DIG)) * (DBL_EPSILON / 2);
        /* Counting the bounds below it spares a branch that cannot be foreseen. */
        uint32_t door = stop->first;
        for (uint32_t i = stop->first; i < stop->first + stop->count - 1; i++) {
            door += odds->bounds[i] <= chance;
        }
        walk[stop->time] = corridor->doors.items[door].edge;
        stop = &corridor->stops.items[corridor->doors.items[door].stop];
    }
}
