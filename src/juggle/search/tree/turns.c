#include "juggle/search/tree/turns.h"

bool turns_begin(struct job *job, struct turns *turns, const struct space *space, uint32_t steps)
{
    *turns = (struct turns){.start = NO_NUMBER,
                            .stops_in = job_alloc(job, space->states.count, sizeof *turns->stops_in)};
    return turns->stops_in && corridor_begin(job, &turns->corridor, space, steps);
}

/* A state that has one way out needs no token: if it recurred, so would the next. */
static uint32_t state_token(const struct turns *turns, const struct stop *stop)
{
    const struct space *space = turns->corridor.space;
    if (!request_is_prime(space->request) || stop->time == 0 || stop->count == 0) {
        return NO_TOKEN;
    }
    uint32_t state = space->state_of[stop->node];
    uint32_t ways_out =
        space->first_edge[space->first_node[state + 1]] - space->first_edge[space->first_node[state]];
    return turns->stops_in[state] > 1 && ways_out > 1 ? 1 + state : NO_TOKEN;
}

static uint32_t cycle_token(const struct space *space, const struct space_edge *edge)
{
    bool enters = space->request->kind == PATTERNS_SUPERPRIME && edge->features & FEATURE_LINK;
    return enters ? 1 + space->states.count + space->shift_cycle[edge->to] : NO_TOKEN;
}

/* The later stops have been laid. */
static void lay_stop(struct turns *turns, uint32_t number)
{
    const struct corridor *corridor = &turns->corridor;
    const struct stop *stop = &corridor->stops.items[number];
    struct junction *junctions = turns->junctions.items;
    junctions[number] = (struct junction){
        .into = {stop->first, stop->count, state_token(turns, stop), .stop = number},
        .walks_in = number == 0,
        .walks_out = stop->time == corridor->steps,
    };
    for (uint32_t i = stop->first; i < stop->first + stop->count; i++) {
        struct door door = corridor->doors.items[i];
        struct turn *turn = &turns->all.items[i];
        *turn = junctions[door.stop].into;
        turn->cycle_token = cycle_token(corridor->space, &corridor->space->edges.items[door.edge]);
        turn->edge = door.edge;
        add_walks(&junctions[number].walks_out, junctions[door.stop].walks_out);
    }
}

bool turns_lay(struct job *job, struct turns *turns, uint32_t start)
{
    const struct corridor *corridor = &turns->corridor;
    const uint32_t *state_of = corridor->space->state_of;
    turns->start = NO_NUMBER;
    if (!corridor_dig(job, &turns->corridor, start) ||
        !array_reserve(job, &turns->all, corridor->doors.count) ||
        !array_reserve(job, &turns->junctions, corridor->stops.count)) {
        return false;
    }
    for (size_t i = 0; i < corridor->stops.count; i++) {
        turns->stops_in[state_of[corridor->stops.items[i].node]]++;
    }
    for (size_t i = corridor->stops.count; i-- > 0;) {
        lay_stop(turns, (uint32_t)i);
    }
    for (size_t i = 0; i < corridor->stops.count; i++) {
        const struct stop *stop = &corridor->stops.items[i];
        struct junction *junctions = turns->junctions.items;
        turns->stops_in[state_of[stop->node]] = 0;
        for (uint32_t door = stop->first; door < stop->first + stop->count; door++) {
            add_walks(&junctions[corridor->doors.items[door].stop].walks_in, junctions[i].walks_in);
        }
    }
    turns->start = start;
    return true;
}

bool find_start(const struct space *space, uint32_t *node)
{
    uint32_t end = space->required & FEATURE_GROUND ? space->ground_nodes : space->node_count;
    while (*node < end && !space_may_start(space, *node, space->banned)) {
        ++*node;
    }
    return *node < end;
}
