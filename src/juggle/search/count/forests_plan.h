/* Cuts the count of a graph's cycles into rounds: those through one vertex, which is then removed. */
#ifndef JOCUS_JUGGLE_SEARCH_COUNT_FORESTS_PLAN_H
#define JOCUS_JUGGLE_SEARCH_COUNT_FORESTS_PLAN_H

#include "juggle/search/count/forests_kernel.h"
#include "juggle/search/skeleton.h"

/* The vertices that are left, in the order that the sum decides them. The first is the one to be removed. */
struct forest_round {
    unsigned size; /* made up to the lanes' vertices by some that have no hops */
    bool is_reversed;
    uint8_t place_of[FOREST_MOST_VERTICES]; /* by the skeleton's vertex; UINT8_MAX once it is removed */
    uint32_t hops[FOREST_MOST_VERTICES][FOREST_MOST_VERTICES]; /* by source, then target; no loops */
};

struct forest_plan {
    size_t round_count;
    struct forest_round rounds[FOREST_MOST_VERTICES];
};

/* Fills a zeroed plan. It depends on the skeleton alone, so shards and resumed runs share it. */
void forest_plan_make(struct forest_plan *plan, const struct skeleton *skeleton);

#endif
