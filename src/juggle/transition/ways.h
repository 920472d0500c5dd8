/* The ways into a state from the ground state, and out again. */
#ifndef JOCUS_JUGGLE_TRANSITION_WAYS_H
#define JOCUS_JUGGLE_TRANSITION_WAYS_H

#include "core/text.h"
#include "juggle/state.h"

/*
 * Appends a shortest way from the ground state to `state`, and one back; nothing, for a ground state.
 * Each has the lowest highest throw that there is. It keeps no memory, and takes some microseconds.
 */
bool state_ways(struct job *job, const struct troupe *troupe, bool sync, const struct juggling_state *state,
                struct text *way_in, struct text *way_out);

/* Whether the state is small enough for state_ways. */
bool state_has_ways(const struct troupe *troupe, bool sync, const struct juggling_state *state);

#endif
