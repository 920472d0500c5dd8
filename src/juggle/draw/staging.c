#include "juggle/draw/staging.h"

bool staging_begin(struct job *job, const struct pattern *pattern, const char *title, struct staging *staging)
{
    *staging = (struct staging){.hands_alternate = !pattern->troupe.handed, .title = title};
    return pattern_by_hands(job, &staging->pattern, pattern) &&
           orbits_find(job, &staging->pattern, &staging->orbits);
}

double staging_time(const struct staging *staging, unsigned lane, int64_t beat)
{
    const struct troupe *troupe = &staging->pattern.troupe;
    return (double)beat + (double)troupe->delay[troupe_juggler(troupe, lane)] / JUGGLE_TICKS;
}

uint32_t staging_ball(const struct staging *staging, size_t toss, int64_t round)
{
    const struct orbit_link *link = &staging->orbits.links[toss];
    const struct orbit *orbit = &staging->orbits.list.items[link->orbit];
    int64_t balls = orbit->balls;
    return orbit->first_ball + (uint32_t)(((link->lap - round) % balls + balls) % balls);
}

size_t staging_slot_end(const struct staging *staging, size_t first)
{
    const struct pattern *pattern = &staging->pattern;
    size_t end = first + 1;
    while (end < pattern->tosses.count && toss_origin(pattern, &pattern->tosses.items[end]) ==
                                              toss_origin(pattern, &pattern->tosses.items[first])) {
        end++;
    }
    return end;
}

unsigned ball_colour(uint32_t ball)
{
    static const unsigned COLOURS[] = {0xe4572e, 0x2e86de, 0x2ba84a, 0xe8a800, 0x9b5de5, 0x00b4c5,
                                       0xf15bb5, 0x9c6644, 0x8fb300, 0x5466c9, 0xff8c42, 0x7d8597};
    return COLOURS[ball % COUNT_OF(COLOURS)];
}
