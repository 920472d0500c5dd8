/* Goes through the positions of one game, total by total, and resumes from the store. */
#ifndef JOCUS_HEAPS_LOSING_WALK_H
#define JOCUS_HEAPS_LOSING_WALK_H

#include "heaps/valuation.h"

struct partition {
    int64_t total;
    int64_t *sizes; /* descending */
    size_t count;
};

/* All is borrowed. */
struct walk {
    const struct valuation *valuation;
    const char *game; /* the key of its rules */
    int64_t most_stones, most_heaps;
    int64_t positions; /* how many that makes */
    /* May be NULL. Takes each position that the player to move loses, but for the empty one. */
    bool (*take)(void *context, const struct partition *loser);
    void *context;

    int64_t *all, *lost; /* zeroed at first; they get the counts by total, from 0 */
    int64_t finished;    /* gets the last total that is counted in full */
};

bool walk_run(struct job *job, struct walk *walk);

#endif
