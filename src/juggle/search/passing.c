#include "juggle/search/passing.h"

#include <stdlib.h>

bool cycle_is_connected(const struct space *space, const uint32_t *cycle, size_t steps)
{
    unsigned pace = request_pace(space->request);
    uint32_t group = 1;
    /* Every ball comes back, so it is enough to follow the passes forwards. */
    for (uint32_t before = 0; group != before;) {
        before = group;
        for (size_t step = 0; step < steps; step++) {
            size_t count = 0;
            const struct flight *flights = space_move(space, space->edges.items[cycle[step]].move, &count);
            for (size_t i = 0; i < count; i++) {
                group |= (group >> (flights[i].from / pace) & 1) << (flights[i].to / pace);
            }
        }
    }
    return group == (UINT32_C(1) << space->request->jugglers) - 1;
}

/* Into the order of a move. */
static int compare_flights(const void *left, const void *right)
{
    const struct flight *one = left;
    const struct flight *other = right;
    if (one->from != other->from) {
        return one->from - other->from;
    }
    return one->steps != other->steps ? other->steps - one->steps : other->to - one->to;
}

uint32_t *space_find_roles(struct job *job, const struct space *space)
{
    unsigned jugglers = space->request->jugglers;
    unsigned pace = request_pace(space->request);
    struct interner seen = {0};
    uint32_t *roles = job_alloc(job, (size_t)space->moves.count * jugglers, sizeof *roles);
    for (size_t place = 0; roles && place < (size_t)space->moves.count * jugglers; place++) {
        size_t count = 0;
        const struct flight *flights = space_move(space, (uint32_t)(place / jugglers), &count);
        struct flight own[2 * JUGGLE_MOST_MULTIPLEX];
        size_t owned = 0;
        for (size_t i = 0; i < count; i++) {
            struct flight flight = flights[i];
            if (flight.from / pace == place % jugglers) {
                unsigned catcher = flight.to / pace == flight.from / pace ? 0 : pace;
                own[owned++] = (struct flight){(uint8_t)(flight.from % pace),
                                               (uint8_t)(catcher + flight.to % pace), flight.steps};
            }
        }
        qsort(own, owned, sizeof *own, compare_flights);
        if (!interner_add(job, &seen, own, owned * sizeof *own, &roles[place])) {
            return NULL;
        }
    }
    return roles;
}

static bool follows_first(const struct space *space, const uint32_t *roles, const uint32_t *cycle,
                          size_t steps, unsigned juggler)
{
    size_t jugglers = space->request->jugglers;
    const struct space_edge *edges = space->edges.items;
    for (size_t lag = 0; lag < steps; lag++) {
        size_t step = 0;
        while (step < steps && roles[edges[cycle[step]].move * jugglers] ==
                                   roles[edges[cycle[(step + lag) % steps]].move * jugglers + juggler]) {
            step++;
        }
        if (step == steps) {
            return true;
        }
    }
    return false;
}

bool cycle_is_symmetric(const struct space *space, const uint32_t *roles, const uint32_t *cycle, size_t steps)
{
    for (unsigned juggler = 1; juggler < space->request->jugglers; juggler++) {
        if (!follows_first(space, roles, cycle, steps, juggler)) {
            return false;
        }
    }
    return true;
}

static uint8_t traded_lane(const struct space *space, unsigned trader, unsigned lane)
{
    unsigned pace = request_pace(space->request);
    return (uint8_t)(lane / pace == trader ? lane + pace : lane / pace == trader + 1 ? lane - pace : lane);
}

/* A space treats all jugglers alike, so each of these finds what it looks for. */

static uint32_t traded_node(const struct space *space, unsigned trader, uint32_t node)
{
    const uint8_t *slots = space_state(space, space->state_of[node]);
    uint32_t held = space_held_lanes(space, node);
    uint8_t traded[JUGGLE_MOST_HEIGHT * JUGGLE_MOST_LANES];
    uint32_t traded_held = 0;
    for (unsigned lane = 0; lane < space->lanes; lane++) {
        unsigned other = traded_lane(space, trader, lane);
        traded_held |= (held >> lane & 1) << other;
        for (size_t step = 0; step < space->depth; step++) {
            traded[step * space->lanes + other] = slots[step * space->lanes + lane];
        }
    }
    uint32_t state = 0;
    interner_find(&space->states, traded, space_slots(space), &state);
    return space_node(space, state, traded_held);
}

static uint32_t traded_move(const struct space *space, unsigned trader, uint32_t move)
{
    size_t count = 0;
    const struct flight *flights = space_move(space, move, &count);
    struct flight traded[SEARCH_MOST_BALLS];
    for (size_t i = 0; i < count; i++) {
        traded[i] = (struct flight){traded_lane(space, trader, flights[i].from),
                                    traded_lane(space, trader, flights[i].to), flights[i].steps};
    }
    qsort(traded, count, sizeof *traded, compare_flights);
    interner_find(&space->moves, traded, count * sizeof *traded, &move);
    return move;
}

uint32_t *space_find_trades(struct job *job, const struct space *space)
{
    const struct space_edge *edges = space->edges.items;
    unsigned traders = space->request->jugglers - 1;
    uint32_t *trades = job_alloc(job, space->edges.count, traders * sizeof *trades);
    uint32_t *moves = job_alloc(job, space->moves.count, sizeof *moves);
    uint32_t *edge_of = job_alloc(job, space->moves.count, sizeof *edge_of); /* from the traded node */
    for (unsigned trader = 0; trader < traders && job_poll(job); trader++) {
        for (uint32_t move = 0; move < space->moves.count; move++) {
            moves[move] = traded_move(space, trader, move);
        }
        for (uint32_t node = 0; node < space->node_count; node++) {
            uint32_t other = traded_node(space, trader, node);
            for (uint32_t i = space->first_edge[other]; i < space->first_edge[other + 1]; i++) {
                edge_of[edges[i].move] = i;
            }
            for (uint32_t i = space->first_edge[node]; i < space->first_edge[node + 1]; i++) {
                trades[trader * space->edges.count + i] = edge_of[moves[edges[i].move]];
            }
        }
    }
    return job_ok(job) ? trades : NULL;
}

/* The bell ringers' plain changes: the last juggler sweeps to and fro, and the rest change at each end. */
unsigned trader_on_turn(unsigned jugglers, unsigned turn)
{
    unsigned parked_first = 0;
    for (; turn % jugglers == 0; jugglers--) {
        turn /= jugglers;
        parked_first += turn % 2;
    }
    unsigned along = turn % jugglers;
    return parked_first + (turn / jugglers % 2 == 0 ? jugglers - 1 - along : along - 1);
}
