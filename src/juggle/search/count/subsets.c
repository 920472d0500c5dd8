#include "juggle/search/count/subsets.h"

enum { MOST_NODES = 4096 };

bool subsets_may_apply(const struct space *space)
{
    bool has_whole_cycles = space->period == 0 && space->states.count > 1;
    return space->node_count == space->states.count && space->node_count <= MOST_NODES &&
           (space->request->kind == PATTERNS_PRIME || has_whole_cycles);
}

bool subsets_begin(struct job *job, struct subsets *subsets, const struct census *census)
{
    const struct space *space = census->stretch.space;
    struct skeleton *skeleton = &subsets->skeleton;
    bool is_super = space->request->kind == PATTERNS_SUPERPRIME;
    *subsets = (struct subsets){.census = *census};
    if (is_super ? !skeleton_of_shifts(job, skeleton, space, census->banned) ||
                       !skeleton_join_shifts(job, skeleton)
                 : !skeleton_least(job, skeleton, space, census->banned)) {
        return false;
    }
    subsets->group_count = is_super ? space->shift_cycle_count : skeleton->vertex_count;
    subsets->group_of = job_alloc(job, skeleton->vertex_count, sizeof *subsets->group_of);
    for (uint32_t vertex = 0; subsets->group_of && vertex < skeleton->vertex_count; vertex++) {
        subsets->group_of[vertex] = is_super ? space->shift_cycle[skeleton->node_of[vertex]] : vertex;
    }
    return job_ok(job);
}
