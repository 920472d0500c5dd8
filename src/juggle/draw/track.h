/* A path in time. Between two keys, x and y are each a polynomial of degree 2 at most, which SVG plays
 * exactly. */
#ifndef JOCUS_JUGGLE_DRAW_TRACK_H
#define JOCUS_JUGGLE_DRAW_TRACK_H

#include "core/array.h"

struct point {
    double x, y;
};

/* At a steady speed, from rest, or to rest. */
enum easing { EASE_STEADY, EASE_QUICKENING, EASE_SLOWING };

struct key {
    double time;
    struct point point;
    enum easing x_easing, y_easing; /* on the way here from the key before */
};

/* A loop: the last key is at the place of the first. */
typedef ARRAY(struct key) track;

double track_duration(const track *path);
/* Takes any time. */
struct point track_at(const track *path, double time);
/* Goes on to `end` by a parabola that is at the height `peak` half way; x is steady, or from rest to rest. */
bool track_add_arc(struct job *job, track *path, double time, struct point end, double peak, bool is_steady);

#endif
