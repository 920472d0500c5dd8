/* A walk through a state diagram, to be drawn on it: a pattern, a transition, or some throws from a state. */
#ifndef JOCUS_JUGGLE_DIAGRAM_TRACE_H
#define JOCUS_JUGGLE_DIAGRAM_TRACE_H

#include "juggle/diagram/space.h"

struct trace_step {
    uint32_t from, to; /* numbers in the trace's `states` */
    const char *label; /* as space_moves spells it */
    struct pattern move;
};

/* Zeroed, it is a trace of nothing. Owned by the job. */
struct trace {
    struct interner states; /* the walk starts at number 0 */
    ARRAY(struct trace_step) steps;
    struct interner labels, moves; /* a move is the numbers of a state and a label */
    /* The smallest space that holds the walk. */
    struct state_space space;
};

/*
 * Walks a passage of one juggler from a state. If a throw does not take just the balls that are in the hand,
 * it fails with JOCUS_SAYS_NO, at that throw's place in `source`.
 */
bool trace_walk(struct job *job, const struct juggling_state *start, const struct pattern *passage,
                const struct source *source, struct trace *trace);

/*
 * Fills `part`, which is empty, with the states of the walk; or if there is no walk, with the ground state.
 * Then, while it has fewer than `most`, it adds the states that one throw reaches, first from the walk's end.
 */
bool trace_surroundings(struct job *job, const struct trace *trace, const struct state_space *space,
                        uint32_t most, struct interner *part);

void trace_state(const struct trace *trace, uint32_t number, struct juggling_state *state);
bool trace_has_state(const struct trace *trace, const struct juggling_state *state);
bool trace_has_move(const struct trace *trace, const struct juggling_state *from, const char *label);

#endif
