#include "juggle/search/list.h"

#include "juggle/search/stretch.h"
#include "juggle/search/tree/climber.h"

enum { ESTIMATED_PERIODS = 4, NODES_A_ROUTE = 1000 };

struct lister {
    struct listing *listing;
    uint32_t steps;
};

static bool is_full(const struct listing *listing)
{
    return listing->limit > 0 && listing->count >= listing->limit;
}

static bool take_batch(void *context, const struct batch *batch)
{
    const struct lister *lister = context;
    struct listing *listing = lister->listing;
    struct batch rest = *batch;
    struct batch given =
        batch_split(&rest, listing->limit > 0 ? listing->limit - listing->count : rest.count);
    given.unit |= (uint64_t)lister->steps << 32;
    listing->count += given.count;
    listing->last_steps = lister->steps;
    return listing->listener.take(listing->listener.context, &given) && !is_full(listing);
}

/* Whether to go on. */
static bool list_period(struct job *job, const struct space *space, uint32_t steps, struct listing *listing)
{
    struct lister lister = {listing, steps};
    struct search_order order = {.style = listing->style, .listener = {take_batch, &lister}};
    struct search_result result;
    if (!search_run(job, space, steps, &order, &result)) {
        return false;
    }
    if (listing->style == LINES_NONE && result.found > 0) {
        listing->count += result.found;
        listing->last_steps = steps;
    }
    return result.is_complete && !(space->request->longest && result.found > 0);
}

static bool list_stretch(struct job *job, void *context, const struct stretch *stretch)
{
    bool descends = stretch->space->request->longest;
    for (uint32_t i = 0; i <= stretch->most - stretch->least; i++) {
        if (!list_period(job, stretch->space, descends ? stretch->most - i : stretch->least + i, context)) {
            return false;
        }
    }
    return true;
}

bool patterns_list(struct job *job, const struct pattern_request *request, struct listing *listing)
{
    return stretches_visit(job, request, request->longest, list_stretch, listing);
}

/* Tries a few periods, evenly spaced, and only in the last stretch, which dwarfs the others. Treks cost too
 * much to try. */
static bool estimate_stretch(struct job *job, void *context, const struct stretch *stretch)
{
    double *lines = context;
    uint32_t gap = (stretch->most - stretch->least) / ESTIMATED_PERIODS + 1;
    for (uint32_t back = 0; back <= stretch->most - stretch->least; back += gap) {
        struct hunt hunt = hunt_plan(stretch->space, stretch->most - back, LINES_TEXT);
        struct tree_size size;
        if (hunt.kind == &TREK_TREE || !hunt_estimate(job, &hunt, &size)) {
            break;
        }
        /* A dive seldom ends on a route of exactly this length, so the size of the tree must tell. */
        double leaves = hunt.kind == &ROUTE_TREE ? size.nodes / NODES_A_ROUTE : size.leaves;
        *lines += leaves * (stretch->space->request->rotations ? hunt.steps : 1);
    }
    return false;
}

bool patterns_estimate(struct job *job, const struct pattern_request *request, double *lines)
{
    *lines = 0;
    return request->longest || stretches_visit(job, request, true, estimate_stretch, lines);
}
