/*
 * The paths of the hands and the balls.
 *
 * Time is in beats and space in centimetres, with y upwards from the height of the hands. Jugglers stand in a
 * row, seen from behind. A ball leaves its hand exactly on its beat, flies a parabola under one gravity for
 * all, is caught somewhat before its next beat, and rides in the hand until then.
 */
#ifndef JOCUS_JUGGLE_DRAW_MOTION_H
#define JOCUS_JUGGLE_DRAW_MOTION_H

#include "juggle/draw/staging.h"
#include "juggle/draw/track.h"

enum {
    MOTION_BALL_RADIUS = 5,
    MOTION_JUGGLER_SPACING = 130,
    MOTION_FLOOR = -100,
    MOTION_MOST_THROWS = 20000
};

/* Owned by the job. */
struct motion {
    const struct staging *staging; /* borrowed */
    track hands[JUGGLE_MOST_LANES];
    track *orbits;  /* ball n of an orbit is n periods ahead on its track */
    double gravity; /* in centimetres per beat squared */
    double beat_seconds;
    double top, bottom; /* of the balls' centres */
};

/* Whether the balls together make at most MOTION_MOST_THROWS throws before each is back where it began. */
bool motion_fits(const struct staging *staging);
bool motion_plan(struct job *job, const struct staging *staging, struct motion *motion);

#endif
