#include "juggle/search/tree/climber.h"

enum { ESTIMATED_ROOTS = 4, DIVES_A_ROOT = 50 };

/* A prime longer than the height has a link, and so has holes. Their tree takes the shifts for granted. */
static bool suits_holes(const struct space *space, uint32_t steps)
{
    if (space->shifts == SHIFTS_SOME || steps <= space->depth || steps > space_prime_bound(space)) {
        return false;
    }
    return space->shifts == SHIFTS_ALL
               ? steps > space->states.count / 2
               : space->request->kind == PATTERNS_SUPERPRIME && 4 * steps > 3 * space->shift_cycle_count;
}

/* Whether all the leaves of a tree have the features that the space demands. */
static bool heeds_features(const struct space *space, uint32_t steps, bool by_holes)
{
    if (by_holes) {
        return (space->required & ~(uint32_t)FEATURE_LINK) == 0 && !(space->banned & FEATURE_GROUND);
    }
    /* Only a shift cycle has no link, and its period divides the height. */
    uint32_t certain = FEATURE_GROUND | (space->depth % steps != 0 ? FEATURE_LINK : 0);
    return (space->required & ~certain) == 0;
}

struct hunt hunt_plan(const struct space *space, uint32_t steps, enum line_style style)
{
    const struct pattern_request *request = space->request;
    bool is_long = steps > space->states.count / 2;
    bool by_holes = suits_holes(space, steps);
    struct hunt hunt = {.space = space, .steps = steps};
    hunt.takes_all =
        !request->rotations && !request_needs_judge(request) && heeds_features(space, steps, by_holes);
    hunt.only_counts = hunt.takes_all && style == LINES_NONE;
    hunt.kind = by_holes                                                    ? &HOLE_TREE
                : hunt.only_counts && request_is_prime(request) && !is_long ? &HALF_TREE
                                                                            : &WALK_TREE;
    return hunt;
}

void hunt_allow_bulk(struct hunt *hunt)
{
    const struct pattern_request *request = hunt->space->request;
    hunt->in_bulk =
        hunt->takes_all && !hunt->only_counts && request->jugglers == 1 && !request_has_remarks(request);
}

bool climber_begin(const struct job *job, struct climber *climber, const struct hunt *hunt)
{
    *climber = (struct climber){.hunt = hunt};
    job_begin_child(&climber->job, job);
    climber->tree = hunt->kind->open(&climber->job, hunt, &climber->most_depth);
    climber->cursor.choices = job_alloc(&climber->job, (size_t)climber->most_depth + 1, sizeof(uint32_t));
    return job_ok(&climber->job);
}

bool climber_begin_printing(const struct job *job, struct climber *climber, const struct hunt *hunt,
                            enum line_style style)
{
    if (!climber_begin(job, climber, hunt)) {
        return false;
    }
    if (!hunt->only_counts) {
        printer_begin(&climber->job, &climber->printer, hunt->space, hunt->steps, style);
        climber->printer.takes_all = hunt->takes_all;
    }
    return job_ok(&climber->job);
}

bool climber_end(struct job *job, struct climber *climber)
{
    printer_end(&climber->printer);
    return job_join(job, &climber->job);
}

static enum descent descend(struct climber *climber)
{
    struct cursor *cursor = &climber->cursor;
    return climber->hunt->kind->descend(climber->tree, cursor->depth, &cursor->choices[cursor->depth]);
}

enum descent climber_peek(struct climber *climber)
{
    enum descent descent = descend(climber);
    if (descent == DESCENT_BRANCH) {
        climber->hunt->kind->ascend(climber->tree, climber->cursor.depth);
    }
    return descent;
}

void climber_down(struct climber *climber)
{
    descend(climber);
    climber->cursor.choices[++climber->cursor.depth] = 0;
}

void climber_up(struct climber *climber)
{
    climber->hunt->kind->ascend(climber->tree, --climber->cursor.depth);
    climber->cursor.choices[climber->cursor.depth]++;
}

bool climber_move(struct climber *climber, const struct cursor *cursor)
{
    struct cursor *own = &climber->cursor;
    uint32_t shared = 0;
    while (shared < own->depth && shared < cursor->depth && own->choices[shared] == cursor->choices[shared]) {
        shared++;
    }
    while (own->depth > shared) {
        climber_up(climber);
    }
    for (; own->depth < cursor->depth; own->depth++) {
        own->choices[own->depth] = cursor->choices[own->depth];
        if (descend(climber) != DESCENT_BRANCH || own->choices[own->depth] != cursor->choices[own->depth]) {
            return false;
        }
    }
    own->choices[own->depth] = cursor->choices[own->depth];
    own->floor = cursor->floor;
    return true;
}

uint64_t climber_explore(struct climber *climber, uint32_t fuel, struct lines *lines)
{
    struct harvest harvest = {
        .printer = climber->hunt->only_counts ? NULL : &climber->printer, .lines = lines, .fuel = fuel};
    climber->hunt->kind->explore(climber->tree, &climber->cursor, &harvest);
    climber->spent += fuel - harvest.fuel;
    return harvest.found;
}

struct tree_size climber_dive(struct climber *climber, struct random *random)
{
    struct tree_size size = {0};
    for (double paths = 1;; climber_down(climber)) {
        uint32_t *choice = &climber->cursor.choices[climber->cursor.depth];
        uint32_t children = 0;
        uint32_t chosen = 0;
        enum descent fate = DESCENT_NONE;
        *choice = 0;
        for (enum descent descent; (descent = climber_peek(climber)) != DESCENT_NONE; ++*choice) {
            if (random_below(random, ++children) == 0) {
                chosen = *choice;
                fate = descent;
            }
        }
        *choice = chosen;
        paths *= children;
        size.nodes += paths;
        if (fate != DESCENT_BRANCH) {
            size.leaves = fate == DESCENT_LEAF ? paths : 0;
            return size;
        }
    }
}

bool hunt_estimate(struct job *job, const struct hunt *hunt, struct tree_size *size)
{
    struct climber climber;
    struct random random = {0};
    *size = (struct tree_size){0};
    bool ok = climber_begin(job, &climber, hunt);
    for (int root = 0; ok && root < ESTIMATED_ROOTS && climber_peek(&climber) == DESCENT_BRANCH; root++) {
        climber_down(&climber);
        for (int dive = 0; dive < DIVES_A_ROOT; dive++) {
            struct tree_size below = climber_dive(&climber, &random);
            size->nodes += below.nodes / DIVES_A_ROOT;
            size->leaves += below.leaves / DIVES_A_ROOT;
            while (climber.cursor.depth > 1) {
                climber_up(&climber);
            }
        }
        climber_up(&climber);
    }
    return climber_end(job, &climber);
}
