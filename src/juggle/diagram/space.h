/* All the states of one juggler under some limits, and the moves between them. Nothing here is stored. */
#ifndef JOCUS_JUGGLE_DIAGRAM_SPACE_H
#define JOCUS_JUGGLE_DIAGRAM_SPACE_H

#include "juggle/notation/states.h"

struct state_space {
    bool all_balls; /* then picking up and dropping are moves too */
    unsigned balls;
    unsigned height;
    unsigned multiplex; /* from 1 */
    bool sync;          /* a move is a pair of throws, and takes two beats */
    enum state_style style;
    /* Borrowed. If not NULL, only these states are shown, in this order. The first leads to the rest. */
    const struct interner *part;
};

static inline struct troupe space_troupe(const struct state_space *space)
{
    return (struct troupe){.jugglers = 1, .handed = space->sync};
}

/* The most balls that a state can hold. */
unsigned space_room(const struct state_space *space);
/* The number of states shown, which may be far past any integer type. */
double space_size(const struct state_space *space);
bool space_holds(const struct state_space *space, const struct juggling_state *state);
/* Whether a state that the space holds is in the part shown. */
bool space_shows(const struct state_space *space, const struct juggling_state *state);
void space_spell(struct text *text, const struct state_space *space, const struct juggling_state *state);

/*
 * The ground state, or the nearest to it that the height allows; with all ball counts, the empty one.
 * Of a part, its first state.
 */
void space_ground(const struct state_space *space, struct juggling_state *state);
/* The states in the order of their numbers, or of the part. space_next is false after the last. */
void space_first(const struct state_space *space, struct juggling_state *state);
bool space_next(const struct state_space *space, struct juggling_state *state);

/* Both are borrowed for the call. Returning false stops the listing. */
typedef bool (*move_visitor)(void *context, const char *label, const struct juggling_state *to);

/* The throws from a state, low ones first; then `+` and `-`. False if stopped, or if the job fails. */
bool space_moves(struct job *job, const struct state_space *space, const struct juggling_state *state,
                 move_visitor visit, void *context);
/* Every label that some move may have, in the same order. The `to` that `visit` gets means nothing. */
bool space_labels(struct job *job, const struct state_space *space, move_visitor visit, void *context);

#endif
