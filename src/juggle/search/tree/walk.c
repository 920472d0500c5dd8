/*
 * The tree of walks. The root's children are the starting nodes; below each lies its corridor.
 *
 * A corridor has no dead ends, so only the kind of pattern can stop a walk. A prime takes a token for each
 * state that it could visit twice, and a superprime also one for each shift cycle that it enters by a link.
 * Where the start may recur, the walk must remain the least of its rotations, which is tested as in the
 * Fredricksen-Kessler-Maiorana algorithm for necklaces.
 */
#include "juggle/search/tree/corridor.h"
#include "juggle/search/tree/tree.h"

enum { NO_TOKEN = 0 };

/* A door of the corridor, with all that a step needs in one place. */
struct turn {
    uint32_t first, count; /* the turns that follow; none at the end */
    uint32_t state_token, cycle_token;
    uint32_t edge;
};

struct walk {
    struct job *job;
    struct hunt hunt;
    bool start_recurs;
    uint32_t start, dug; /* the chosen node, and that of the corridor */
    struct corridor corridor;
    ARRAY(struct turn) turns;
    struct turn entrance;
    uint32_t *stops_in; /* by state; all 0 between digs */
    uint16_t *taken;    /* by token; not bytes, whose stores the compiler must take to change anything */
    const struct turn **path; /* the turn that led to each depth */
    uint32_t *cycle;
    uint32_t *repeat; /* by length: the period of the walk so far */
};

static void *open_walk(struct job *job, const struct hunt *hunt, uint32_t *depth)
{
    const struct space *space = hunt->space;
    struct walk *walk = job_alloc(job, 1, sizeof *walk);
    if (!walk) {
        return NULL;
    }
    *depth = hunt->steps + 1;
    *walk = (struct walk){
        .job = job,
        .hunt = *hunt,
        .start_recurs = space->request->kind == PATTERNS_ALL,
        .dug = NO_NUMBER,
        .stops_in = job_alloc(job, space->states.count, sizeof *walk->stops_in),
        .taken =
            job_alloc(job, (size_t)space->states.count + space->shift_cycle_count + 1, sizeof *walk->taken),
        .path = job_alloc(job, *depth, sizeof(const struct turn *)),
        .cycle = job_alloc(job, *depth, sizeof *walk->cycle),
        .repeat = job_alloc(job, *depth, sizeof *walk->repeat),
    };
    return corridor_begin(job, &walk->corridor, space, hunt->steps) && job_ok(job) ? walk : NULL;
}

/* A state that has one way out needs no token: if it recurred, so would the next. */
static uint32_t state_token(const struct walk *walk, const struct stop *stop)
{
    const struct space *space = walk->hunt.space;
    uint32_t state = space->state_of[stop->node];
    uint32_t ways_out =
        space->first_edge[space->first_node[state + 1]] - space->first_edge[space->first_node[state]];
    bool may_recur = stop->count > 0 && walk->stops_in[state] > 1 && ways_out > 1;
    return request_is_prime(space->request) && may_recur ? 1 + state : NO_TOKEN;
}

static uint32_t cycle_token(const struct space *space, const struct space_edge *edge)
{
    bool enters = space->request->kind == PATTERNS_SUPERPRIME && edge->features & FEATURE_LINK;
    return enters ? 1 + space->states.count + space->shift_cycle[edge->to] : NO_TOKEN;
}

/* A count need not see every throw, so a turn absorbs the next where that is forced and their tokens fit. */
static void absorb_forced_turn(const struct walk *walk, struct turn *turn)
{
    if (turn->count != 1) {
        return;
    }
    const struct turn *next = &walk->turns.items[turn->first];
    if (!(turn->state_token && next->state_token) && !(turn->cycle_token && next->cycle_token)) {
        *turn = (struct turn){next->first, next->count, turn->state_token | next->state_token,
                              turn->cycle_token | next->cycle_token, turn->edge};
    }
}

static bool dig(struct walk *walk)
{
    const struct space *space = walk->hunt.space;
    const struct corridor *corridor = &walk->corridor;
    walk->entrance = (struct turn){0};
    walk->dug = walk->start;
    if (!corridor_dig(walk->job, &walk->corridor, walk->start) ||
        !array_reserve(walk->job, &walk->turns, corridor->doors.count)) {
        return false;
    }
    for (size_t i = 0; i < corridor->stops.count; i++) {
        walk->stops_in[space->state_of[corridor->stops.items[i].node]]++;
    }
    for (size_t i = corridor->doors.count; i-- > 0;) {
        struct door door = corridor->doors.items[i];
        const struct stop *stop = &corridor->stops.items[door.stop];
        walk->turns.items[i] = (struct turn){stop->first, stop->count, state_token(walk, stop),
                                             cycle_token(space, &space->edges.items[door.edge]), door.edge};
        if (walk->hunt.only_counts && !walk->start_recurs) {
            absorb_forced_turn(walk, &walk->turns.items[i]);
        }
    }
    for (size_t i = 0; i < corridor->stops.count; i++) {
        walk->stops_in[space->state_of[corridor->stops.items[i].node]] = 0;
    }
    walk->entrance.count = corridor->stops.items[0].count;
    return true;
}

static enum descent choose_start(struct walk *walk, uint32_t *choice)
{
    const struct space *space = walk->hunt.space;
    uint32_t end = space->required & FEATURE_GROUND ? space->ground_nodes : space->node_count;
    for (; *choice < end; ++*choice) {
        if (space_may_start(space, *choice, space->banned)) {
            walk->start = *choice;
            walk->path[1] = &walk->entrance;
            return DESCENT_BRANCH;
        }
    }
    return DESCENT_NONE;
}

/* Whether a walk of `length` edges and then `edge` can still be the least of its rotations. */
static inline bool stays_least(struct walk *walk, uint32_t length, uint32_t edge)
{
    uint32_t period = walk->repeat[length];
    if (length > 0 && edge < walk->cycle[length - period]) {
        return false;
    }
    period = length == 0 || edge > walk->cycle[length - period] ? length + 1 : period;
    walk->repeat[length + 1] = period;
    return length + 1 < walk->hunt.steps || walk->hunt.steps % period == 0;
}

static inline enum descent descend_walk(void *tree, uint32_t depth, uint32_t *choice)
{
    struct walk *walk = tree;
    if (depth <= 1) {
        if (depth == 0) {
            return choose_start(walk, choice);
        }
        if (walk->dug != walk->start && !dig(walk)) {
            return DESCENT_NONE;
        }
    }
    const struct turn *last = walk->path[depth];
    for (uint32_t i = *choice; i < last->count; i++) {
        const struct turn *turn = &walk->turns.items[last->first + i];
        if (walk->taken[turn->state_token] | walk->taken[turn->cycle_token] ||
            (walk->start_recurs && !stays_least(walk, depth - 1, turn->edge))) {
            continue;
        }
        *choice = i;
        walk->cycle[depth - 1] = turn->edge;
        if (turn->count == 0) {
            return DESCENT_LEAF;
        }
        walk->taken[turn->state_token] = turn->state_token != NO_TOKEN;
        walk->taken[turn->cycle_token] = turn->cycle_token != NO_TOKEN;
        walk->path[depth + 1] = turn;
        return DESCENT_BRANCH;
    }
    return DESCENT_NONE;
}

static inline void ascend_walk(void *tree, uint32_t depth)
{
    struct walk *walk = tree;
    const struct turn *turn = walk->path[depth + 1];
    walk->taken[turn->state_token] = 0;
    walk->taken[turn->cycle_token] = 0;
}

static inline const uint32_t *walk_leaf(void *tree, uint32_t depth)
{
    (void)depth;
    return ((const struct walk *)tree)->cycle;
}

static void explore_walk(void *tree, struct cursor *cursor, struct harvest *harvest)
{
    tree_explore(tree, cursor, harvest, descend_walk, ascend_walk, walk_leaf);
}

/* Only a shift cycle has no link, and its period divides the height. */
static bool walk_heeds_features(const struct hunt *hunt)
{
    uint32_t certain = FEATURE_GROUND | (hunt->space->depth % hunt->steps != 0 ? FEATURE_LINK : 0);
    return (hunt->space->required & ~certain) == 0;
}

const struct tree_kind WALK_TREE = {open_walk, walk_heeds_features, descend_walk, ascend_walk, explore_walk};
