/* The dynamic program of subsets.h from one start: in steps, and in the store. */
#ifndef JOCUS_JUGGLE_SEARCH_COUNT_STRAND_H
#define JOCUS_JUGGLE_SEARCH_COUNT_STRAND_H

#include "core/journal.h"
#include "juggle/search/count/layers.h"

/* A layer, and how much of it the store has. */
struct kept_layer {
    struct layer layer;
    struct journal journal; /* zeroed until it is needed */
    size_t saved_cells;
};

/* Zeroed but for the first three members, it has not begun. Whoever began its job ends it. */
struct strand {
    struct job job;
    const struct subsets *subsets;
    uint32_t start;
    uint32_t hops;      /* of the paths in `now` */
    path_count *closed; /* the cycles of up to one hop more, by length; NULL until it has begun */
    struct kept_layer now, next;
    uint32_t grown; /* sets of `now` whose paths have gone on into `next` */
    bool is_stored; /* the store has layer `saved_hops`, and perhaps the next */
    uint32_t saved_hops;
};

static inline size_t strand_lengths(const struct subsets *subsets)
{
    return subsets->census.by_period ? (size_t)subsets->census.stretch.most + 1 : 1;
}

static inline bool strand_is_done(const struct strand *strand)
{
    return strand->closed && strand->now.layer.cells.count == 0;
}

/* Works to the end, or until job_seconds passes `until`. A strand whose job has failed must not be saved. */
bool strand_advance(struct strand *strand, double until);

/* strand_saved.c. `subject` names the count. */

/* Saves what is new in the layers, and appends to `head` all else that the strand needs in order to go on. */
void strand_put(struct strand *strand, const char *subject, struct text *head);
/* For a strand that has not begun, and which stays so if its layers are gone. False if `head` is malformed.
 */
bool strand_take(struct strand *strand, const char *subject, jocus_bytes *head);
/* Takes a strand's share from `head`, for its hops alone. False if it is malformed. */
bool strand_pass(const struct subsets *subsets, jocus_bytes *head, uint32_t *hops);
/* Once a head has been saved, removes the layers that only the one before needed. */
void strand_tidy(struct strand *strand, const char *subject);

#endif
