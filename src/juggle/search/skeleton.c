#include "juggle/search/skeleton.h"

#include <stdlib.h>
#include <string.h>

static int compare_hops(const void *left, const void *right)
{
    const struct hop *one = left;
    const struct hop *other = right;
    if (one->from != other->from) {
        return one->from < other->from ? -1 : 1;
    }
    if (one->steps != other->steps) {
        return one->steps < other->steps ? -1 : 1;
    }
    return (one->trail > other->trail) - (one->trail < other->trail);
}

/* Makes the hops that were added since the vertex before into this one's. */
static void close_vertex(struct skeleton *skeleton, uint32_t vertex)
{
    uint32_t first = skeleton->first_hop[vertex];
    if (skeleton->hops.count > first) {
        qsort(skeleton->hops.items + first, skeleton->hops.count - first, sizeof(struct hop), compare_hops);
    }
    skeleton->first_hop[vertex + 1] = (uint32_t)skeleton->hops.count;
}

static bool extend(struct job *job, struct skeleton *skeleton, struct hop *path, uint32_t edge)
{
    struct trail trail = {edge, path->trail};
    path->steps++;
    path->features |= skeleton->space->edges.items[edge].features;
    path->trail = (uint32_t)skeleton->trails.count;
    return array_push(job, &skeleton->trails, trail);
}

/* Finds all the hops between the nodes of `node_of`. Every cycle must hold one of these. */
static bool find_hops(struct job *job, struct skeleton *skeleton, uint32_t banned)
{
    const struct space *space = skeleton->space;
    ARRAY(struct hop) open = {0}; /* paths that have not met a vertex: their `to` is a node */
    uint32_t *vertex_at = job_alloc(job, space->node_count, sizeof *vertex_at); /* plus one */
    for (uint32_t vertex = 0; vertex_at && vertex < skeleton->vertex_count; vertex++) {
        vertex_at[skeleton->node_of[vertex]] = vertex + 1;
    }
    skeleton->hops.count = skeleton->trails.count = 0;
    for (uint32_t vertex = 0; vertex < skeleton->vertex_count && job_poll(job); vertex++) {
        struct hop start = {.from = vertex, .to = skeleton->node_of[vertex], .trail = NO_NUMBER};
        for (bool ok = array_push(job, &open, start); ok && open.count > 0;) {
            struct hop path = open.items[--open.count];
            for (uint32_t i = space->first_edge[path.to]; ok && i < space->first_edge[path.to + 1]; i++) {
                const struct space_edge *edge = &space->edges.items[i];
                struct hop longer = path;
                longer.to = vertex_at[edge->to] ? vertex_at[edge->to] - 1 : edge->to;
                ok = edge->features & banned ||
                     (extend(job, skeleton, &longer, i) &&
                      (vertex_at[edge->to] ? array_push(job, &skeleton->hops, longer)
                                           : array_push(job, &open, longer)));
            }
        }
        close_vertex(skeleton, vertex);
    }
    job_free(job, vertex_at);
    job_free(job, open.items);
    return job_ok(job);
}

static bool begin(struct job *job, struct skeleton *skeleton, const struct space *space)
{
    *skeleton = (struct skeleton){.space = space};
    skeleton->node_of = job_alloc(job, space->node_count, sizeof *skeleton->node_of);
    skeleton->first_hop = job_alloc(job, (size_t)space->node_count + 1, sizeof *skeleton->first_hop);
    return skeleton->node_of && skeleton->first_hop;
}

struct standing {
    uint32_t ways_in;
    bool stays, goes;
};

/* Neighbours may each owe their one way to the other, so no two of them go at once. */
static void drop_vertices(struct skeleton *skeleton, struct standing *standings)
{
    const struct hop *hops = skeleton->hops.items;
    memset(standings, 0, skeleton->vertex_count * sizeof *standings);
    for (size_t i = 0; i < skeleton->hops.count; i++) {
        standings[hops[i].to].ways_in++;
        standings[hops[i].to].stays |= hops[i].to == hops[i].from;
    }
    uint32_t kept = 0;
    for (uint32_t vertex = 0; vertex < skeleton->vertex_count; vertex++) {
        uint32_t first = skeleton->first_hop[vertex];
        uint32_t end = skeleton->first_hop[vertex + 1];
        bool goes = !standings[vertex].stays && (standings[vertex].ways_in <= 1 || end - first <= 1);
        for (uint32_t i = first; goes && i < end; i++) {
            goes = !standings[hops[i].to].goes;
        }
        for (uint32_t i = first; goes && i < end; i++) {
            standings[hops[i].to].stays = true;
        }
        standings[vertex].goes = goes;
        if (!goes) {
            skeleton->node_of[kept++] = skeleton->node_of[vertex];
        }
    }
    skeleton->vertex_count = kept;
}

bool skeleton_least(struct job *job, struct skeleton *skeleton, const struct space *space, uint32_t banned)
{
    struct standing *standings = job_alloc(job, space->node_count, sizeof *standings);
    if (!standings || !begin(job, skeleton, space)) {
        return false;
    }
    for (uint32_t node = 0; node < space->node_count; node++) {
        skeleton->node_of[skeleton->vertex_count++] = node;
    }
    for (uint32_t before = NO_NUMBER; skeleton->vertex_count < before;) {
        before = skeleton->vertex_count;
        if (!find_hops(job, skeleton, banned)) {
            return false;
        }
        drop_vertices(skeleton, standings);
    }
    job_free(job, standings);
    return true;
}

bool skeleton_of_shifts(struct job *job, struct skeleton *skeleton, const struct space *space,
                        uint32_t banned)
{
    if (!begin(job, skeleton, space)) {
        return false;
    }
    uint32_t cycle = 0;
    for (uint32_t least = 0; least < space->node_count; least++) {
        if (space->shift_cycle[least] != cycle) {
            continue;
        }
        cycle++;
        uint32_t node = least;
        do {
            const uint8_t *state = space_state(space, node);
            if (state[0] == 1 && state[space->depth - 1] == 0) {
                skeleton->node_of[skeleton->vertex_count++] = node;
            }
            node = space->edges.items[space->first_edge[node]].to;
        } while (node != least);
    }
    return find_hops(job, skeleton, banned);
}

/* Continues `path` along `hop`. */
static bool join(struct job *job, struct skeleton *skeleton, struct hop *path, const struct hop *hop)
{
    uint32_t edges[2 * JUGGLE_MOST_HEIGHT];
    hop_edges(skeleton, hop, edges);
    path->to = hop->to;
    for (uint32_t i = 0; i < hop->steps; i++) {
        if (!extend(job, skeleton, path, edges[i])) {
            return false;
        }
    }
    return true;
}

bool skeleton_join_shifts(struct job *job, struct skeleton *skeleton)
{
    const struct skeleton old = *skeleton;
    skeleton->hops.items = NULL;
    skeleton->hops.count = skeleton->hops.capacity = 0;
    skeleton->first_hop = job_alloc(job, (size_t)old.vertex_count + 1, sizeof *skeleton->first_hop);
    for (uint32_t vertex = 0; vertex < old.vertex_count && job_poll(job); vertex++) {
        struct hop shifts = {.from = vertex, .to = vertex, .trail = NO_NUMBER};
        for (bool goes_on = true; goes_on;) {
            const struct hop so_far = shifts;
            for (uint32_t i = old.first_hop[so_far.to]; i < old.first_hop[so_far.to + 1]; i++) {
                struct hop longer = so_far;
                if (!join(job, skeleton, &longer, &old.hops.items[i]) ||
                    (longer.features & FEATURE_LINK && !array_push(job, &skeleton->hops, longer))) {
                    return false;
                }
                shifts = longer.features & FEATURE_LINK ? shifts : longer;
            }
            goes_on = shifts.steps > so_far.steps && shifts.to != vertex;
        }
        close_vertex(skeleton, vertex);
    }
    return job_ok(job);
}

void skeleton_orient(struct skeleton *skeleton)
{
    struct hop *hops = skeleton->hops.items;
    skeleton->is_reversed = skeleton->space->depth > 2 * skeleton->space->request->balls;
    if (!skeleton->is_reversed || skeleton->hops.count == 0) {
        return;
    }
    memset(skeleton->first_hop, 0, ((size_t)skeleton->vertex_count + 1) * sizeof *skeleton->first_hop);
    for (struct hop *hop = hops; hop < hops + skeleton->hops.count; hop++) {
        *hop = (struct hop){hop->to, hop->from, hop->steps, hop->features, hop->trail};
        skeleton->first_hop[hop->from + 1]++;
    }
    for (uint32_t vertex = 0; vertex < skeleton->vertex_count; vertex++) {
        skeleton->first_hop[vertex + 1] += skeleton->first_hop[vertex];
    }
    qsort(hops, skeleton->hops.count, sizeof *hops, compare_hops);
}

static bool share_a_cycle(const struct skeleton *skeleton, uint32_t one, uint32_t other)
{
    const uint32_t *cycles = skeleton->space->shift_cycle;
    return other < skeleton->vertex_count &&
           cycles[skeleton->node_of[one]] == cycles[skeleton->node_of[other]];
}

struct holding skeleton_holding(const struct skeleton *skeleton, uint32_t vertex)
{
    const uint8_t *state = space_state(skeleton->space, skeleton->node_of[vertex]);
    uint32_t balls = 0;
    uint32_t gaps = 0;
    while (state[balls] == 1) {
        balls++;
    }
    while (state[skeleton->space->depth - 1 - gaps] == 0) {
        gaps++;
    }
    uint32_t first = vertex;
    uint32_t last = vertex;
    while (first > 0 && share_a_cycle(skeleton, vertex, first - 1)) {
        first--;
    }
    while (share_a_cycle(skeleton, vertex, last + 1)) {
        last++;
    }
    uint32_t earlier = vertex > first ? vertex - 1 : last;
    uint32_t later = vertex < last ? vertex + 1 : first;
    return skeleton->is_reversed ? (struct holding){balls, gaps, later, earlier}
                                 : (struct holding){gaps, balls, earlier, later};
}

void cycle_lay_hop(const struct skeleton *skeleton, uint32_t hop, uint32_t steps, uint32_t period,
                   uint32_t *edges)
{
    const struct hop *laid = &skeleton->hops.items[hop];
    hop_edges(skeleton, laid, edges + (skeleton->is_reversed ? period - steps - laid->steps : steps));
}

void hop_edges(const struct skeleton *skeleton, const struct hop *hop, uint32_t *edges)
{
    uint32_t trail = hop->trail;
    for (uint32_t i = hop->steps; i-- > 0; trail = skeleton->trails.items[trail].before) {
        edges[i] = skeleton->trails.items[trail].edge;
    }
}
