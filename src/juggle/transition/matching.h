/*
 * The transitions of one length between two states, as the perfect matchings of a bipartite graph.
 *
 * Each slot of the passage has as many tokens as it may throw balls, and as many places for balls to land,
 * less those that the first state has filled. Beyond the passage, there is a place for each ball that the
 * last state still lacks. A token matched to a later place is a throw, and one matched to its own slot is a
 * throw not made; so a slot throws exactly what it catches. Tokens from outside are pick-ups, and places
 * outside are drops.
 *
 * Augmenting paths tell in polynomial time whether a choice can be completed, so listing meets no dead
 * ends, however high the throws and whichever are forbidden.
 */
#ifndef JOCUS_JUGGLE_TRANSITION_MATCHING_H
#define JOCUS_JUGGLE_TRANSITION_MATCHING_H

#include "juggle/transition/search.h"

struct token {
    uint32_t slot;  /* beat * lanes + lane, or `outside` */
    uint32_t place; /* its match, in the same terms */
    uint32_t next;  /* while listing: the least place that is still to be tried */
    bool must_throw;
};

struct matching {
    struct job *job;
    const struct transition_request *request;
    unsigned lanes, height;
    uint32_t length;
    uint32_t outside; /* one more than the last slot */
    ARRAY(struct token) tokens;
    ARRAY(int32_t) room;     /* of each place, less the tokens now matched to it */
    ARRAY(uint32_t) comes;   /* for each place that a search has reached, the token that would move there */
    ARRAY(uint32_t) waiting; /* tokens that a search has still to look at */
    size_t fixed;            /* while listing: the tokens whose places are chosen */
};

/*
 * Finds a first matching with no throw above `height`, and says in `exists` whether there is one.
 * Set `job` and `request`, and zero the rest, before the first call; later calls reuse the memory.
 */
bool matching_begin(struct matching *matching, const struct juggling_state *from,
                    const struct juggling_state *to, uint32_t length, unsigned height, bool *exists);
/* Moves to the next matching, low throws first; the first call gives the first. False when none is left. */
bool matching_next(struct matching *matching);
/* Appends the throws, pick-ups and drops of the present matching, in no order and without the 0s. */
bool matching_tosses(const struct matching *matching, toss_array *tosses);
void matching_free(struct matching *matching);

#endif
