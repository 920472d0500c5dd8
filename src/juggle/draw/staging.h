/* What all the pictures of a pattern start from: every toss between named hands, and which ball makes it. */
#ifndef JOCUS_JUGGLE_DRAW_STAGING_H
#define JOCUS_JUGGLE_DRAW_STAGING_H

#include "juggle/analysis/orbits.h"

/* Owned by the job. */
struct staging {
    struct pattern pattern; /* with lanes for hands */
    struct orbits orbits;
    bool hands_alternate;
    const char *title; /* borrowed */
};

/* Takes a valid pattern, or a routine. */
bool staging_begin(struct job *job, const struct pattern *pattern, const char *title,
                   struct staging *staging);

/* When a lane makes its throw of `beat`, in beats. */
double staging_time(const struct staging *staging, unsigned lane, int64_t beat);
/* The ball that makes a toss in period number `round`, which may be negative. */
uint32_t staging_ball(const struct staging *staging, size_t toss, int64_t round);
/* The index after the last toss of the slot that starts at `first`. */
size_t staging_slot_end(const struct staging *staging, size_t first);

/* As 0xRRGGBB. The colours come round again after a dozen. */
unsigned ball_colour(uint32_t ball);

#endif
