/* Follows the balls of a valid pattern. An orbit is the round of tosses that one ball makes. */
#ifndef JOCUS_JUGGLE_ANALYSIS_ORBITS_H
#define JOCUS_JUGGLE_ANALYSIS_ORBITS_H

#include "juggle/pattern.h"

struct orbit {
    uint32_t first;      /* its earliest toss */
    uint32_t balls;      /* that follow one another round it, a period apart */
    uint32_t first_ball; /* the balls of all the orbits are numbered in turn */
};

/* What is known of one toss. A 0 is in no orbit. */
struct orbit_link {
    uint32_t next; /* the same ball's next toss */
    uint32_t orbit;
    uint32_t lap; /* periods that have begun since the ball made the orbit's first toss */
};

/* Owned by the job. */
struct orbits {
    ARRAY(struct orbit) list;
    struct orbit_link *links; /* beside the pattern's tosses */
};

/*
 * Where a hand catches several balls, the one that flew longest leaves highest. That looks at no beat
 * numbers, so rotating a pattern rotates its orbits. A dropped ball waits for a pick-up.
 */
bool orbits_find(struct job *job, const struct pattern *pattern, struct orbits *orbits);
/* The beats from a toss to the same ball's next. */
uint32_t orbits_wait(const struct orbits *orbits, const struct pattern *pattern, size_t toss);
/* The pattern with a 0 for each toss of the other orbits. */
bool orbit_pattern(struct job *job, struct pattern *alone, const struct pattern *pattern,
                   const struct orbits *orbits, uint32_t orbit);

#endif
