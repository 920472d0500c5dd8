/*
 * The tree of walks. The root's children are the starting nodes; below each lies its corridor.
 *
 * A corridor has no dead ends, so only the kind of pattern can stop a walk: a prime's tokens (see turns.h)
 * or, where the start may recur, the need to remain the least of its rotations. That is tested as in the
 * Fredricksen-Kessler-Maiorana algorithm for necklaces.
 */
#include "juggle/search/tree/tree.h"
#include "juggle/search/tree/turns.h"

struct walk {
    struct job *job;
    struct hunt hunt;
    bool start_recurs, has_tokens;
    uint32_t start, laid; /* the chosen node, and that of the turns */
    struct turns turns;
    uint16_t *taken; /* by token; not bytes, whose stores the compiler must take to change anything */
    const struct turn **path; /* the turn that led to each depth, or to the leaf */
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
        .has_tokens = request_is_prime(space->request),
        .laid = NO_NUMBER,
        .taken = job_alloc(job, space_token_count(space), sizeof *walk->taken),
        .path = job_alloc(job, (size_t)*depth + 1, sizeof(const struct turn *)),
        .cycle = job_alloc(job, *depth, sizeof *walk->cycle),
        .repeat = job_alloc(job, *depth, sizeof *walk->repeat),
    };
    return turns_begin(job, &walk->turns, space, hunt->steps, hunt->only_counts) && job_ok(job) ? walk : NULL;
}

static enum descent choose_start(struct walk *walk, uint32_t *choice)
{
    const struct space *space = walk->hunt.space;
    uint32_t end = space->required & FEATURE_GROUND ? space->ground_nodes : space->node_count;
    for (uint32_t node = *choice; node < end; node++) {
        if (space_may_start(space, node, space->banned)) {
            walk->start = *choice = node;
            walk->path[1] = &walk->turns.entrance;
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

static inline void set_tokens(struct walk *walk, const struct turn *turn, bool are_taken)
{
    walk->taken[turn->state_token] = are_taken && turn->state_token != NO_TOKEN;
    walk->taken[turn->cycle_token] = are_taken && turn->cycle_token != NO_TOKEN;
}

TREE_STEP enum descent descend_walk(void *tree, uint32_t depth, uint32_t *choice)
{
    struct walk *walk = tree;
    if (depth == 0) {
        uint32_t node = *choice;
        enum descent descent = choose_start(walk, &node);
        *choice = node;
        return descent;
    }
    /* Laid only now, since cutting a search into units passes most starts without going down. */
    if (depth == 1 && walk->laid != walk->start &&
        !turns_lay(walk->job, &walk->turns, walk->laid = walk->start)) {
        return DESCENT_NONE;
    }
    const struct turn *last = walk->path[depth];
    for (uint32_t i = *choice; i < last->count; i++) {
        const struct turn *turn = &walk->turns.all.items[last->first + i];
        if ((walk->has_tokens && walk->taken[turn->state_token] | walk->taken[turn->cycle_token]) ||
            (walk->start_recurs && !stays_least(walk, depth - 1, turn->edge))) {
            continue;
        }
        *choice = i;
        walk->cycle[depth - 1] = turn->edge;
        walk->path[depth + 1] = turn;
        if (turn->is_last) {
            return DESCENT_LEAF;
        }
        if (walk->has_tokens) {
            set_tokens(walk, turn, true);
        }
        return DESCENT_BRANCH;
    }
    return DESCENT_NONE;
}

TREE_STEP void ascend_walk(void *tree, uint32_t depth)
{
    struct walk *walk = tree;
    if (walk->has_tokens) {
        set_tokens(walk, walk->path[depth + 1], false);
    }
}

TREE_STEP const uint32_t *walk_leaf(void *tree, uint32_t depth)
{
    (void)depth;
    return ((const struct walk *)tree)->cycle;
}

TREE_STEP uint32_t walk_worth(void *tree, uint32_t depth)
{
    struct walk *walk = tree;
    const struct turn *turn = walk->path[depth + 1];
    const struct tail *tails = walk->turns.tails.items + turn->first;
    uint32_t worth = 0;
    set_tokens(walk, turn, true);
    for (const struct tail *tail = tails; tail < tails + turn->count; tail++) {
        unsigned clashes = 0;
        for (size_t i = 0; i < TAIL_TOKENS; i++) {
            clashes |= walk->taken[tail->tokens[i]];
        }
        worth += clashes ^ 1;
    }
    set_tokens(walk, turn, false);
    return worth;
}

static void explore_walk(void *tree, struct cursor *cursor, struct harvest *harvest)
{
    tree_explore(tree, cursor, harvest, descend_walk, ascend_walk, walk_leaf, walk_worth);
}

/* Only a shift cycle has no link, and its period divides the height. */
static bool walk_heeds_features(const struct hunt *hunt)
{
    uint32_t certain = FEATURE_GROUND | (hunt->space->depth % hunt->steps != 0 ? FEATURE_LINK : 0);
    return (hunt->space->required & ~certain) == 0;
}

const struct tree_kind WALK_TREE = {open_walk, walk_heeds_features, descend_walk, ascend_walk, explore_walk};
