/*
 * The tree of holes: long primes, found through the loops that they leave out (see maze.h).
 *
 * The slack is how far the period falls short of the bound. The first state of a loop in each ring is free;
 * every other costs one of the slack, as do all but one of the states of a ring that is missed whole.
 * Each loop starts at the least of the loops' vertices in the rings touched so far, and lesser vertices are
 * blocked, so each set of loops is met once. A set is a leaf if what it leaves over is one cycle.
 */
#include "juggle/search/rotation.h"
#include "juggle/search/tree/outlook.h"
#include "juggle/search/tree/tree.h"

#include <string.h>

struct level {
    uint32_t at;     /* NO_NUMBER between loops */
    uint32_t origin; /* of the loop */
    uint32_t slack;
    uint32_t allowance;    /* the most that the next hop may cost */
    uint32_t debt;         /* the cost of missing all the untouched rings */
    uint32_t link;         /* of the hop that led here */
    uint32_t links, rings; /* taken and touched so far */
    uint32_t undo;         /* the length of `blocked` at the level above */
    bool loop_has_link, touched_ring;
};

struct holes {
    struct hunt hunt;
    struct maze maze;
    struct outlook outlook;
    bool (*check)(const struct outlook *outlook, struct prospect *prospect);
    bool is_super;
    struct level *levels;
    uint64_t *alive;      /* by depth: the outlook's set, at levels that have no slack */
    uint64_t *untouched;  /* rings */
    uint16_t *is_blocked; /* by vertex; not bytes, whose stores the compiler must take to change anything */
    uint32_t *blocked;    /* the same as a list */
    uint32_t blocked_count;
    uint32_t *exits; /* by state: the edge that the prime takes; the shift between calls */
    uint32_t *walked, *cycle;
};

static void *open_holes(struct job *job, const struct hunt *hunt, uint32_t *depth)
{
    const struct space *space = hunt->space;
    struct holes *holes = job_alloc(job, 1, sizeof *holes);
    if (!holes || !maze_build(job, &holes->maze, space) ||
        !outlook_begin(job, &holes->outlook, &holes->maze)) {
        return NULL;
    }
    uint32_t vertices = holes->maze.vertex_count;
    *depth = 2 * vertices + 2;
    holes->hunt = *hunt;
    holes->check = KERNEL_FOR(job, outlook_check);
    holes->is_super = space->request->kind == PATTERNS_SUPERPRIME;
    holes->levels = job_alloc(job, (size_t)*depth + 1, sizeof *holes->levels);
    holes->alive = job_alloc(job, (size_t)*depth + 1, holes->outlook.words * sizeof *holes->alive);
    holes->untouched = job_alloc(job, holes->outlook.ring_words, sizeof *holes->untouched);
    holes->is_blocked = job_alloc(job, vertices, sizeof *holes->is_blocked);
    holes->blocked = job_alloc(job, vertices, sizeof *holes->blocked);
    holes->exits = job_alloc(job, space->states.count, sizeof *holes->exits);
    holes->walked = job_alloc(job, hunt->steps, sizeof *holes->walked);
    holes->cycle = job_alloc(job, hunt->steps, sizeof *holes->cycle);
    if (!job_ok(job)) {
        return NULL;
    }
    memcpy(holes->exits, space->first_edge, space->states.count * sizeof *holes->exits);
    uint32_t bound = space_prime_bound(space);
    holes->levels[0] = (struct level){.at = NO_NUMBER, .slack = bound - hunt->steps, .debt = bound};
    return holes;
}

/* Leaves. */

static void set_exits(struct holes *holes, uint32_t depth, bool to_links)
{
    const struct space *space = holes->hunt.space;
    for (uint32_t i = 1; i <= depth; i++) {
        uint32_t link = holes->levels[i].link;
        if (link != NO_NUMBER) {
            uint32_t state = space->edges.items[link].from;
            holes->exits[state] = to_links ? link : space->first_edge[state];
        }
    }
}

/* Follows what the loops leave over, from one of its links. False if that is more than one cycle. */
static bool walk_prime(struct holes *holes, uint32_t depth)
{
    const struct space_edge *edges = holes->hunt.space->edges.items;
    uint32_t linked = depth;
    while (holes->levels[linked].link == NO_NUMBER) {
        linked--;
    }
    set_exits(holes, depth, true);
    uint32_t first = holes->levels[linked].link;
    uint32_t steps = 0;
    for (uint32_t edge = first; steps == 0 || edge != first; edge = holes->exits[edges[edge].to]) {
        holes->walked[steps++] = edge;
    }
    set_exits(holes, depth, false);
    return steps == holes->hunt.steps;
}

/* With one hole in each ring, what is left over is one cycle, and a superprime. */
static bool is_leaf(struct holes *holes, uint32_t depth)
{
    const struct level *level = &holes->levels[depth];
    return level->slack == level->debt &&
           (level->links == level->rings || (!holes->is_super && walk_prime(holes, depth)));
}

TREE_STEP size_t reap_holes(void *tree, uint32_t depth, struct harvest *harvest)
{
    struct holes *holes = tree;
    if (!harvest->printer) {
        return 1;
    }
    walk_prime(holes, depth);
    cycle_rotate_least(holes->walked, holes->hunt.steps, holes->cycle);
    return printer_take(harvest->printer, holes->cycle, harvest->lines);
}

/* Steps. */

static inline void block(struct holes *holes, uint32_t vertex)
{
    holes->is_blocked[vertex] = 1;
    holes->blocked[holes->blocked_count++] = vertex;
}

TREE_STEP void ascend_holes(void *tree, uint32_t depth)
{
    struct holes *holes = tree;
    const struct level *level = &holes->levels[depth + 1];
    while (holes->blocked_count > level->undo) {
        holes->is_blocked[holes->blocked[--holes->blocked_count]] = 0;
    }
    if (level->touched_ring) {
        flip_bit(holes->untouched, holes->maze.ring_of[level->at]);
    }
}

static inline struct level *begin_level(struct holes *holes, uint32_t depth, uint32_t cost, uint32_t link)
{
    const struct level *above = &holes->levels[depth];
    struct level *level = &holes->levels[depth + 1];
    *level = (struct level){.at = NO_NUMBER,
                            .origin = above->origin,
                            .slack = above->slack - cost,
                            .debt = above->debt,
                            .link = link,
                            .links = above->links + (link != NO_NUMBER),
                            .rings = above->rings,
                            .undo = holes->blocked_count,
                            .loop_has_link =
                                above->at != NO_NUMBER && (above->loop_has_link || link != NO_NUMBER)};
    return level;
}

/* Finishes the level below `depth`, or takes it back and returns false if it has no future. */
static inline bool arrive(struct holes *holes, uint32_t depth, uint32_t vertex, uint32_t ring)
{
    struct level *level = &holes->levels[depth + 1];
    level->at = vertex;
    level->allowance = level->slack;
    level->touched_ring = has_bit(holes->untouched, ring);
    block(holes, vertex);
    if (level->touched_ring) {
        flip_bit(holes->untouched, ring);
        level->debt -= holes->maze.spare[ring];
        level->rings++;
    }
    /* So much slack could pay for whatever the outlook might find. */
    if (2 * level->slack > holes->maze.ring_count - level->rings) {
        return true;
    }
    uint64_t *alive = holes->alive + (size_t)depth * holes->outlook.words;
    struct prospect prospect = {holes->untouched,
                                vertex,
                                level->origin,
                                level->slack,
                                depth > 0 && level[-1].slack == 0 ? alive : NULL,
                                alive + holes->outlook.words};
    if (!holes->check(&holes->outlook, &prospect)) {
        ascend_holes(holes, depth);
        return false;
    }
    level->allowance -= prospect.exits_owed;
    return true;
}

/* The first loop may start anywhere, if the slack pays for missing all the rings before. */
static uint32_t miss_rings_before(struct holes *holes, uint32_t origin)
{
    const struct maze *maze = &holes->maze;
    uint32_t cost = 0;
    memset(holes->untouched, 0, holes->outlook.ring_words * sizeof *holes->untouched);
    for (uint32_t ring = 0; ring < maze->ring_count; ring++) {
        if (ring < maze->ring_of[origin]) {
            cost += maze->spare[ring];
        } else {
            flip_bit(holes->untouched, ring);
        }
    }
    return cost;
}

static bool may_be_origin(const struct holes *holes, uint32_t depth, uint32_t vertex)
{
    return !holes->is_blocked[vertex] &&
           (depth == 0 || !has_bit(holes->untouched, holes->maze.ring_of[vertex]));
}

/* Choice 0 is to have no more loops; each other is a vertex plus one. */
static enum descent begin_loop(struct holes *holes, uint32_t depth, uint32_t *choice)
{
    if (*choice == 0 && depth > 0 && is_leaf(holes, depth)) {
        return DESCENT_LEAF;
    }
    for (uint32_t origin = *choice > 0 ? *choice - 1 : 0; origin < holes->maze.vertex_count; origin++) {
        uint32_t cost = depth > 0 ? 1 : miss_rings_before(holes, origin);
        if (cost > holes->levels[depth].slack || (depth > 0 && holes->is_super)) {
            break;
        }
        if (!may_be_origin(holes, depth, origin)) {
            continue;
        }
        struct level *level = begin_level(holes, depth, cost, NO_NUMBER);
        level->origin = origin;
        level->debt -= depth > 0 ? 0 : cost;
        if (!arrive(holes, depth, origin, holes->maze.ring_of[origin])) {
            continue;
        }
        for (uint32_t lesser = 0; lesser < origin; lesser++) {
            if (may_be_origin(holes, depth, lesser)) {
                block(holes, lesser);
            }
        }
        *choice = origin + 1;
        return DESCENT_BRANCH;
    }
    return DESCENT_NONE;
}

static inline bool take_hop(struct holes *holes, uint32_t depth, const struct maze_hop *hop)
{
    const struct level *above = &holes->levels[depth];
    if (hop->to == above->origin) {
        const struct level *level = begin_level(holes, depth, hop->steps - 1, hop->link);
        return level->loop_has_link && (level->slack > 0 || level->debt == 0);
    }
    if (above->slack == 0
            ? !has_bit(holes->alive + (size_t)depth * holes->outlook.words, holes->outlook.bit_of[hop->to])
            : holes->is_blocked[hop->to]) {
        return false;
    }
    bool revisits = !has_bit(holes->untouched, hop->ring);
    if (holes->maze.is_direct && (revisits || above->debt == above->slack)) {
        return false;
    }
    uint32_t cost = hop->steps - 1 + revisits;
    /* A superprime comes back by a link only to the ring where it began, in the middle of a hole. */
    if (cost > above->allowance || (holes->is_super && revisits && hop->link != NO_NUMBER &&
                                    hop->ring != holes->maze.ring_of[above->origin])) {
        return false;
    }
    begin_level(holes, depth, cost, hop->link);
    return arrive(holes, depth, hop->to, hop->ring);
}

TREE_STEP enum descent descend_holes(void *tree, uint32_t depth, uint32_t *choice)
{
    struct holes *holes = tree;
    const struct level *above = &holes->levels[depth];
    if (above->at == NO_NUMBER) {
        return begin_loop(holes, depth, choice);
    }
    const struct maze_hop *hops = holes->maze.hops.items + holes->maze.first_hop[above->at];
    uint32_t count = holes->maze.first_hop[above->at + 1] - holes->maze.first_hop[above->at];
    for (uint32_t i = *choice; i < count && hops[i].steps <= above->allowance + 1; i++) {
        if (take_hop(holes, depth, &hops[i])) {
            *choice = i;
            return DESCENT_BRANCH;
        }
    }
    return DESCENT_NONE;
}

static void explore_holes(void *tree, struct cursor *cursor, struct harvest *harvest)
{
    tree_explore(tree, cursor, harvest, descend_holes, ascend_holes, reap_holes);
}

const struct tree_kind HOLE_TREE = {open_holes, descend_holes, ascend_holes, explore_holes};
