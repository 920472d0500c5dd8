/* Lists the patterns of a request: by period, then by starting state, then lowest throws first. */
#ifndef JOCUS_JUGGLE_SEARCH_LIST_H
#define JOCUS_JUGGLE_SEARCH_LIST_H

#include "juggle/search/tree/run.h"

struct listing {
    enum line_style style;
    struct listener listener; /* its batches' units ascend through the whole listing */
    uint64_t limit;           /* lines; 0 for all */

    uint64_t count;      /* of the lines given */
    uint32_t last_steps; /* of the last of them */
};

/* With `longest`, lists only the greatest period that has any. With LINES_NONE it only counts. */
bool patterns_list(struct job *job, const struct pattern_request *request, struct listing *listing);

/* A quick guess, more often low than high, at the number of lines. */
bool patterns_estimate(struct job *job, const struct pattern_request *request, double *lines);

#endif
