/* One thread's place in a tree, and the ways to move it that need not be fast. */
#ifndef JOCUS_JUGGLE_SEARCH_TREE_CLIMBER_H
#define JOCUS_JUGGLE_SEARCH_TREE_CLIMBER_H

#include "juggle/search/tree/tree.h"

/* It must not move. Failures show in its own job, which climber_end passes on. */
struct climber {
    struct job job;
    const struct hunt *hunt;
    void *tree;
    uint32_t most_depth;
    struct cursor cursor; /* the tree stands at its node */
    struct printer printer;
    uint64_t spent; /* fuel */
};

/* Starts at the root. Borrows the hunt. End it even if this fails. */
bool climber_begin(const struct job *job, struct climber *climber, const struct hunt *hunt);
/* The same, for a climber that will explore. */
bool climber_begin_printing(const struct job *job, struct climber *climber, const struct hunt *hunt,
                            enum line_style style);
/* Returns whether it never failed. */
bool climber_end(struct job *job, struct climber *climber);

/* Finds the next child, leaves its number in the cursor, and does not go there. */
enum descent climber_peek(struct climber *climber);
/* Goes to the branch that was just found. */
void climber_down(struct climber *climber);
/* Goes to the parent, which will try its next child. */
void climber_up(struct climber *climber);
/* Takes on another cursor's place. False if the tree has no such node. */
bool climber_move(struct climber *climber, const struct cursor *cursor);

/* Explores from the cursor, adding to `lines`, and returns the number of lines found. */
uint64_t climber_explore(struct climber *climber, uint32_t fuel, struct lines *lines);

struct tree_size {
    double nodes, leaves;
};

/* Goes down by random children to a leaf or a dead end. Returns Knuth's estimate of what lay below. */
struct tree_size climber_dive(struct climber *climber, struct random *random);

/* A quick guess that tends to be low, and is the same on every machine. */
bool hunt_estimate(struct job *job, const struct hunt *hunt, struct tree_size *size);

#endif
