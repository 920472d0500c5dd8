/* The table of the positions of one game that the player to move loses. */
#ifndef JOCUS_HEAPS_LOSING_LOSING_H
#define JOCUS_HEAPS_LOSING_LOSING_H

#include "heaps/valuation.h"

enum { LOSING_MOST_TOTAL = 10000000, LOSING_MOST_POSITIONS = 2000000000 };

struct losing_request {
    const char *game; /* the key of its rules */
    int64_t total;    /* of stones, at most */
    int64_t heaps;    /* at most */
    bool counts_only;
};

/* Refuses a table with too many positions to go through. */
bool losing_check(struct job *job, const struct losing_request *request);

/*
 * Lists them by total. The JSON gets "losing", the positions, each ascending, and "counts", how many there
 * are of each total from 0. The valuation is one for a single heap of the greatest total.
 */
bool losing_report(struct report *report, const struct valuation *valuation,
                   const struct losing_request *request);

#endif
