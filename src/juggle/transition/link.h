/* Links two tricks, each a pattern or a state: the ways there and back, and a routine that practises both. */
#ifndef JOCUS_JUGGLE_TRANSITION_LINK_H
#define JOCUS_JUGGLE_TRANSITION_LINK_H

#include "juggle/notation/read.h"
#include "juggle/transition/search.h"

/* A bare state is a trick whose pattern has no beats. */
struct trick {
    struct reading reading;
    struct juggling_state state; /* before the first beat */
};

/* Reads a valid pattern, or `state:` and a state whose number would be in `base`. */
bool trick_read(struct job *job, const struct source *source, unsigned base, struct trick *trick);

/* Whether its balls land, and it throws, on even beats only, with lanes for hands. */
bool trick_is_sync(const struct trick *trick);

/* A place at which a trick may be left or entered. */
struct door {
    uint32_t beat;
    bool is_mirrored; /* the trick is juggled with the hands the other way round */
};

/* One trick, in the lanes that the two have in common. */
struct link_side {
    struct pattern pattern;
    ARRAY(struct door) doors;
    ARRAY(struct juggling_state) states; /* at each door */
    bool swaps_hands;                    /* half its period on, it is its own mirror image */
    uint32_t written_period;
};

/* Owned by the job. The `from` and `to` of each transition are doors. */
struct link {
    struct link_side from, to;
    struct transition_request request;
    struct transitions there, back;
};

/* `any_beat` lets the patterns be left and entered anywhere, not only where they are written to start. */
bool link_find(struct job *job, const struct trick *from, const struct trick *to,
               const struct transition_limits *limits, bool any_beat, struct link *link);

/* The first trick, a transition, the second trick, and a way back to where the first began. */
struct routine {
    struct pattern parts[4]; /* passages */
    struct pattern whole;    /* a pattern, but for any pick-ups and drops */
    struct juggling_state
        first; /* before the whole, which starts with any pick-ups and drops that end the way back */
};

/* Whether a beat, counted round the whole, belongs to one of the transitions. */
bool routine_is_in_transition(const struct routine *routine, uint32_t beat);

/* `exists` is false if there is no way back. Each trick comes `repeats` times, or as the hands need. */
bool link_routine(struct job *job, const struct link *link, const struct transition *there, uint32_t repeats,
                  struct routine *routine, bool *exists);

#endif
