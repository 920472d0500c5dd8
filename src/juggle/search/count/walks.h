/* Counts closed walks without listing them. */
#ifndef JOCUS_JUGGLE_SEARCH_COUNT_WALKS_H
#define JOCUS_JUGGLE_SEARCH_COUNT_WALKS_H

#include "juggle/search/count/sum.h"

/* Where a walk may go between its start and its end. */
enum walk_rule {
    WALKS_ABOVE,    /* to greater states only: these are the basic patterns */
    WALKS_NO_LOWER, /* to no lesser node */
    WALKS_ANYWHERE
};

struct walks_order {
    enum walk_rule rule;
    uint32_t first_start, end_start; /* nodes */
    bool with_divisors;              /* also count the lengths that divide one of the stretch */
    bool by_start;                   /* the tally goes by start, then by period within the stretch */
};

/* Adds the walks of each length to the tally. */
bool walks_count(struct job *job, const struct census *census, const struct walks_order *order,
                 struct tally *tally);

/* Euler's function: how many rotations of a cycle have this order. */
uint32_t totient(uint32_t number);

/*
 * Adds the cycles of each period of the stretch to the tally, given the closed walks of all lengths that
 * divide one. By Burnside's lemma, that is the mean number of walks that a rotation leaves as they are.
 */
bool cycles_from_walks(struct job *job, struct stretch stretch, const struct tally *walks,
                       struct tally *tally);

#endif
