#include "juggle/search/random/wander.h"

#include <string.h>

bool wanderer_begin(struct job *job, struct wanderer *wanderer, const struct space *space, uint32_t steps)
{
    *wanderer = (struct wanderer){.space = space,
                                  .steps = steps,
                                  .cycle = job_alloc(job, steps, sizeof *wanderer->cycle),
                                  .is_used = job_alloc(job, space->states.count, sizeof *wanderer->is_used),
                                  .distance = job_alloc(job, space->node_count, sizeof *wanderer->distance),
                                  .queue = job_alloc(job, space->node_count, sizeof *wanderer->queue)};
    return job_ok(job);
}

/* Returns how many nodes can reach home. The others are left at the greatest distance. */
static uint32_t measure_distances(struct wanderer *wanderer, uint32_t home)
{
    const struct space *space = wanderer->space;
    memset(wanderer->distance, UINT8_MAX, space->node_count * sizeof *wanderer->distance);
    wanderer->distance[home] = 0;
    wanderer->queue[0] = home;
    uint32_t count = 1;
    for (uint32_t next = 0; next < count; next++) {
        uint32_t node = wanderer->queue[next];
        for (uint32_t i = space->first_arrival[node]; i < space->first_arrival[node + 1]; i++) {
            const struct space_edge *edge = &space->arrivals[i];
            if (wanderer->distance[edge->from] == UINT32_MAX &&
                !wanderer->is_used[space->state_of[edge->from]] && !(edge->features & space->banned)) {
                wanderer->distance[edge->from] = wanderer->distance[node] + 1;
                wanderer->queue[count++] = edge->from;
            }
        }
    }
    return count;
}

/* A random edge after which home is near enough, and is reached only by the last step; or NO_NUMBER. */
static uint32_t choose_edge(const struct wanderer *wanderer, uint32_t node, uint32_t steps_left,
                            struct random *random)
{
    const struct space *space = wanderer->space;
    uint32_t chosen = NO_NUMBER;
    uint64_t weights = 0;
    for (uint32_t i = space->first_edge[node]; i < space->first_edge[node + 1]; i++) {
        const struct space_edge *edge = &space->edges.items[i];
        uint32_t distance = wanderer->distance[edge->to];
        if (distance < steps_left && (distance > 0 || steps_left == 1) && !(edge->features & space->banned)) {
            /* Keeping far from home spares the few states that lead there. */
            uint64_t weight = (uint64_t)distance * distance + 1;
            weights += weight;
            chosen = random_below(random, weights) < weight ? i : chosen;
        }
    }
    return chosen;
}

/* A superprime never comes back to a shift cycle, except to finish the one where it began. */
static void leave_shift_cycle(struct wanderer *wanderer, uint32_t node, uint32_t home)
{
    const struct space *space = wanderer->space;
    for (uint32_t state = 0;
         space->shift_cycle[node] != space->shift_cycle[home] && state < space->states.count; state++) {
        wanderer->is_used[state] |= space->shift_cycle[state] == space->shift_cycle[node];
    }
}

bool wander(struct job *job, struct wanderer *wanderer, struct random *random)
{
    const struct space *space = wanderer->space;
    uint32_t homes = space->required & FEATURE_GROUND ? space->ground_nodes : space->node_count;
    if (homes == 0) {
        return false;
    }
    uint32_t home = (uint32_t)random_below(random, homes);
    uint32_t node = home;
    memset(wanderer->is_used, 0, space->states.count * sizeof *wanderer->is_used);
    for (uint32_t step = 0; step < wanderer->steps; step++) {
        uint32_t steps_left = wanderer->steps - step;
        wanderer->is_used[space->state_of[node]] = true;
        uint32_t edge = measure_distances(wanderer, home) >= steps_left
                            ? choose_edge(wanderer, node, steps_left, random)
                            : NO_NUMBER;
        if (edge == NO_NUMBER || !job_poll(job)) {
            return false;
        }
        if (space->request->kind == PATTERNS_SUPERPRIME && space->edges.items[edge].features & FEATURE_LINK) {
            leave_shift_cycle(wanderer, node, home);
        }
        wanderer->cycle[step] = edge;
        node = space->edges.items[edge].to;
    }
    return true;
}
