#include "juggle/search/edges.h"

#include <string.h>

enum { MOST_SLOTS = JUGGLE_MOST_HEIGHT * JUGGLE_MOST_LANES };

/* The balls in the hands of one node, being thrown one at a time. Slots count from the next step. */
struct thrower {
    struct space *space;
    uint32_t node, held_lanes, node_features;
    unsigned count;
    struct flight flights[SEARCH_MOST_BALLS];
    size_t places[SEARCH_MOST_BALLS];
    uint8_t *before, *after; /* the balls in the air, without and with those thrown so far */
};

static bool is_hold(const struct pattern_request *request, struct flight flight)
{
    return flight.from == flight.to && flight.steps * request_pace(request) == 2;
}

static bool is_of_class(const struct pattern_request *request, struct flight flight, struct throw_class class)
{
    unsigned pace = request_pace(request);
    return flight.steps * pace == class.height && (!class.passes || flight.from / pace != flight.to / pace) &&
           (!class.crosses || flight.from % pace != flight.to % pace);
}

/* A lane that throws nothing throws a 0. */
static bool throws_class(const struct thrower *thrower, struct throw_class class)
{
    uint32_t busy_lanes = 0;
    for (unsigned i = 0; i < thrower->count; i++) {
        if (is_of_class(thrower->space->request, thrower->flights[i], class)) {
            return true;
        }
        busy_lanes |= UINT32_C(1) << thrower->flights[i].from;
    }
    return class.height == 0 && (unsigned)__builtin_popcount(busy_lanes) < thrower->space->lanes;
}

static bool throws_true_multiplex(const struct thrower *thrower)
{
    uint32_t multiplexing = 0;
    uint32_t holding = 0;
    for (unsigned i = 0; i < thrower->count; i++) {
        struct flight flight = thrower->flights[i];
        multiplexing |= (uint32_t)(i > 0 && thrower->flights[i - 1].from == flight.from) << flight.from;
        holding |= (uint32_t)is_hold(thrower->space->request, flight) << flight.from;
    }
    return (multiplexing & ~holding) != 0;
}

static uint32_t move_features(const struct thrower *thrower, uint32_t target)
{
    const struct space *space = thrower->space;
    const struct pattern_request *request = space->request;
    uint32_t features = thrower->node_features;
    for (size_t i = 0; i < request->forbidden.count; i++) {
        features |= throws_class(thrower, request->forbidden.items[i]) ? FEATURE_FORBIDDEN : 0;
    }
    for (size_t i = 0; i < request->needed.count; i++) {
        features |= throws_class(thrower, request->needed.items[i]) ? (uint32_t)FEATURE_ASKED << i : 0;
    }
    if (request->true_multiplex && throws_true_multiplex(thrower)) {
        features |= FEATURE_TRUE_MULTIPLEX;
    }
    if (space->shift_cycle && thrower->count > 0 && thrower->flights[0].steps != space->depth) {
        bool is_inner = space->shift_cycle[thrower->node] == space->shift_cycle[target];
        features |= FEATURE_LINK | (is_inner ? FEATURE_INNER_LINK : 0);
    }
    return features;
}

static uint32_t node_features(const struct space *space, uint32_t node)
{
    const struct pattern_request *request = space->request;
    uint32_t features = node < space->ground_nodes ? FEATURE_GROUND : 0;
    for (size_t i = 0; i < request->through.count; i++) {
        struct juggling_state state = {.lanes = space->lanes};
        space_unfold(space, space->state_of[node], &state);
        if (state_equal(&state, &request->through.items[i])) {
            features |= (uint32_t)FEATURE_ASKED << (request->needed.count + i);
        }
    }
    return features;
}

/* The lanes in which only balls that this move holds will land two beats from now. */
static uint32_t lanes_left_held(const struct thrower *thrower)
{
    uint32_t held = 0;
    uint32_t thrown = 0;
    for (unsigned i = 0; i < thrower->count; i++) {
        struct flight flight = thrower->flights[i];
        if (flight.steps == 2) {
            bool is_alone = flight.from == flight.to && thrower->before[thrower->places[i]] == 0;
            *(is_alone ? &held : &thrown) |= UINT32_C(1) << flight.to;
        }
    }
    return held & ~thrown;
}

static bool add_edge(struct job *job, const struct thrower *thrower)
{
    struct space *space = thrower->space;
    uint32_t state = 0;
    if (!interner_find(&space->states, thrower->after, space_slots(space), &state)) {
        return true;
    }
    if (space->edges.count == SPACE_MOST_EDGES) {
        return job_fail(job, JOCUS_LIMIT,
                        SAY("There are more than {0} throws between states: lower the height or the period",
                            "Бросков между состояниями больше {0}: уменьшите высоту или период",
                            NUMBER(SPACE_MOST_EDGES)));
    }
    struct space_edge edge = {.from = thrower->node,
                              .to = space_node(space, state, lanes_left_held(thrower))};
    edge.features = move_features(thrower, edge.to);
    return interner_add(job, &space->moves, thrower->flights, thrower->count * sizeof *thrower->flights,
                        &edge.move) &&
           array_push(job, &space->edges, edge);
}

/* Whether the ball would land together with one that is neither held nor thrown with it. */
static bool squeezes(const struct thrower *thrower, unsigned ball, size_t slot)
{
    const struct pattern_request *request = thrower->space->request;
    struct flight flight = thrower->flights[ball];
    if (is_hold(request, flight)) {
        return false;
    }
    if (thrower->before[slot] > 0 && !(flight.steps == 1 && thrower->held_lanes >> flight.to & 1)) {
        return true;
    }
    for (unsigned i = 0; i < ball; i++) {
        struct flight other = thrower->flights[i];
        if (thrower->places[i] == slot && other.from != flight.from && !is_hold(request, other)) {
            return true;
        }
    }
    return false;
}

/* Throws the ball to the latest slot below `end` that can take it. */
static bool throw_ball(struct thrower *thrower, unsigned ball, size_t end)
{
    const struct space *space = thrower->space;
    size_t stride = space->period ? (size_t)space->period * space->lanes : MOST_SLOTS;
    unsigned balls_left = thrower->count - ball;
    for (size_t slot = end; slot-- > 0;) {
        unsigned balls = thrower->after[slot];
        if (balls == space->request->multiplex ||
            (slot >= stride && thrower->after[slot - stride] + balls_left <= balls + 1)) {
            continue;
        }
        thrower->flights[ball].to = (uint8_t)(slot % space->lanes);
        thrower->flights[ball].steps = (uint8_t)(slot / space->lanes + 1);
        if (balls == 0 || space->request->squeezes || !squeezes(thrower, ball, slot)) {
            thrower->places[ball] = slot;
            thrower->after[slot]++;
            return true;
        }
    }
    return false;
}

/* Balls from one hand are alike, so each goes no later than the one before it. */
static size_t latest_end(const struct thrower *thrower, unsigned ball)
{
    if (ball > 0 && ball < thrower->count && thrower->flights[ball - 1].from == thrower->flights[ball].from) {
        return thrower->places[ball - 1] + !thrower->space->request->no_clusters;
    }
    return space_slots(thrower->space);
}

static bool throw_every_way(struct job *job, struct thrower *thrower)
{
    unsigned ball = 0;
    size_t end = latest_end(thrower, 0);
    for (size_t turn = 0; poll_at(job, turn); turn++) {
        if (ball == thrower->count && !add_edge(job, thrower)) {
            return false;
        }
        if (ball < thrower->count && throw_ball(thrower, ball, end)) {
            end = latest_end(thrower, ++ball);
        } else if (ball > 0) {
            end = thrower->places[--ball];
            thrower->after[end]--;
        } else {
            return true;
        }
    }
    return false;
}

static void take_in_hand(struct thrower *thrower, uint32_t node)
{
    const struct space *space = thrower->space;
    const uint8_t *state = space_state(space, space->state_of[node]);
    thrower->node = node;
    thrower->held_lanes = space_held_lanes(space, node);
    thrower->node_features = node_features(space, node);
    thrower->count = 0;
    for (unsigned lane = 0; lane < space->lanes; lane++) {
        for (unsigned i = 0; i < state[lane]; i++) {
            thrower->flights[thrower->count++].from = (uint8_t)lane;
        }
    }
    memcpy(thrower->before, state + space->lanes, space_slots(space) - space->lanes);
    memcpy(thrower->after, thrower->before, space_slots(space));
}

bool space_find_edges(struct job *job, struct space *space)
{
    struct thrower thrower = {.space = space,
                              .before = job_alloc(job, space_slots(space), 1),
                              .after = job_alloc(job, space_slots(space), 1)};
    space->first_edge = job_alloc(job, (size_t)space->node_count + 1, sizeof *space->first_edge);
    if (!thrower.before || !thrower.after || !space->first_edge) {
        return false;
    }
    for (uint32_t node = 0; node < space->node_count; node++) {
        take_in_hand(&thrower, node);
        if (!throw_every_way(job, &thrower) || !poll_at(job, node)) {
            return false;
        }
        space->first_edge[node + 1] = (uint32_t)space->edges.count;
    }
    return true;
}
