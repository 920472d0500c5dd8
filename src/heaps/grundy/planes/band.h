/* Anchors, sorted so that those of one index are gathered together. plan.h says what both are. */
#ifndef JOCUS_HEAPS_GRUNDY_PLANES_BAND_H
#define JOCUS_HEAPS_GRUNDY_PLANES_BAND_H

#include "core/array.h"

/* Anchors of one index. */
struct group {
    uint16_t count;
    uint16_t swap; /* the low bits of this index xor those of the next group's, or of 0 after the last */
};

/* Groups whose indexes differ only in the low three bits. */
struct cluster {
    const uint32_t *offsets; /* of all its groups in turn */
    struct group groups[8];
    uint32_t group_count;
    uint32_t plane; /* the high bits */
};

struct band {
    const struct cluster *clusters;
    size_t count;
};

struct anchor {
    uint32_t offset, index;
};

/* Reorders the anchors. The band is owned by the job. */
bool band_make(struct job *job, struct anchor *anchors, size_t count, struct band *band);

#endif
