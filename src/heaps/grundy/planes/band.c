#include "heaps/grundy/planes/band.h"

#include <stdlib.h>

/* The order of the Gray code, backwards: neighbours differ in one bit, and the last is 0. */
static unsigned gray_rank(unsigned index)
{
    unsigned low = index & 7;
    return (index & ~7U) | (7 - (low ^ low >> 1 ^ low >> 2));
}

static int by_index(const void *left, const void *right)
{
    const struct anchor *a = left;
    const struct anchor *b = right;
    if (a->index != b->index) {
        return gray_rank(a->index) < gray_rank(b->index) ? -1 : 1;
    }
    return (a->offset > b->offset) - (a->offset < b->offset);
}

bool band_make(struct job *job, struct anchor *anchors, size_t count, struct band *band)
{
    ARRAY(struct cluster) clusters = {0};
    uint32_t *offsets = job_alloc(job, count + 1, sizeof *offsets);
    if (!offsets) {
        return false;
    }
    qsort(anchors, count, sizeof *anchors, by_index);
    for (size_t i = 0; i < count;) {
        struct cluster cluster = {.offsets = offsets + i, .plane = anchors[i].index / 8};
        while (i < count && anchors[i].index / 8 == cluster.plane && cluster.group_count < 8) {
            uint32_t index = anchors[i].index;
            struct group group = {.swap = index & 7};
            for (; i < count && anchors[i].index == index && group.count < UINT16_MAX; i++, group.count++) {
                offsets[i] = anchors[i].offset;
            }
            if (cluster.group_count > 0) {
                cluster.groups[cluster.group_count - 1].swap ^= group.swap;
            }
            cluster.groups[cluster.group_count++] = group;
        }
        if (!array_push(job, &clusters, cluster)) {
            return false;
        }
    }
    *band = (struct band){clusters.items, clusters.count};
    return true;
}
