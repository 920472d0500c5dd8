/*
 * The tree of holes: long primes, found through the loops that they leave out (see maze.h).
 *
 * The slack is how far the period falls short of the bound. The first state of a loop in each ring is free;
 * every other costs one of the slack, as do all but one of the states of a ring that is missed whole.
 * Each loop starts at the least of the loops' vertices in the rings touched so far, and lesser vertices are
 * blocked, so each set of loops is met once. A set is a leaf if what it leaves over is one cycle.
 *
 * Once the slack is spent, each remaining ring must be entered and left by hops of one step. The search then
 * looks ahead: it blocks each vertex that has no such hop in or out, and those that depended on it, and turns
 * back when some ring has no vertex left.
 */
#include "juggle/search/tree/maze.h"
#include "juggle/search/tree/tree.h"

enum { RINGS_WORTH_A_LOOK = 20 };

struct level {
    uint32_t at;     /* NO_NUMBER between loops */
    uint32_t origin; /* of the loop */
    uint32_t slack;
    uint32_t debt;         /* the cost of missing all the untouched rings */
    uint32_t link;         /* of the hop that led here */
    uint32_t links, rings; /* taken and touched so far */
    uint32_t undo;         /* the length of `closed` on arrival at the level above */
    bool loop_has_link, looks_ahead;
};

struct holes {
    struct hunt hunt;
    struct maze maze;
    bool is_super;
    struct level *levels;
    uint16_t
        *is_closed;   /* for each vertex, whether it is blocked; then for each ring, whether it is touched */
    uint32_t *closed; /* the same as a list, in the order of closing */
    uint32_t closed_count;
    uint32_t *exits; /* by state: the edge that the prime takes; the shift between calls */
    uint32_t *walked, *cycle;
};

static void *open_holes(struct job *job, const struct hunt *hunt, uint32_t *depth)
{
    const struct space *space = hunt->space;
    struct holes *holes = job_alloc(job, 1, sizeof *holes);
    if (!holes || !maze_build(job, &holes->maze, space)) {
        return NULL;
    }
    size_t closables = (size_t)holes->maze.vertex_count + holes->maze.ring_count;
    *depth = 2 * holes->maze.vertex_count + 2;
    holes->hunt = *hunt;
    holes->is_super = space->request->kind == PATTERNS_SUPERPRIME;
    holes->levels = job_alloc(job, (size_t)*depth + 1, sizeof *holes->levels);
    holes->is_closed = job_alloc(job, closables, sizeof *holes->is_closed);
    holes->closed = job_alloc(job, closables, sizeof *holes->closed);
    holes->exits = job_alloc(job, space->states.count, sizeof *holes->exits);
    holes->walked = job_alloc(job, hunt->steps, sizeof *holes->walked);
    holes->cycle = job_alloc(job, hunt->steps, sizeof *holes->cycle);
    if (!job_ok(job)) {
        return NULL;
    }
    for (uint32_t state = 0; state < space->states.count; state++) {
        holes->exits[state] = space->first_edge[state];
    }
    uint32_t bound = space_prime_bound(space);
    holes->levels[0] = (struct level){.at = NO_NUMBER, .slack = bound - hunt->steps, .debt = bound};
    return holes;
}

static inline void close_one(struct holes *holes, uint32_t closable)
{
    holes->is_closed[closable] = 1;
    holes->closed[holes->closed_count++] = closable;
}

static inline void reopen(struct holes *holes, uint32_t count)
{
    while (holes->closed_count > count) {
        holes->is_closed[holes->closed[--holes->closed_count]] = 0;
    }
}

static inline bool is_touched(const struct holes *holes, uint32_t ring)
{
    return holes->is_closed[holes->maze.vertex_count + ring];
}

/* Looking ahead. */

static inline bool has_support(const struct holes *holes, const struct neighbours *side, uint32_t vertex,
                               uint32_t end_of_path)
{
    for (uint32_t i = side->first[vertex]; i < side->first[vertex + 1]; i++) {
        if (!holes->is_closed[side->vertices[i]] || side->vertices[i] == end_of_path) {
            return true;
        }
    }
    return false;
}

/* Blocks a vertex of an untouched ring. False if it was the last. */
static inline bool give_up(struct holes *holes, uint32_t vertex)
{
    const struct maze *maze = &holes->maze;
    uint32_t ring = maze->ring_of[vertex];
    close_one(holes, vertex);
    for (uint32_t other = maze->first_vertex[ring]; other < maze->first_vertex[ring + 1]; other++) {
        if (!holes->is_closed[other]) {
            return true;
        }
    }
    return false;
}

/* Gives up those neighbours of `lost` on one side that now have no support on the other. */
static inline bool spread(struct holes *holes, const struct neighbours *side,
                          const struct neighbours *other_side, uint32_t lost, uint32_t end_of_path)
{
    for (uint32_t i = side->first[lost]; i < side->first[lost + 1]; i++) {
        uint32_t vertex = side->vertices[i];
        if (!holes->is_closed[vertex] && !has_support(holes, other_side, vertex, end_of_path) &&
            !give_up(holes, vertex)) {
            return false;
        }
    }
    return true;
}

/* Draws the consequences of all that was closed from place `next` on. */
static bool settle(struct holes *holes, const struct level *level, uint32_t next)
{
    const struct maze *maze = &holes->maze;
    for (; next < holes->closed_count; next++) {
        uint32_t lost = holes->closed[next];
        if (lost < maze->vertex_count && !(spread(holes, &maze->after, &maze->before, lost, level->at) &&
                                           spread(holes, &maze->before, &maze->after, lost, level->origin))) {
            return false;
        }
    }
    return has_support(holes, &maze->before, level->origin, level->at);
}

static void block_ring(struct holes *holes, uint32_t ring)
{
    for (uint32_t vertex = holes->maze.first_vertex[ring]; vertex < holes->maze.first_vertex[ring + 1];
         vertex++) {
        if (!holes->is_closed[vertex]) {
            close_one(holes, vertex);
        }
    }
}

static bool look_afresh(struct holes *holes, const struct level *level)
{
    const struct maze *maze = &holes->maze;
    for (uint32_t ring = 0; ring < maze->ring_count; ring++) {
        if (is_touched(holes, ring)) {
            block_ring(holes, ring);
        }
    }
    uint32_t next = holes->closed_count;
    for (uint32_t vertex = 0; vertex < maze->vertex_count; vertex++) {
        if (!holes->is_closed[vertex] &&
            !(has_support(holes, &maze->before, vertex, level->at) &&
              has_support(holes, &maze->after, vertex, level->origin)) &&
            !give_up(holes, vertex)) {
            return false;
        }
    }
    return settle(holes, level, next);
}

/* Whether the search should go on from the new level. If not, what that closed is opened again. */
static inline bool looks_hopeful(struct holes *holes, const struct level *above, struct level *level)
{
    const struct maze *maze = &holes->maze;
    bool is_hopeful = true;
    if (above->looks_ahead) {
        block_ring(holes, maze->ring_of[level->at]);
        is_hopeful = spread(holes, &maze->after, &maze->before, above->at, level->at) &&
                     settle(holes, level, level->undo);
    } else if (level->slack == 0 && maze->ring_count - level->rings >= RINGS_WORTH_A_LOOK) {
        level->looks_ahead = true;
        is_hopeful = look_afresh(holes, level);
    }
    if (!is_hopeful) {
        reopen(holes, level->undo);
    }
    return is_hopeful;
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

static const uint32_t *holes_leaf(void *tree, uint32_t depth)
{
    struct holes *holes = tree;
    walk_prime(holes, depth);
    cycle_rotate_least(holes->walked, holes->hunt.steps, holes->cycle);
    return holes->cycle;
}

/* Steps. */

static inline void arrive(struct holes *holes, struct level *level, uint32_t vertex, uint32_t ring)
{
    level->at = vertex;
    close_one(holes, vertex);
    if (!is_touched(holes, ring)) {
        close_one(holes, holes->maze.vertex_count + ring);
        level->debt -= holes->maze.spare[ring];
        level->rings++;
    }
}

/* The first loop may start anywhere, if the slack pays for missing all the rings before. */
static bool pay_for_origin(struct holes *holes, uint32_t depth, struct level *level, uint32_t origin)
{
    const struct maze *maze = &holes->maze;
    uint32_t cost = depth > 0;
    for (uint32_t ring = 0; depth == 0 && ring < maze->ring_of[origin]; ring++) {
        cost += maze->spare[ring];
        level->debt -= maze->spare[ring];
        close_one(holes, maze->vertex_count + ring);
    }
    for (uint32_t vertex = 0; vertex < origin; vertex++) {
        if (!holes->is_closed[vertex] && (depth == 0 || is_touched(holes, maze->ring_of[vertex]))) {
            close_one(holes, vertex);
        }
    }
    bool can_pay = cost <= level->slack;
    level->slack -= cost;
    return can_pay;
}

/* Choice 0 is to have no more loops; each other is a vertex plus one. */
static enum descent begin_loop(struct holes *holes, uint32_t depth, uint32_t *choice)
{
    const struct maze *maze = &holes->maze;
    const struct level *above = &holes->levels[depth];
    struct level *level = &holes->levels[depth + 1];
    if (*choice == 0 && depth > 0 && is_leaf(holes, depth)) {
        return DESCENT_LEAF;
    }
    if (depth > 0 && (above->slack == 0 || holes->is_super)) {
        return DESCENT_NONE;
    }
    for (uint32_t origin = *choice > 0 ? *choice - 1 : 0; origin < maze->vertex_count; origin++) {
        if (holes->is_closed[origin] || (depth > 0 && !is_touched(holes, maze->ring_of[origin]))) {
            continue;
        }
        *level = *above;
        level->origin = origin;
        level->link = NO_NUMBER;
        level->undo = holes->closed_count;
        level->loop_has_link = false;
        if (!pay_for_origin(holes, depth, level, origin)) {
            reopen(holes, level->undo);
            break;
        }
        arrive(holes, level, origin, maze->ring_of[origin]);
        if (looks_hopeful(holes, above, level)) {
            *choice = origin + 1;
            return DESCENT_BRANCH;
        }
    }
    return DESCENT_NONE;
}

static inline bool take_hop(struct holes *holes, const struct level *above, struct level *level,
                            const struct maze_hop *hop)
{
    bool closes = hop->to == above->origin;
    bool is_link = hop->link != NO_NUMBER;
    bool revisits = !closes && is_touched(holes, hop->ring);
    uint32_t cost = hop->steps - 1 + revisits;
    if (cost > above->slack ||
        (revisits && is_link && holes->is_super && hop->ring != holes->maze.ring_of[above->origin])) {
        return false;
    }
    *level = *above;
    level->slack -= cost;
    level->link = hop->link;
    level->links += is_link;
    level->loop_has_link |= is_link;
    level->undo = holes->closed_count;
    if (closes) {
        level->at = NO_NUMBER;
        return level->loop_has_link && (level->slack > 0 || level->debt == 0);
    }
    arrive(holes, level, hop->to, hop->ring);
    return looks_hopeful(holes, above, level);
}

static inline enum descent descend_holes(void *tree, uint32_t depth, uint32_t *choice)
{
    struct holes *holes = tree;
    struct level *above = &holes->levels[depth];
    if (above->at == NO_NUMBER) {
        return begin_loop(holes, depth, choice);
    }
    const struct maze_hop *hops = holes->maze.hops.items + holes->maze.first_hop[above->at];
    uint32_t count = holes->maze.first_hop[above->at + 1] - holes->maze.first_hop[above->at];
    for (uint32_t i = *choice; i < count && hops[i].steps <= above->slack + 1; i++) {
        if ((!holes->is_closed[hops[i].to] || hops[i].to == above->origin) &&
            take_hop(holes, above, above + 1, &hops[i])) {
            *choice = i;
            return DESCENT_BRANCH;
        }
    }
    return DESCENT_NONE;
}

static inline void ascend_holes(void *tree, uint32_t depth)
{
    struct holes *holes = tree;
    reopen(holes, holes->levels[depth + 1].undo);
}

static void explore_holes(void *tree, struct cursor *cursor, struct harvest *harvest)
{
    tree_explore(tree, cursor, harvest, descend_holes, ascend_holes, holes_leaf);
}

static bool holes_heed_features(const struct hunt *hunt)
{
    const struct space *space = hunt->space;
    return (space->required & ~(uint32_t)FEATURE_LINK) == 0 && !(space->banned & FEATURE_GROUND);
}

const struct tree_kind HOLE_TREE = {open_holes, holes_heed_features, descend_holes, ascend_holes,
                                    explore_holes};
