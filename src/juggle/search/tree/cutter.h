/*
 * Cuts a tree into numbered units, in the order of its leaves: the subtrees at some depth.
 *
 * The cut depends only on the tree and the number of shards, never on threads or time, so every process
 * that takes part in a search gives a unit the same number.
 */
#ifndef JOCUS_JUGGLE_SEARCH_TREE_CUTTER_H
#define JOCUS_JUGGLE_SEARCH_TREE_CUTTER_H

#include "juggle/search/tree/climber.h"

/* Begin its climber, and leave the rest zeroed. */
struct cutter {
    struct climber climber;
    uint64_t units; /* given so far */
    uint32_t roots; /* children of the root that have been met */
    uint32_t cut;   /* the depth of the units under the present one */
    uint64_t first_of_root, units_of_root;
};

/* Leaves the next unit in the climber's cursor. False at the end, or on failure. */
bool cutter_next(struct cutter *cutter);

/* A rough guess at the share of the work that has been given, from 0 to 1. */
double cutter_progress(const struct cutter *cutter);

#endif
