/* A sweep between its steps: how it begins, and how it is saved. */
#ifndef JOCUS_JUGGLE_SEARCH_COUNT_SWEEP_H
#define JOCUS_JUGGLE_SEARCH_COUNT_SWEEP_H

#include "core/text.h"
#include "juggle/search/count/walks_kernel.h"

/* At most FRONT_STARTS nodes, ascending. Borrowed. */
struct start_group {
    const uint32_t *starts;
    size_t count;
};

/* Makes room for walks of up to `steps` steps. It is owned by the job. */
bool sweep_prepare(struct job *job, struct sweep *sweep, const struct space *space, uint32_t banned,
                   uint32_t steps);
/* Begins the walks of no steps. */
void sweep_seed(struct sweep *sweep, struct start_group group);

/* A bound on the bytes that sweep_put adds. */
size_t sweep_room(const struct sweep *sweep, struct start_group group);
void sweep_put(struct text *value, const struct sweep *sweep, struct start_group group);
/* False if the value is no sound sweep of `steps` steps. The sweep must then be seeded again. */
bool sweep_take(jocus_bytes *value, struct sweep *sweep, struct start_group group, uint32_t steps);

#endif
