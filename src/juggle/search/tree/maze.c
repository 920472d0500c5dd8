#include "juggle/search/tree/maze.h"

#include "juggle/search/skeleton.h"

/* The prime's link for a loop's: it leaves the state before the mirror image of that one's source. */
static uint32_t mirror_link(const struct space *space, uint32_t link)
{
    const uint8_t *source = space_state(space, space->edges.items[link].from);
    uint8_t mirrored[JUGGLE_MOST_HEIGHT];
    for (size_t slot = 0; slot < space->depth; slot++) {
        mirrored[slot] = source[(space->depth - slot) % space->depth];
    }
    uint32_t state = 0;
    interner_find(&space->states, mirrored, space->depth, &state);
    return space_edge_of_height(space, state, space->depth - space_edge_height(space, link));
}

static uint32_t prime_link(const struct maze *maze, const struct skeleton *skeleton, const struct hop *hop)
{
    uint32_t edges[2 * JUGGLE_MOST_HEIGHT];
    hop_edges(skeleton, hop, edges);
    for (uint32_t i = 0; i < hop->steps; i++) {
        if (skeleton->space->edges.items[edges[i]].features & FEATURE_LINK) {
            return maze->is_direct ? edges[i] : mirror_link(skeleton->space, edges[i]);
        }
    }
    return NO_NUMBER;
}

static bool copy_hops(struct job *job, struct maze *maze, const struct skeleton *skeleton)
{
    const struct space *space = skeleton->space;
    for (uint32_t vertex = 0; vertex < maze->vertex_count; vertex++) {
        for (uint32_t i = skeleton->first_hop[vertex]; i < skeleton->first_hop[vertex + 1]; i++) {
            const struct hop *hop = &skeleton->hops.items[i];
            struct maze_hop copy = {hop->to, maze->ring_of[hop->to], hop->steps,
                                    prime_link(maze, skeleton, hop)};
            bool is_banned = copy.link != NO_NUMBER && space->edges.items[copy.link].features & space->banned;
            if (!is_banned && (!maze->is_direct || hop->steps == 1) && !array_push(job, &maze->hops, copy)) {
                return false;
            }
        }
        maze->first_hop[vertex + 1] = (uint32_t)maze->hops.count;
    }
    return true;
}

bool maze_build(struct job *job, struct maze *maze, const struct space *space)
{
    struct skeleton skeleton;
    if (!skeleton_of_shifts(job, &skeleton, space, 0)) {
        return false;
    }
    skeleton_orient(&skeleton);
    *maze = (struct maze){
        .is_direct = space->shifts == SHIFTS_NONE,
        .vertex_count = skeleton.vertex_count,
        .ring_count = space->shift_cycle_count,
        .ring_of = job_alloc(job, skeleton.vertex_count, sizeof *maze->ring_of),
        .first_vertex = job_alloc(job, (size_t)space->shift_cycle_count + 1, sizeof *maze->first_vertex),
        .spare = job_alloc(job, space->shift_cycle_count, sizeof *maze->spare),
        .first_hop = job_alloc(job, (size_t)skeleton.vertex_count + 1, sizeof *maze->first_hop),
    };
    if (!job_ok(job)) {
        return false;
    }
    for (uint32_t vertex = 0; vertex < maze->vertex_count; vertex++) {
        maze->ring_of[vertex] = space->shift_cycle[skeleton.node_of[vertex]];
        maze->first_vertex[maze->ring_of[vertex] + 1] = vertex + 1;
    }
    for (uint32_t state = 0; state < space->states.count; state++) {
        maze->spare[space->shift_cycle[state]]++;
    }
    for (uint32_t ring = 0; ring < maze->ring_count; ring++) {
        maze->spare[ring] = maze->is_direct ? 1 : maze->spare[ring] - 1;
    }
    return copy_hops(job, maze, &skeleton);
}
