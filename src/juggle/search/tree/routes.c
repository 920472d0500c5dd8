/*
 * The tree of routes: fairly long plain primes, followed from vertex to vertex (see atlas.h).
 *
 * Each run of free vertices along a ring must end in a link or be missed, so it owes a state. The slack is
 * the states that the period can still spare beyond those debts. A run that no link of loss 1 can leave for
 * the start of another will cost one more, and likewise one that none can enter. The root's children are the
 * least vertices of the primes.
 */
#include "juggle/search/rotation.h"
#include "juggle/search/tree/atlas.h"
#include "juggle/search/tree/tree.h"

enum { MOST_SLACK_TO_LOOK_AHEAD = 3, LEVELS_A_SPARE_STATE = 2 };

struct waypoint {
    const struct leg *leg; /* that led here, or to the leaf */
    uint32_t at, steps;
    int32_t slack;
    uint64_t free;
    uint64_t untouched;    /* the free vertices of the rings that have no others */
    uint64_t starts, ends; /* of the runs in the other rings; they may also hold vertices that are not free */
};

struct routes {
    struct hunt hunt;
    struct atlas atlas;
    struct waypoint path[ATLAS_MOST_VERTICES + 2];
    uint32_t *walked, *cycle;
};

static void *open_routes(struct job *job, const struct hunt *hunt, uint32_t *depth)
{
    struct routes *routes = job_alloc(job, 1, sizeof *routes);
    if (!routes || !atlas_build(job, &routes->atlas, hunt->space)) {
        return NULL;
    }
    *depth = routes->atlas.skeleton.vertex_count + 1;
    routes->hunt = *hunt;
    routes->walked = job_alloc(job, hunt->steps, sizeof *routes->walked);
    routes->cycle = job_alloc(job, hunt->steps, sizeof *routes->cycle);
    return job_ok(job) ? routes : NULL;
}

static enum descent choose_origin(struct routes *routes, uint32_t origin)
{
    const struct atlas *atlas = &routes->atlas;
    uint32_t vertices = atlas->skeleton.vertex_count;
    if (origin >= (routes->hunt.space->required & FEATURE_GROUND ? 1 : vertices)) {
        return DESCENT_NONE;
    }
    const struct station *home = &atlas->stations[origin];
    struct waypoint point = {.at = origin, .slack = -(int32_t)routes->hunt.steps};
    for (uint32_t vertex = origin; vertex < vertices; vertex++) {
        const struct station *station = &atlas->stations[vertex];
        point.slack += (int32_t)(station->states_in + station->states_out - (atlas->ring_tops >> vertex & 1));
        point.free |= (uint64_t)(vertex > origin) << vertex;
    }
    for (uint32_t vertex = origin; vertex < vertices; vertex++) {
        point.starts |= (uint64_t) !(atlas->stations[vertex].before & point.free) << vertex;
        point.ends |= (uint64_t) !(atlas->stations[vertex].after & point.free) << vertex;
    }
    point.untouched = point.free & ~home->ring;
    /* The run that ends before the origin owes nothing if it can shift into it. */
    point.slack += (home->before & point.free) != 0;
    routes->path[1] = point;
    return point.slack >= 0 ? DESCENT_BRANCH : DESCENT_NONE;
}

/* Whether the slack can pay for the untouched rings, and the `tips` of other runs, that are not served. */
static inline bool can_serve(const struct atlas *atlas, const struct waypoint *point, uint64_t tips,
                             uint64_t served)
{
    uint64_t rings = point->untouched & atlas->ring_tops & ~atlas_rings(atlas, point->untouched & served);
    uint64_t owing = (tips & ~served) | rings;
    for (int32_t paid = 0; paid < MOST_SLACK_TO_LOOK_AHEAD; paid++) {
        owing &= owing - (paid < point->slack);
    }
    return owing == 0;
}

/* A shift serves too: out of the present vertex, or into the origin. */
static inline bool can_pay(const struct routes *routes, const struct waypoint *point)
{
    const struct atlas *atlas = &routes->atlas;
    uint64_t origin = UINT64_C(1) << routes->path[1].at;
    uint64_t last = atlas->stations[routes->path[1].at].before & point->free;
    uint64_t starts = (point->starts & point->free) | origin;
    uint64_t ends = point->ends & point->free;
    uint64_t leavable = atlas_neighbours(atlas->sources, starts | point->untouched) | last;
    uint64_t enterable =
        atlas_neighbours(atlas->targets, ends | point->untouched | UINT64_C(1) << point->at) |
        atlas->stations[point->at].after | (last ? origin : 0);
    return can_serve(atlas, point, ends, leavable) && can_serve(atlas, point, starts, enterable);
}

TREE_STEP enum descent descend_routes(void *tree, uint32_t depth, uint32_t *choice)
{
    struct routes *routes = tree;
    if (depth == 0) {
        /* The ground state is the first vertex. */
        *choice += *choice == 0 && routes->hunt.space->banned & FEATURE_GROUND;
        return choose_origin(routes, *choice);
    }
    struct waypoint *here = &routes->path[depth];
    const struct station *station = &routes->atlas.stations[here->at];
    const struct leg *legs = routes->atlas.legs.items + station->first_leg;
    int32_t means = here->slack + !(station->after & here->free);
    uint32_t steps_left = routes->hunt.steps - here->steps;
    for (uint32_t i = *choice; i < station->legs && legs[i].loss <= means; i++) {
        const struct leg *leg = &legs[i];
        bool splits_a_run = !((here->starts | here->untouched) >> leg->to & 1);
        int32_t slack = means - leg->loss - splits_a_run;
        *choice = i;
        if ((here->free >> leg->to & 1) & (slack >= 0) & (leg->steps < steps_left)) {
            const struct station *next = &routes->atlas.stations[leg->to];
            here[1] = (struct waypoint){leg,
                                        leg->to,
                                        here->steps + leg->steps,
                                        slack,
                                        here->free & ~(UINT64_C(1) << leg->to),
                                        here->untouched & ~next->ring,
                                        here->starts | next->after,
                                        here->ends | next->before};
            if (slack > MOST_SLACK_TO_LOOK_AHEAD || can_pay(routes, here + 1)) {
                return DESCENT_BRANCH;
            }
        } else if (leg->steps == steps_left && leg->to == routes->path[1].at) {
            here[1].leg = leg;
            return DESCENT_LEAF;
        }
    }
    return DESCENT_NONE;
}

/* A waypoint holds all that there is to know. */
TREE_STEP void ascend_routes(void *tree, uint32_t depth)
{
    (void)tree;
    (void)depth;
}

TREE_STEP size_t reap_routes(void *tree, uint32_t depth, struct harvest *harvest)
{
    struct routes *routes = tree;
    const struct skeleton *skeleton = &routes->atlas.skeleton;
    if (!harvest->printer) {
        return 1;
    }
    for (const struct waypoint *point = routes->path + 1; point <= routes->path + depth; point++) {
        cycle_lay_hop(skeleton, point[1].leg->hop, point->steps, routes->hunt.steps, routes->walked);
    }
    cycle_rotate_least(routes->walked, routes->hunt.steps, routes->cycle);
    return printer_take(harvest->printer, routes->cycle, harvest->lines);
}

static void explore_routes(void *tree, struct cursor *cursor, struct harvest *harvest)
{
    tree_explore(tree, cursor, harvest, descend_routes, ascend_routes, reap_routes);
}

static uint32_t routes_handicap(const void *tree, uint32_t depth)
{
    const struct routes *routes = tree;
    return (uint32_t)(routes->path[1].slack - routes->path[depth + 1].slack) * LEVELS_A_SPARE_STATE;
}

const struct tree_kind ROUTE_TREE = {open_routes, descend_routes, ascend_routes, explore_routes,
                                     .handicap = routes_handicap};
