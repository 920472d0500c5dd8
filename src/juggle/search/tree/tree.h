/*
 * Every search is a walk over a tree whose leaves are the cycles of one period.
 *
 * A node is named by the choices that lead to it, so a place in a search is a list of small numbers. That is
 * what lets one piece of code cut any search into units, share them out, save them and estimate their size.
 * A kind of tree only has to step down and up.
 */
#ifndef JOCUS_JUGGLE_SEARCH_TREE_TREE_H
#define JOCUS_JUGGLE_SEARCH_TREE_TREE_H

#include "juggle/search/printer.h"

enum { HARVEST_FULL = 1 << 17 }; /* bytes of lines */

/* What is sought. Leaves are of the request's kind and in their least rotation, but not yet judged. */
struct hunt {
    const struct space *space;
    uint32_t steps;
    const struct tree_kind *kind;
    bool takes_all;   /* every leaf is one answer */
    bool only_counts; /* and none will be looked at */
    bool in_bulk;     /* a leaf may give many lines at once */
};

/* The walk is at the node of the first `depth` choices, and tries `choices[depth]` or a later child next. */
struct cursor {
    uint32_t *choices;
    uint32_t depth;
    uint32_t floor; /* the walk ends when it has done one child of the node at this depth */
    bool is_done;
};

struct harvest {
    struct printer *printer; /* NULL if the hunt only counts */
    struct lines *lines;
    uint64_t found;
    uint32_t fuel; /* steps down and up that may still be taken */
};

enum descent { DESCENT_NONE, DESCENT_BRANCH, DESCENT_LEAF };

/* Finds the first child from `*choice` on, and moves there unless it is a leaf. Failure shows in the job. */
typedef enum descent (*tree_descend)(void *tree, uint32_t depth, uint32_t *choice);
/* Goes back to the node at `depth`. */
typedef void (*tree_ascend)(void *tree, uint32_t depth);
/* Takes the leaf that was just found below the node at `depth`, and returns how many patterns it gave. */
typedef size_t (*tree_reap)(void *tree, uint32_t depth, struct harvest *harvest);

/* For the functions of those three types, so that they are compiled into the loop of tree_explore. */
#define TREE_STEP __attribute__((always_inline)) static inline

struct tree_kind {
    /* A tree for one thread, owned by the job, standing at its root. `depth` gets a bound on it. */
    void *(*open)(struct job *job, const struct hunt *hunt, uint32_t *depth);
    tree_descend descend;
    tree_ascend ascend;
    /* tree_explore, with the tree's steps compiled in. */
    void (*explore)(void *tree, struct cursor *cursor, struct harvest *harvest);

    bool is_bottomless; /* its first unit is hardly ever finished, so work on later ones would be lost */

    /* Hints for cutting it into units; each may be NULL. */

    /* At a child of the root: how many units it is worth. */
    uint64_t (*worth)(void *tree);
    /* For the branch just found below `depth`: it is as small as the largest that lie so many levels lower.
     */
    uint32_t (*handicap)(const void *tree, uint32_t depth);
};

/* Follows a pattern throw by throw. */
extern const struct tree_kind WALK_TREE;
/* Only counts primes, by joining their halves. */
extern const struct tree_kind HALF_TREE;
/* Follows a fairly long plain prime from link to link. */
extern const struct tree_kind ROUTE_TREE;
/* The same in a larger graph, and only to find the first few. */
extern const struct tree_kind TREK_TREE;
/* Follows the states that a long plain prime leaves out. */
extern const struct tree_kind HOLE_TREE;

/* The fastest tree for this period. `style` is that of the lines that will be wanted. */
struct hunt hunt_plan(const struct space *space, uint32_t steps, enum line_style style);
/* For a hunt whose leaves and steps need not tell how many lines it gives. */
void hunt_allow_bulk(struct hunt *hunt);

/* Whether the tree is pruned by the states that a prime can spare, and so is deep and uneven. */
static inline bool hunt_is_for_long_primes(const struct hunt *hunt)
{
    return hunt->kind == &ROUTE_TREE || hunt->kind == &TREK_TREE || hunt->kind == &HOLE_TREE;
}

/* Walks on until the cursor is done, the fuel is spent or the harvest is full. */
TREE_STEP void tree_explore(void *tree, struct cursor *cursor, struct harvest *harvest, tree_descend descend,
                            tree_ascend ascend, tree_reap reap)
{
    uint32_t *choices = cursor->choices;
    uint32_t depth = cursor->depth;
    uint32_t choice = choices[depth];
    uint32_t fuel = harvest->fuel;
    uint64_t found = 0;
    const uint32_t floor = cursor->floor;
    bool is_done = false;
    for (bool is_full = false; fuel > 0 && !is_done && !is_full;) {
        fuel--;
        enum descent descent = descend(tree, depth, &choice);
        if (descent == DESCENT_BRANCH) {
            choices[depth++] = choice;
            choice = 0;
            continue;
        }
        if (descent == DESCENT_LEAF) {
            found += reap(tree, depth, harvest);
            is_full = harvest->lines->count >= HARVEST_FULL;
        } else if (depth > floor) {
            ascend(tree, --depth);
            choice = choices[depth];
        }
        choice++;
        is_done = depth == floor;
    }
    choices[depth] = choice;
    cursor->depth = depth;
    cursor->is_done = is_done;
    harvest->fuel = fuel;
    harvest->found += found;
}

#endif
