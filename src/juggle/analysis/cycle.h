/* A valid pattern as a cycle through states. */
#ifndef JOCUS_JUGGLE_ANALYSIS_CYCLE_H
#define JOCUS_JUGGLE_ANALYSIS_CYCLE_H

#include "juggle/notation/states.h"

typedef ARRAY(struct pattern) pattern_array;

/* Owned by the job. */
struct state_cycle {
    const struct pattern *pattern; /* borrowed */
    struct interner states;        /* their `landing` bytes */
    uint32_t *visits;              /* the number of the state before each beat */
    unsigned base;                 /* in which its states are numbers */
    bool is_ground;                /* it visits the ground state */
    /* The loops that close as the pattern is walked, in that order. A prime pattern has only itself. */
    pattern_array primes;
};

bool state_cycle_find(struct job *job, const struct pattern *pattern, struct state_cycle *cycle);
void state_cycle_at(const struct state_cycle *cycle, uint32_t beat, struct juggling_state *state);
/* The state before `beat`, which may be past the period. */
void state_cycle_spell(struct text *text, const struct state_cycle *cycle, uint32_t beat,
                       enum state_style style);

#endif
