/* What the analysis of juggling finds, in words and as data. */
#ifndef JOCUS_JUGGLE_TELLING_TELLING_H
#define JOCUS_JUGGLE_TELLING_TELLING_H

#include "juggle/analysis/cycle.h"
#include "juggle/analysis/repair.h"
#include "juggle/diagram/trace.h"
#include "juggle/transition/link.h"
#include "report/data.h"

/* One line: the balls, the period and the rhythm. */
void tell_summary(struct report *report, const struct pattern *pattern, bool is_four_handed);
/* The ways in and out, the primes, the orbits and the relatives. `height` is for the last. */
bool tell_pattern(struct report *report, const struct state_cycle *cycle, unsigned height);
/* A bare state: its spellings, and its ways in and out. */
bool tell_state(struct report *report, const struct trick *trick);
/* The state before each beat. */
void tell_states(struct report *report, const struct state_cycle *cycle, enum state_style style);

/* All borrowed. */
struct four_handed {
    const struct pattern *row, *shared; /* before and after pattern_four_handed */
    const struct juggling_state *first; /* before the row */
    const struct routine *routine;      /* of which the row is the whole, or NULL */
    bool keeps_balls;
};

/* Each juggler's throws and first balls. */
void tell_four_handed(struct report *report, const struct four_handed *sharing);

/* Which throws collide, marked in the text that they were read from, and the nearest valid patterns. */
bool tell_impossible(struct report *report, const struct pattern *pattern, const struct source *source);
void tell_fillings(struct report *report, const struct pattern_list *filled, unsigned height);

/* Each step of a walk, with the formula that gives the next state worked out. */
void tell_steps(struct report *report, const struct trace *trace, const struct state_space *space);

/* The same walk, in one line. */
void tell_trace(struct report *report, const struct trace *trace, const struct state_space *space);

#endif
