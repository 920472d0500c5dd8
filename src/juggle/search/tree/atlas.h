/* The fixed tables of the tree of routes. Its vertices are those of skeleton_of_shifts, and a set is a word.
 */
#ifndef JOCUS_JUGGLE_SEARCH_TREE_ATLAS_H
#define JOCUS_JUGGLE_SEARCH_TREE_ATLAS_H

#include "juggle/search/skeleton.h"

enum { ATLAS_MOST_VERTICES = 64, ATLAS_BYTES = ATLAS_MOST_VERTICES / 8 };

struct station {
    uint64_t ring, before, after; /* the vertices of its shift cycle, and its neighbours there */
    uint32_t states_in, states_out;
    uint32_t first_leg, legs; /* least loss first */
};

struct leg {
    uint32_t to, steps;
    int32_t loss;
    uint32_t hop;
};

/* By each byte of a set: the vertices that a leg of loss 1 joins to one of those. */
typedef uint64_t neighbour_table[ATLAS_BYTES][256];

/* Owned by a job. */
struct atlas {
    struct skeleton skeleton;
    uint64_t ring_tops; /* the greatest vertex of each ring */
    struct station stations[ATLAS_MOST_VERTICES];
    ARRAY(struct leg) legs;
    neighbour_table sources, targets;
};

/* For a whole space with shift cycles. */
bool atlas_applies(const struct space *space);
/* Fills a zeroed atlas. */
bool atlas_build(struct job *job, struct atlas *atlas, const struct space *space);

static inline uint64_t atlas_neighbours(const neighbour_table table, uint64_t set)
{
    uint64_t neighbours = 0;
    for (size_t byte = 0; byte < ATLAS_BYTES; byte++) {
        neighbours |= table[byte][set >> 8 * byte & UINT8_MAX];
    }
    return neighbours;
}

/* The tops of the rings that have a vertex in the set. */
static inline uint64_t atlas_rings(const struct atlas *atlas, uint64_t set)
{
    return (((set & ~atlas->ring_tops) + ~atlas->ring_tops) | set) & atlas->ring_tops;
}

#endif
