/*
 * What the ladder and the causal diagram share. Both show some whole periods through a window, a nested
 * <svg>, which cuts off the throws that come from before it or land after it.
 */
#ifndef JOCUS_JUGGLE_DRAW_CHART_H
#define JOCUS_JUGGLE_DRAW_CHART_H

#include "juggle/draw/pictures.h"

static const double CHART_LETTER = 8, CHART_NODE = 11; /* a width, and a radius */

struct chart {
    struct text *svg;
    const struct staging *staging;
    int64_t beats; /* in the window */
    double side;   /* of the ladder: the room beside a juggler's rails */
};

/* `toss` is an index, and `beat` counts from the window's start. */
typedef void (*toss_drawer)(const struct chart *chart, size_t toss, int64_t round, int64_t beat);

struct chart chart_new(struct text *svg, const struct staging *staging);
/* Every toss that could show, in every period. */
void chart_each_toss(const struct chart *chart, toss_drawer draw);
/* The first toss of each slot in the window. */
void chart_each_slot(const struct chart *chart, toss_drawer draw);

void chart_spell_slot(struct text *label, const struct staging *staging, size_t first);
/* Both last as long as the job. */
const char *chart_hand_letter(struct job *job, unsigned lane);
const char *chart_juggler_name(struct job *job, unsigned juggler);

/* How many tosses before this one in its slot go the same way, so that their lines can be kept apart. */
double chart_twins_before(const struct pattern *pattern, size_t index);
/* A curve whose middle is `bulge` to the left of the straight line, as seen along it. Returns its control. */
struct point chart_curve(struct text *svg, struct point from, struct point to, double bulge);
void chart_box(struct text *svg, struct point middle, double half_width);

#endif
