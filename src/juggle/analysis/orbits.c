#include "juggle/analysis/orbits.h"

#include "core/number.h"

#include <stdlib.h>

static const uint32_t NO_ORBIT = UINT32_MAX;

enum { INDEX_BITS = 24 };

/* Sorts as the departures are: by slot, then highest first. */
static int64_t arrival_key(const struct pattern *pattern, size_t index)
{
    const struct toss *toss = &pattern->tosses.items[index];
    int64_t slot = (int64_t)toss_landing(pattern, toss);
    return ((slot << 8 | (JUGGLE_MOST_HEIGHT - toss->height)) << 5 | toss->from) << INDEX_BITS |
           (int64_t)index;
}

/* Once both are sorted, the nth arrival becomes the nth departure. */
static bool link_tosses(struct job *job, const struct pattern *pattern, struct orbit_link *links)
{
    const toss_array *tosses = &pattern->tosses;
    int64_t *arrivals = job_alloc(job, tosses->count, sizeof *arrivals);
    if (!arrivals) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < tosses->count; i++) {
        links[i] = (struct orbit_link){.next = (uint32_t)i, .orbit = NO_ORBIT};
        if (!toss_is_idle(&tosses->items[i]) && tosses->items[i].kind != TOSS_DROP) {
            arrivals[count++] = arrival_key(pattern, i);
        }
    }
    qsort(arrivals, count, sizeof *arrivals, number_compare);
    const int64_t *arrival = arrivals;
    for (size_t i = 0; i < tosses->count; i++) {
        if (!toss_is_idle(&tosses->items[i]) && tosses->items[i].kind != TOSS_PICK_UP) {
            links[*arrival++ % (1 << INDEX_BITS)].next = (uint32_t)i;
        }
    }
    job_free(job, arrivals);
    return true;
}

/* A pick-up takes the ball that was dropped last, so that no more lie on the floor than must. */
static bool link_drops(struct job *job, const struct pattern *pattern, struct orbit_link *links)
{
    ARRAY(uint32_t) lying = {0};
    ARRAY(uint32_t) early = {0}; /* pick-ups of what the period before left lying */
    bool going = true;
    for (uint32_t i = 0; going && i < pattern->tosses.count; i++) {
        enum toss_kind kind = pattern->tosses.items[i].kind;
        if (kind == TOSS_DROP) {
            going = array_push(job, &lying, i);
        } else if (kind == TOSS_PICK_UP && lying.count == 0) {
            going = array_push(job, &early, i);
        } else if (kind == TOSS_PICK_UP) {
            links[lying.items[--lying.count]].next = i;
        }
    }
    for (size_t i = 0; going && i < early.count && i < lying.count; i++) {
        links[lying.items[i]].next = early.items[i];
    }
    return going;
}

uint32_t orbits_wait(const struct orbits *orbits, const struct pattern *pattern, size_t toss)
{
    const struct toss *tosses = pattern->tosses.items;
    if (tosses[toss].kind != TOSS_DROP) {
        return tosses[toss].height;
    }
    return (tosses[orbits->links[toss].next].beat + pattern->period - 1 - tosses[toss].beat) %
               pattern->period +
           1;
}

bool orbits_find(struct job *job, const struct pattern *pattern, struct orbits *orbits)
{
    *orbits = (struct orbits){.links = job_alloc(job, pattern->tosses.count, sizeof *orbits->links)};
    if (!orbits->links || !link_tosses(job, pattern, orbits->links) ||
        !link_drops(job, pattern, orbits->links)) {
        return false;
    }
    for (uint32_t first = 0, balls = 0; first < pattern->tosses.count; first++) {
        if (orbits->links[first].orbit != NO_ORBIT || toss_is_idle(&pattern->tosses.items[first])) {
            continue;
        }
        uint64_t beat = pattern->tosses.items[first].beat;
        for (uint32_t toss = first; orbits->links[toss].orbit == NO_ORBIT; toss = orbits->links[toss].next) {
            orbits->links[toss].orbit = (uint32_t)orbits->list.count;
            orbits->links[toss].lap = (uint32_t)(beat / pattern->period);
            beat += orbits_wait(orbits, pattern, toss);
        }
        struct orbit orbit = {first, (uint32_t)(beat / pattern->period), balls};
        balls += orbit.balls;
        if (!array_push(job, &orbits->list, orbit)) {
            return false;
        }
    }
    return true;
}

bool orbit_pattern(struct job *job, struct pattern *alone, const struct pattern *pattern,
                   const struct orbits *orbits, uint32_t orbit)
{
    if (!pattern_copy(job, alone, pattern)) {
        return false;
    }
    for (size_t i = 0; i < alone->tosses.count; i++) {
        if (orbits->links[i].orbit != orbit) {
            alone->tosses.items[i].height = 0;
            alone->tosses.items[i].to = alone->tosses.items[i].from;
        }
    }
    pattern_tidy(alone);
    return true;
}
