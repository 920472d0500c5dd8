/* The state that the ways of sampling share, and the first of them. */
#ifndef JOCUS_JUGGLE_SEARCH_RANDOM_LOTTERY_H
#define JOCUS_JUGGLE_SEARCH_RANDOM_LOTTERY_H

#include "juggle/search/printer.h"

struct lottery {
    struct job *job;
    const struct pattern_request *request;
    enum line_style style;
    size_t wanted;
    struct random random;
    struct interner winners; /* lines */
    uint32_t last_steps;     /* the period of the longest, if those were asked for */
};

/*
 * Draws from urns until there are enough winners, or it is plain that too few draws pass the filters, or that
 * the set is so small that it is better listed.
 */
bool lottery_draw(struct lottery *lottery);

#endif
