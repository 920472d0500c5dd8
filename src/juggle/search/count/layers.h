/* The table of the dynamic program in subsets.h: paths from one start, a layer for each number of hops. */
#ifndef JOCUS_JUGGLE_SEARCH_COUNT_LAYERS_H
#define JOCUS_JUGGLE_SEARCH_COUNT_LAYERS_H

#include "juggle/search/count/subsets.h"

/* An addition that would wrap is refused. */
typedef unsigned __int128 path_count;

/* The paths through one set of groups that end at one vertex, for each of a range of lengths. */
struct cell {
    uint32_t vertex;
    uint32_t next; /* with the same set, or NO_NUMBER */
    uint32_t shortest, lengths;
    size_t first; /* among the counts */
};

/* Owned by a job. A zeroed layer is empty. */
struct layer {
    struct interner sets; /* of uint64_t; the start's group is left out */
    ARRAY(uint32_t) first_cell;
    ARRAY(struct cell) cells;
    ARRAY(path_count) counts;
};

static inline uint64_t layer_set(const struct layer *layer, uint32_t number)
{
    return *(const uint64_t *)interner_key(&layer->sets, number, NULL);
}

/* Where lengths do not matter, every hop is taken to have none. */
static inline uint32_t hop_length(const struct subsets *subsets, const struct hop *hop)
{
    return subsets->census.by_period ? hop->steps : 0;
}

static inline bool length_is_wanted(const struct subsets *subsets, uint32_t length)
{
    struct stretch stretch = subsets->census.stretch;
    return !subsets->census.by_period || (length >= stretch.least && length <= stretch.most);
}

bool paths_add(struct job *job, path_count *sum, path_count term);

/* Fills an empty layer with the path of no hops. */
bool layer_first(struct job *job, struct layer *layer, uint32_t start);
/* Appends a cell with counts of 0, and tells it where they are. */
bool layer_add_cell(struct job *job, struct layer *layer, uint64_t set, struct cell *cell);

/*
 * Appends to `next` paths that are one hop longer, keeping only `shard` of its cells. It goes on from a few
 * thousand more of the layer's sets, which `grown` counts.
 */
bool layer_grow(struct job *job, const struct subsets *subsets, uint32_t start, const struct layer *layer,
                struct shard shard, uint32_t *grown, struct layer *next);
/* Leaves it empty. */
void layer_free(struct job *job, struct layer *layer);

#endif
