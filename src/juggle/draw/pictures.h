/*
 * The pictures of a pattern, each appended to a text as one <svg>. A ball has one colour in all three.
 *
 * For the page: the animation's group `.juggling` has data-beat-seconds and data-beats; balls are `.ball`
 * and hands `.hand`; each rung of the ladder has data-beat and data-state.
 */
#ifndef JOCUS_JUGGLE_DRAW_PICTURES_H
#define JOCUS_JUGGLE_DRAW_PICTURES_H

#include "juggle/analysis/cycle.h"
#include "juggle/draw/motion.h"

enum { CHART_MOST_BEATS = 400, CHART_MOST_THROWS = 5000 };

/* Plays by itself (SMIL), from the moment `at`, in beats. What cannot animate shows that moment. */
void draw_animation(struct text *svg, const struct motion *motion, double at);

/* Whether a ladder or a causal diagram of it could still be read. */
bool chart_fits(const struct staging *staging);
/* Time runs down, between a rail for each hand. `cycle` gives the states to write beside it, or is NULL. */
void draw_ladder(struct text *svg, const struct staging *staging, const struct state_cycle *cycle,
                 enum state_style style);
/* Time runs to the right. An arrow leads from each throw to the one that makes room for its catch. */
void draw_causal(struct text *svg, const struct staging *staging);

#endif
