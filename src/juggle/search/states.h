/* The first stage of building a space: its states, in their order. */
#ifndef JOCUS_JUGGLE_SEARCH_STATES_H
#define JOCUS_JUGGLE_SEARCH_STATES_H

#include "juggle/search/space.h"

/* Each fills `states` in a space that has its request, lanes, depth and period. */
bool space_find_states(struct job *job, struct space *space);
bool space_take_states(struct job *job, struct space *space, const uint8_t *states, size_t count);

/* Fills `shift_cycle` in a plain space. */
bool space_find_shift_cycles(struct job *job, struct space *space);

#endif
