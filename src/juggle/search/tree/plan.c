/* Chooses the tree. The thresholds are where the trees' times were seen to cross. */
#include "juggle/search/tree/atlas.h"
#include "juggle/search/tree/tree.h"

enum { MOST_SLACK_FOR_HOLES = 2, LEAST_SLACK_FOR_TREKS = 7, LONGEST_QUICK_WALK = 200 };

/* A prime longer than the height has a link, which the trees of routes and of holes take for granted. */
static bool has_links(const struct space *space, uint32_t steps)
{
    return space->shift_cycle && space->period == 0 && steps > space->depth &&
           steps <= space_prime_bound(space);
}

static bool suits_holes(const struct space *space, uint32_t steps)
{
    if (space->shifts == SHIFTS_NONE) {
        return space->request->kind == PATTERNS_SUPERPRIME && 4 * steps > 3 * space->shift_cycle_count;
    }
    return space->shifts == SHIFTS_ALL && steps > space->states.count / 2;
}

static bool suits_routes(const struct space *space, uint32_t steps, bool only_counts)
{
    bool holes_do_better = suits_holes(space, steps) && !(space->banned & FEATURE_GROUND) &&
                           space_prime_bound(space) - steps <= MOST_SLACK_FOR_HOLES;
    return space->request->kind == PATTERNS_PRIME && atlas_applies(space) && !holes_do_better &&
           steps > space->states.count / (only_counts ? 2 : 3);
}

static bool suits_treks(const struct space *space, uint32_t steps)
{
    return space->request->kind == PATTERNS_PRIME && !space->request->longest && !atlas_applies(space) &&
           (steps > space->states.count / 6 || steps > LONGEST_QUICK_WALK) &&
           space_prime_bound(space) - steps >= LEAST_SLACK_FOR_TREKS;
}

/* Whether every leaf is one answer, given the features that the tree makes certain or keeps out. */
static bool takes_all(const struct space *space, uint32_t certain, uint32_t unheeded)
{
    return !space->request->rotations && !request_needs_judge(space->request) &&
           (space->required & ~certain) == 0 && (space->banned & unheeded) == 0;
}

struct hunt hunt_plan(const struct space *space, uint32_t steps, enum line_style style)
{
    /* Only a shift cycle has no link, and its period divides the height. */
    uint32_t link = space->depth % steps != 0 ? FEATURE_LINK : 0;
    struct hunt hunt = {space, steps, &WALK_TREE, takes_all(space, link | FEATURE_GROUND, 0)};
    bool only_counts = hunt.takes_all && style == LINES_NONE;
    if (has_links(space, steps) && style != LINES_NONE && suits_treks(space, steps)) {
        hunt.kind = &TREK_TREE;
    } else if (has_links(space, steps) && suits_routes(space, steps, only_counts)) {
        hunt.kind = &ROUTE_TREE;
    } else if (has_links(space, steps) && suits_holes(space, steps)) {
        hunt.kind = &HOLE_TREE;
        hunt.takes_all = takes_all(space, link, FEATURE_GROUND);
    } else if (only_counts && request_is_prime(space->request) && steps <= space->states.count / 2) {
        hunt.kind = &HALF_TREE;
    }
    hunt.only_counts = hunt.takes_all && style == LINES_NONE;
    return hunt;
}

void hunt_allow_bulk(struct hunt *hunt)
{
    const struct pattern_request *request = hunt->space->request;
    hunt->in_bulk =
        hunt->takes_all && !hunt->only_counts && request->jugglers == 1 && !request_has_remarks(request);
}
