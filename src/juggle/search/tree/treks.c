/*
 * The tree of treks: long plain primes with many states to spare, in a graph too large for an atlas.
 *
 * These are far too many to go through, so all that counts is how soon the first ones come. A walk that only
 * avoids itself soon cuts off its way home, or walls in the states that it needs. So at each vertex the free
 * part of the graph is surveyed afresh, and the likeliest hops are tried first. The root's children are
 * the least vertices of the primes.
 */
#include "core/number.h"
#include "juggle/search/rotation.h"
#include "juggle/search/skeleton.h"
#include "juggle/search/tree/tree.h"

#include <stdlib.h>
#include <string.h>

enum {
    FAR = INT32_MAX,
    HOPS_A_STEP = 4,   /* a survey looks at so many while another tree takes a step */
    PRICE_OF_LOSS = 10 /* of a state */
};

struct option {
    uint32_t hop;
    int64_t price;
};

struct camp {
    uint32_t at, steps;
    uint32_t hop; /* that led here, or to the leaf */
    bool is_surveyed;
    uint32_t options;
};

struct treks {
    struct hunt hunt;
    struct skeleton skeleton;
    uint32_t *first_arrival, *arrivals; /* the hops, by target */
    struct camp *path;
    struct option *options; /* of a vertex on the path, in the places of its hops */
    /* By vertex. */
    struct holding *holdings;
    bool *is_free, *is_queued;
    uint32_t *distance, *ways_in, *queue;
    uint32_t *walked, *cycle;
};

static void index_arrivals(struct treks *treks)
{
    const struct skeleton *skeleton = &treks->skeleton;
    uint32_t *first = treks->first_arrival;
    for (size_t i = 0; i < skeleton->hops.count; i++) {
        first[skeleton->hops.items[i].to]++;
    }
    for (uint32_t vertex = 0; vertex < skeleton->vertex_count; vertex++) {
        first[vertex + 1] += first[vertex];
    }
    for (uint32_t i = 0; i < skeleton->hops.count; i++) {
        treks->arrivals[--first[skeleton->hops.items[i].to]] = i;
    }
}

static void *open_treks(struct job *job, const struct hunt *hunt, uint32_t *depth)
{
    struct skeleton skeleton;
    struct treks *treks = job_alloc(job, 1, sizeof *treks);
    if (!treks || !skeleton_of_shifts(job, &skeleton, hunt->space, hunt->space->banned)) {
        return NULL;
    }
    skeleton_orient(&skeleton);
    size_t vertices = skeleton.vertex_count;
    *depth = skeleton.vertex_count + 1;
    *treks = (struct treks){
        .hunt = *hunt,
        .skeleton = skeleton,
        .first_arrival = job_alloc(job, vertices + 1, sizeof *treks->first_arrival),
        .arrivals = job_alloc(job, skeleton.hops.count, sizeof *treks->arrivals),
        .path = job_alloc(job, vertices + 2, sizeof *treks->path),
        .options = job_alloc(job, skeleton.hops.count, sizeof *treks->options),
        .holdings = job_alloc(job, vertices, sizeof *treks->holdings),
        .is_free = job_alloc(job, vertices, sizeof *treks->is_free),
        .is_queued = job_alloc(job, vertices, sizeof *treks->is_queued),
        .distance = job_alloc(job, vertices, sizeof *treks->distance),
        .ways_in = job_alloc(job, vertices, sizeof *treks->ways_in),
        .queue = job_alloc(job, vertices, sizeof *treks->queue),
        .walked = job_alloc(job, hunt->steps, sizeof *treks->walked),
        .cycle = job_alloc(job, hunt->steps, sizeof *treks->cycle),
    };
    if (!job_ok(job)) {
        return NULL;
    }
    index_arrivals(treks);
    for (uint32_t vertex = 0; vertex < vertices; vertex++) {
        treks->holdings[vertex] = skeleton_holding(&skeleton, vertex);
    }
    return treks;
}

/* The fewest steps home from each free vertex, through free ones. */
static void measure_distances(struct treks *treks)
{
    uint32_t vertices = treks->skeleton.vertex_count;
    uint32_t origin = treks->path[1].at;
    for (uint32_t vertex = 0; vertex < vertices; vertex++) {
        treks->distance[vertex] = vertex == origin ? 0 : FAR;
    }
    treks->queue[0] = origin;
    for (size_t next = 0, end = 1; next < end; next++) {
        uint32_t vertex = treks->queue[next % vertices];
        treks->is_queued[vertex] = false;
        for (uint32_t i = treks->first_arrival[vertex]; i < treks->first_arrival[vertex + 1]; i++) {
            const struct hop *hop = &treks->skeleton.hops.items[treks->arrivals[i]];
            if (treks->is_free[hop->from] &&
                treks->distance[vertex] + hop->steps < treks->distance[hop->from]) {
                treks->distance[hop->from] = treks->distance[vertex] + hop->steps;
                if (!treks->is_queued[hop->from]) {
                    treks->is_queued[hop->from] = true;
                    treks->queue[end++ % vertices] = hop->from;
                }
            }
        }
    }
}

static uint32_t hop_loss(const struct treks *treks, const struct hop *hop)
{
    return treks->holdings[hop->from].states_out + treks->holdings[hop->to].states_in - hop->steps;
}

/*
 * A bound on the steps of a way home from `at`: the states of each vertex that could be on it, less the least
 * loss in leaving that vertex. It also counts the ways into each.
 */
static int64_t measure_room(struct treks *treks, uint32_t at)
{
    const struct skeleton *skeleton = &treks->skeleton;
    memset(treks->ways_in, 0, skeleton->vertex_count * sizeof *treks->ways_in);
    uint32_t origin = treks->path[1].at;
    int64_t room = treks->holdings[origin].states_in;
    treks->queue[0] = at;
    for (size_t next = 0, end = 1; next < end; next++) {
        uint32_t vertex = treks->queue[next];
        uint32_t least_loss = FAR;
        for (uint32_t i = skeleton->first_hop[vertex]; i < skeleton->first_hop[vertex + 1]; i++) {
            const struct hop *hop = &skeleton->hops.items[i];
            if (treks->distance[hop->to] == FAR || (hop->to == vertex && vertex != origin)) {
                continue;
            }
            least_loss = (uint32_t)least_of(least_loss, hop_loss(treks, hop));
            if (hop->to != origin && treks->ways_in[hop->to]++ == 0) {
                treks->queue[end++] = hop->to;
            }
        }
        int64_t states =
            (next > 0 ? treks->holdings[vertex].states_in : 0) + treks->holdings[vertex].states_out;
        /* The loss may be in the next vertex's states, and a vertex may be left out. */
        room += next > 0 ? greatest_of(states - least_loss, 0) : states - least_loss;
    }
    return room;
}

static int compare_options(const void *left, const void *right)
{
    const struct option *one = left;
    const struct option *other = right;
    return one->price != other->price ? (one->price > other->price) - (one->price < other->price)
                                      : (one->hop > other->hop) - (one->hop < other->hop);
}

/* The best hop loses few states, to a vertex that has few other ways in and lies far from home. */
static void survey(struct treks *treks, struct camp *camp)
{
    const struct skeleton *skeleton = &treks->skeleton;
    struct option *options = treks->options + skeleton->first_hop[camp->at];
    uint32_t steps_left = treks->hunt.steps - camp->steps;
    camp->is_surveyed = true;
    measure_distances(treks);
    if (measure_room(treks, camp->at) < steps_left) {
        return;
    }
    for (uint32_t i = skeleton->first_hop[camp->at]; i < skeleton->first_hop[camp->at + 1]; i++) {
        const struct hop *hop = &skeleton->hops.items[i];
        uint32_t distance = treks->distance[hop->to];
        if (distance == 0 ? hop->steps == steps_left : distance + hop->steps <= steps_left) {
            int64_t price =
                (int64_t)PRICE_OF_LOSS * hop_loss(treks, hop) + treks->ways_in[hop->to] - distance;
            options[camp->options++] = (struct option){i, price};
        }
    }
    qsort(options, camp->options, sizeof *options, compare_options);
}

static enum descent choose_origin(struct treks *treks, uint32_t origin)
{
    uint32_t vertices = treks->skeleton.vertex_count;
    if (origin >= (treks->hunt.space->required & FEATURE_GROUND ? 1 : vertices)) {
        return DESCENT_NONE;
    }
    for (uint32_t vertex = 0; vertex < vertices; vertex++) {
        treks->is_free[vertex] = vertex > origin;
    }
    treks->path[1] = (struct camp){.at = origin};
    return DESCENT_BRANCH;
}

TREE_STEP enum descent descend_treks(void *tree, uint32_t depth, uint32_t *choice)
{
    struct treks *treks = tree;
    if (depth == 0) {
        /* The ground state is the first vertex. */
        *choice += *choice == 0 && treks->hunt.space->banned & FEATURE_GROUND;
        return choose_origin(treks, *choice);
    }
    struct camp *here = &treks->path[depth];
    if (!here->is_surveyed) {
        survey(treks, here);
    }
    if (*choice >= here->options) {
        return DESCENT_NONE;
    }
    uint32_t number = treks->options[treks->skeleton.first_hop[here->at] + *choice].hop;
    const struct hop *hop = &treks->skeleton.hops.items[number];
    here[1] = (struct camp){.at = hop->to, .steps = here->steps + hop->steps, .hop = number};
    treks->is_free[hop->to] = false;
    return hop->to == treks->path[1].at ? DESCENT_LEAF : DESCENT_BRANCH;
}

TREE_STEP void ascend_treks(void *tree, uint32_t depth)
{
    struct treks *treks = tree;
    treks->is_free[treks->path[depth + 1].at] = true;
}

TREE_STEP size_t reap_treks(void *tree, uint32_t depth, struct harvest *harvest)
{
    struct treks *treks = tree;
    if (!harvest->printer) {
        return 1;
    }
    for (const struct camp *camp = treks->path + 1; camp <= treks->path + depth; camp++) {
        cycle_lay_hop(&treks->skeleton, camp[1].hop, camp->steps, treks->hunt.steps, treks->walked);
    }
    cycle_rotate_least(treks->walked, treks->hunt.steps, treks->cycle);
    return printer_take(harvest->printer, treks->cycle, harvest->lines);
}

/* A step here burns the fuel of many. */
static void explore_treks(void *tree, struct cursor *cursor, struct harvest *harvest)
{
    const struct treks *treks = tree;
    uint32_t price = (uint32_t)least_of((int64_t)treks->skeleton.hops.count / HOPS_A_STEP + 1, harvest->fuel);
    harvest->fuel /= price;
    tree_explore(tree, cursor, harvest, descend_treks, ascend_treks, reap_treks);
    harvest->fuel *= price;
}

/* Cutting would take many surveys, for the sake of units that are never reached. */
static uint64_t treks_worth(void *tree)
{
    (void)tree;
    return 1;
}

const struct tree_kind TREK_TREE = {open_treks,    descend_treks,         ascend_treks,
                                    explore_treks, .is_bottomless = true, .worth = treks_worth};
