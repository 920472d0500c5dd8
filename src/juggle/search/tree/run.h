/* Runs the search for one period on all threads: in order, in constant memory, and resumably. */
#ifndef JOCUS_JUGGLE_SEARCH_TREE_RUN_H
#define JOCUS_JUGGLE_SEARCH_TREE_RUN_H

#include "juggle/search/tree/tree.h"

/* Consecutive lines from one unit. Borrowed. */
struct batch {
    uint64_t unit;
    uint64_t count;
    jocus_bytes lines;
};

struct listener {
    /* Takes the next lines, on the caller's thread. False stops the search; a failure is left in the job. */
    bool (*take)(void *context, const struct batch *batch);
    void *context;
};

struct search_order {
    enum line_style style;
    struct listener listener; /* unused with LINES_NONE */
    uint64_t patience; /* if not 0, the search stops after some such number of steps, and is not saved */
};

struct search_result {
    uint64_t found;
    bool is_complete;
};

/* Searches the request's shard of the patterns of `steps` steps. */
bool search_run(struct job *job, const struct space *space, uint32_t steps, const struct search_order *order,
                struct search_result *result);

/* Removes a batch's first `count` lines, and returns them. */
struct batch batch_split(struct batch *batch, uint64_t count);

#endif
