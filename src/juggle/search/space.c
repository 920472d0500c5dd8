#include "juggle/search/space.h"

#include "core/number.h"
#include "juggle/search/edges.h"
#include "juggle/search/states.h"

static unsigned space_depth(const struct pattern_request *request, unsigned steps)
{
    /* The throws add up to the balls times the period; but shift cycles depend on the height as given. */
    int64_t depth = request->height / request_pace(request);
    if (request->kind != PATTERNS_SUPERPRIME) {
        depth = least_of(depth, (int64_t)request->balls * steps);
    }
    return (unsigned)greatest_of(depth, 1);
}

static unsigned binding_period(const struct pattern_request *request, unsigned steps)
{
    return steps < space_depth(request, steps) ? steps : 0;
}

/* The lanes in which it matters whether the next balls are held: some land, and one more could. */
static uint32_t telling_lanes(const struct space *space, uint32_t state)
{
    const struct pattern_request *request = space->request;
    if (request->multiplex == 1 || request->squeezes || request->sync || space->depth < 2) {
        return 0;
    }
    const uint8_t *next = space_state(space, state) + space->lanes;
    uint32_t lanes = 0;
    for (unsigned lane = 0; lane < space->lanes; lane++) {
        lanes |= (uint32_t)(next[lane] > 0 && next[lane] < request->multiplex) << lane;
    }
    return lanes;
}

/* A node's place among those of its state has a bit for each telling lane. */

uint32_t space_held_lanes(const struct space *space, uint32_t node)
{
    uint32_t state = space->state_of[node];
    uint32_t place = node - space->first_node[state];
    uint32_t held = 0;
    for (uint32_t lanes = telling_lanes(space, state); lanes; lanes &= lanes - 1, place >>= 1) {
        held |= (place & 1) << __builtin_ctz(lanes);
    }
    return held;
}

uint32_t space_node(const struct space *space, uint32_t state, uint32_t held_lanes)
{
    uint32_t node = space->first_node[state];
    for (uint32_t lanes = telling_lanes(space, state), bit = 1; lanes; lanes &= lanes - 1, bit <<= 1) {
        node += held_lanes >> __builtin_ctz(lanes) & 1 ? bit : 0;
    }
    return node;
}

static bool is_ground(const struct space *space, uint32_t state)
{
    const uint8_t *slots = space_state(space, state);
    for (size_t slot = 0; slot < space->request->balls; slot++) {
        if (slot == space_slots(space) || slots[slot ^ space->request->sync] != 1) {
            return false;
        }
    }
    return true;
}

static bool number_nodes(struct job *job, struct space *space)
{
    uint32_t states = space->states.count;
    space->first_node = job_alloc(job, (size_t)states + 1, sizeof *space->first_node);
    space->landings = job_alloc(job, states, sizeof *space->landings);
    if (!space->first_node || !space->landings) {
        return false;
    }
    ARRAY(uint32_t) state_of = {0};
    for (uint32_t state = 0; state < states; state++) {
        for (uint32_t i = 0; i < UINT32_C(1) << __builtin_popcount(telling_lanes(space, state)); i++) {
            if (!array_push(job, &state_of, state)) {
                return false;
            }
        }
        if (!poll_at(job, state)) {
            return false;
        }
        space->first_node[state + 1] = (uint32_t)state_of.count;
        const uint8_t *slots = space_state(space, state);
        for (size_t slot = 0; slot < space_slots(space) && slot < 64; slot++) {
            space->landings[state] |= (uint64_t)(slots[slot] > 0) << slot;
        }
    }
    space->state_of = state_of.items;
    space->node_count = (uint32_t)state_of.count;
    space->ground_nodes = states > 0 && is_ground(space, 0) ? space->first_node[1] : 0;
    return true;
}

static bool index_arrivals(struct job *job, struct space *space)
{
    space->arrivals = job_alloc(job, space->edges.count, sizeof *space->arrivals);
    space->first_arrival = job_alloc(job, (size_t)space->node_count + 1, sizeof *space->first_arrival);
    if (!space->arrivals || !space->first_arrival) {
        return false;
    }
    for (size_t i = 0; i < space->edges.count; i++) {
        space->first_arrival[space->edges.items[i].to]++;
    }
    for (uint32_t node = 0; node < space->node_count; node++) {
        space->first_arrival[node + 1] += space->first_arrival[node];
    }
    /* Filling each range from its end leaves the highest source first, so a scan can stop at a floor. */
    for (size_t i = 0; i < space->edges.count; i++) {
        space->arrivals[--space->first_arrival[space->edges.items[i].to]] = space->edges.items[i];
    }
    return true;
}

static void choose_features(struct space *space)
{
    const struct pattern_request *request = space->request;
    space->required = ((UINT32_C(1) << (request->needed.count + request->through.count)) - 1) * FEATURE_ASKED;
    space->banned = FEATURE_FORBIDDEN;
    if (request->true_multiplex) {
        space->required |= FEATURE_TRUE_MULTIPLEX;
    }
    if (request->kind == PATTERNS_SUPERPRIME) {
        space->required |= FEATURE_LINK;
        space->banned |= FEATURE_INNER_LINK;
    }
    if (request->start == START_GROUND) {
        space->required |= FEATURE_GROUND;
    }
    /* A pattern through the ground state still has rotations that start elsewhere. */
    if (request->start == START_EXCITED && !request->rotations) {
        space->banned |= FEATURE_GROUND;
    }
}

/* A state's highest throw is its shift. */
static enum shifts find_shifts(const struct space *space)
{
    if (!space->shift_cycle || space->period != 0) {
        return SHIFTS_SOME;
    }
    uint32_t forbidden = 0;
    for (uint32_t node = 0; node < space->node_count; node++) {
        forbidden += space->first_edge[node] == space->first_edge[node + 1] ||
                     space->edges.items[space->first_edge[node]].features & FEATURE_FORBIDDEN;
    }
    return forbidden == 0 ? SHIFTS_ALL : forbidden == space->node_count ? SHIFTS_NONE : SHIFTS_SOME;
}

static bool connect_states(struct job *job, struct space *space)
{
    const struct pattern_request *request = space->request;
    bool is_whole = space->period == 0 && space->depth == request->height;
    bool needs_shift_cycles = request->kind == PATTERNS_SUPERPRIME ||
                              (request->kind == PATTERNS_PRIME && request_is_plain(request) && is_whole);
    choose_features(space);
    if (!number_nodes(job, space) || (needs_shift_cycles && !space_find_shift_cycles(job, space)) ||
        !space_find_edges(job, space)) {
        return false;
    }
    space->shifts = find_shifts(space);
    return index_arrivals(job, space);
}

bool space_build(struct job *job, struct space *space, const struct pattern_request *request, unsigned steps)
{
    *space = (struct space){.request = request,
                            .lanes = request_lanes(request),
                            .depth = space_depth(request, steps),
                            .period = binding_period(request, steps)};
    if (space->depth > JUGGLE_MOST_HEIGHT / request_pace(request)) {
        return job_fail(job, JOCUS_LIMIT,
                        SAY("Throws in these patterns could be higher than {0}: give a lower height",
                            "Броски в этих трюках могут быть выше {0}: задайте высоту поменьше",
                            NUMBER(JUGGLE_MOST_HEIGHT)));
    }
    return space_find_states(job, space) && connect_states(job, space);
}

bool space_build_from(struct job *job, struct space *space, const struct pattern_request *request,
                      unsigned depth, const uint8_t *states, size_t count)
{
    *space = (struct space){.request = request, .lanes = request_lanes(request), .depth = depth};
    return space_take_states(job, space, states, count) && connect_states(job, space);
}

bool space_may_start(const struct space *space, uint32_t node, uint32_t banned)
{
    for (uint32_t i = space->first_edge[node]; i < space->first_edge[node + 1]; i++) {
        if (space->edges.items[i].to >= node && !(space->edges.items[i].features & banned)) {
            return true;
        }
    }
    return false;
}

/* It misses a state of every shift cycle. A superprime without shifts has one state at most in each. */
uint32_t space_prime_bound(const struct space *space)
{
    return space->shifts == SHIFTS_NONE && space->request->kind == PATTERNS_SUPERPRIME
               ? space->shift_cycle_count
               : space->states.count - space->shift_cycle_count;
}

/* A prime without a link is a shift cycle. */
uint32_t space_longest_prime(const struct space *space)
{
    if (space->shift_cycle && space->period == 0) {
        return (uint32_t)greatest_of(space_prime_bound(space), least_of(space->depth, space->states.count));
    }
    return space->states.count;
}

unsigned space_edge_height(const struct space *space, uint32_t edge)
{
    size_t count = 0;
    const struct flight *flights = space_move(space, space->edges.items[edge].move, &count);
    return count > 0 ? flights->steps : 0;
}

uint32_t space_edge_of_height(const struct space *space, uint32_t node, unsigned height)
{
    uint32_t edge = space->first_edge[node];
    while (space_edge_height(space, edge) != height) {
        edge++;
    }
    return edge;
}

void space_unfold(const struct space *space, uint32_t state, struct juggling_state *unfolded)
{
    const uint8_t *slots = space_state(space, state);
    *unfolded = (struct juggling_state){.lanes = space->lanes};
    for (unsigned slot = 0; slot < space_slots(space); slot++) {
        if (slots[slot] > 0) {
            state_add(unfolded, slot / space->lanes * request_pace(space->request), slot % space->lanes,
                      slots[slot]);
        }
    }
}

struct toss flight_toss(const struct pattern_request *request, struct flight flight)
{
    return (struct toss){
        .height = (uint8_t)(flight.steps * request_pace(request)), .from = flight.from, .to = flight.to};
}
