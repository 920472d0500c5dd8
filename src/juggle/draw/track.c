#include "juggle/draw/track.h"

#include <math.h>

double track_duration(const track *path)
{
    return path->items[path->count - 1].time - path->items[0].time;
}

static double ease(enum easing easing, double share)
{
    return easing == EASE_QUICKENING ? share * share : easing == EASE_SLOWING ? share * (2 - share) : share;
}

struct point track_at(const track *path, double time)
{
    time -= floor((time - path->items[0].time) / track_duration(path)) * track_duration(path);
    const struct key *to = &path->items[1];
    while (to->time < time && to < &path->items[path->count - 1]) {
        to++;
    }
    const struct key *from = to - 1;
    double share = (time - from->time) / (to->time - from->time);
    return (struct point){from->point.x + (to->point.x - from->point.x) * ease(to->x_easing, share),
                          from->point.y + (to->point.y - from->point.y) * ease(to->y_easing, share)};
}

bool track_add_arc(struct job *job, track *path, double time, struct point end, double peak, bool is_steady)
{
    struct key last = path->items[path->count - 1];
    struct key middle = {(last.time + time) / 2,
                         {(last.point.x + end.x) / 2, peak},
                         is_steady ? EASE_STEADY : EASE_QUICKENING,
                         EASE_SLOWING};
    return array_push(job, path, middle) &&
           array_push(job, path,
                      (struct key){time, end, is_steady ? EASE_STEADY : EASE_SLOWING, EASE_QUICKENING});
}
