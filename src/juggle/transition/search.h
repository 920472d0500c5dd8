/* Finds the passages that lead from one state to another, without building a graph of states. */
#ifndef JOCUS_JUGGLE_TRANSITION_SEARCH_H
#define JOCUS_JUGGLE_TRANSITION_SEARCH_H

#include "juggle/state.h"

enum {
    TRANSITION_MOST_DETOUR = 64,   /* beats past the end of the longer state within which one is sought */
    TRANSITION_MOST_THROWS = 2000, /* beats, times lanes, times the multiplex limit */
    TRANSITION_MOST_PAIRS = 10000,
    TRANSITION_MOST_FOUND = 1000000,
    TRANSITION_USUAL_TOSSES = 20 /* a list of longer transitions is cut sooner, in proportion */
};

/* Which throws of one height are forbidden, by their marks. Or-ed. */
enum forbidding { FORBID_ALL = 1, FORBID_CROSSES = 2, FORBID_PASSES = 4, FORBID_CROSSING_PASSES = 8 };

/* Zeroed, it allows any throw and asks for one of the shortest. */
struct transition_limits {
    unsigned height;                           /* 0 for any */
    unsigned multiplex;                        /* balls in a slot; raised to what the ends themselves hold */
    uint8_t forbidden[JUGGLE_MOST_HEIGHT + 1]; /* for each height, enum forbidding */
    uint32_t least_length;
    size_t most_found; /* 0 for one, and then `more` means nothing */
};

/* From any of some states to any of others. The states of one side have equally many balls. Borrowed. */
struct transition_request {
    struct troupe troupe;
    bool sync; /* throw on even beats only */
    const struct juggling_state *from, *to;
    size_t from_count, to_count;
    struct transition_limits limits;
};

struct transition {
    uint32_t from, to;      /* indexes into the request's states */
    struct pattern passage; /* its tosses are borrowed from the whole result */
    uint64_t difficulty;
};

/* Owned by the job. */
struct transitions {
    ARRAY(struct transition) list; /* easiest first; empty if there are none */
    uint32_t length;               /* of each; if there are none, the greatest that was tried */
    bool more;                     /* the list was cut; none of the rest has a lower highest throw */
    toss_array tosses;
};

/*
 * All the transitions of the least length that has any. The easier of two has fewer multiplexes and
 * hurried throws, then the lower highest throw, then fewer passes, then throws that are more alike.
 */
bool transitions_find(struct job *job, const struct transition_request *request, struct transitions *found);

#endif
