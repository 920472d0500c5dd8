/*
 * The tree of walks. The root's children are the starting nodes; below each lies its corridor.
 *
 * A corridor has no dead ends, so only the kind of pattern can stop a walk: a prime's tokens (see turns.h)
 * or, where the start may recur, the need to remain the least of its rotations. That is tested as in the
 * Fredricksen-Kessler-Maiorana algorithm for necklaces.
 */
#include "juggle/search/tree/tails.h"
#include "juggle/search/tree/tree.h"

enum { WALKS_A_UNIT = 1024, WALKS_A_BULK_UNIT = 4096 };

struct walk {
    struct job *job;
    struct hunt hunt;
    bool start_recurs, has_tokens;
    uint32_t start;
    struct turns turns;
    struct tails tails; /* in a hunt in bulk */
    token_mark *taken;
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
        .taken = job_alloc(job, space_token_count(space), sizeof *walk->taken),
        .path = job_alloc(job, (size_t)*depth + 1, sizeof(const struct turn *)),
        .cycle = job_alloc(job, *depth, sizeof *walk->cycle),
        .repeat = job_alloc(job, *depth, sizeof *walk->repeat),
    };
    bool ok = turns_begin(job, &walk->turns, space, hunt->steps) &&
              (!hunt->in_bulk || tails_begin(job, &walk->tails, space));
    return ok && job_ok(job) ? walk : NULL;
}

/* Done only on the way down, since cutting a search into units passes most starts by. */
static bool lay_start(struct walk *walk)
{
    if (walk->turns.start != walk->start && turns_lay(walk->job, &walk->turns, walk->start) &&
        walk->hunt.in_bulk) {
        tails_lay(walk->job, &walk->tails, &walk->turns);
    }
    walk->path[1] = job_ok(walk->job) ? &walk->turns.junctions.items->into : NULL;
    return job_ok(walk->job);
}

static uint64_t walk_worth(void *tree)
{
    struct walk *walk = tree;
    uint32_t walks = lay_start(walk) ? walk->turns.junctions.items->walks_out : 0;
    return walks / (walk->hunt.in_bulk ? WALKS_A_BULK_UNIT : WALKS_A_UNIT);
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

/* A walk that is not repeating its beginning stays least for as long as it avoids the start, as tails do. */
static inline bool ends_in_tails(const struct walk *walk, uint32_t length, const struct turn *turn)
{
    return walk->hunt.in_bulk && walk->tails.of_stop.items[turn->stop].exists &&
           (!walk->start_recurs || walk->repeat[length] == length);
}

TREE_STEP enum descent descend_walk(void *tree, uint32_t depth, uint32_t *choice)
{
    struct walk *walk = tree;
    if (depth == 0) {
        walk->start = *choice;
        bool is_found = find_start(walk->hunt.space, &walk->start);
        *choice = walk->start;
        return is_found ? DESCENT_BRANCH : DESCENT_NONE;
    }
    if (depth == 1 && !lay_start(walk)) {
        return DESCENT_NONE;
    }
    const struct turn *last = walk->path[depth];
    for (uint32_t i = *choice; i < last->count; i++) {
        const struct turn *turn = &walk->turns.all.items[last->first + i];
        if ((walk->has_tokens && turn_is_barred(walk->taken, turn)) ||
            (walk->start_recurs && !stays_least(walk, depth - 1, turn->edge))) {
            continue;
        }
        *choice = i;
        walk->cycle[depth - 1] = turn->edge;
        walk->path[depth + 1] = turn;
        if (turn->count == 0 || ends_in_tails(walk, depth, turn)) {
            return DESCENT_LEAF;
        }
        if (walk->has_tokens) {
            turn_mark(walk->taken, turn, true);
        }
        return DESCENT_BRANCH;
    }
    return DESCENT_NONE;
}

TREE_STEP void ascend_walk(void *tree, uint32_t depth)
{
    struct walk *walk = tree;
    if (walk->has_tokens && depth > 0) {
        turn_mark(walk->taken, walk->path[depth + 1], false);
    }
}

TREE_STEP size_t reap_walk(void *tree, uint32_t depth, struct harvest *harvest)
{
    struct walk *walk = tree;
    const struct turn *turn = walk->path[depth + 1];
    if (turn->count == 0) {
        return harvest->printer ? printer_take(harvest->printer, walk->cycle, harvest->lines) : 1;
    }
    turn_mark(walk->taken, turn, true);
    size_t count = tails_print(&walk->tails, turn->stop, walk->has_tokens ? walk->taken : NULL, walk->cycle,
                               depth, harvest->printer, harvest->lines);
    turn_mark(walk->taken, turn, false);
    return count;
}

static void explore_walk(void *tree, struct cursor *cursor, struct harvest *harvest)
{
    tree_explore(tree, cursor, harvest, descend_walk, ascend_walk, reap_walk);
}

const struct tree_kind WALK_TREE = {open_walk, descend_walk, ascend_walk, explore_walk, .worth = walk_worth};
