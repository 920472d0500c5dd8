#include "juggle/search/tree/turns.h"

enum { MOST_TAILS_A_STOP = 256, MOST_TAILS = 1 << 20 };

bool turns_begin(struct job *job, struct turns *turns, const struct space *space, uint32_t steps,
                 bool only_counts)
{
    *turns = (struct turns){.only_counts = only_counts && request_is_prime(space->request),
                            .stops_in = job_alloc(job, space->states.count, sizeof *turns->stops_in)};
    return turns->stops_in && corridor_begin(job, &turns->corridor, space, steps) &&
           array_push(job, &turns->tails, (struct tail){0});
}

/* A state that has one way out needs no token: if it recurred, so would the next. */
static uint32_t state_token(const struct turns *turns, const struct stop *stop)
{
    const struct space *space = turns->corridor.space;
    uint32_t state = space->state_of[stop->node];
    uint32_t ways_out =
        space->first_edge[space->first_node[state + 1]] - space->first_edge[space->first_node[state]];
    bool may_recur = stop->count > 0 && turns->stops_in[state] > 1 && ways_out > 1;
    return request_is_prime(space->request) && may_recur ? 1 + state : NO_TOKEN;
}

static uint32_t cycle_token(const struct space *space, const struct space_edge *edge)
{
    bool enters = space->request->kind == PATTERNS_SUPERPRIME && edge->features & FEATURE_LINK;
    return enters ? 1 + space->states.count + space->shift_cycle[edge->to] : NO_TOKEN;
}

static void absorb_forced_turn(const struct turns *turns, struct turn *turn)
{
    const struct turn *next = &turns->all.items[turn->is_last ? 0 : turn->first];
    if (!turn->is_last && turn->count == 1 && !(turn->state_token && next->state_token) &&
        !(turn->cycle_token && next->cycle_token)) {
        *turn = (struct turn){next->first,
                              next->count,
                              turn->state_token | next->state_token,
                              turn->cycle_token | next->cycle_token,
                              turn->edge,
                              next->is_last};
    }
}

enum fit { FITS, CLASHES, OVERFLOWS };

static enum fit add_token(struct tail *tail, uint32_t token)
{
    for (size_t i = 0; token != NO_TOKEN && i < TAIL_TOKENS; i++) {
        if (tail->tokens[i] == token) {
            return CLASHES;
        }
        if (tail->tokens[i] == NO_TOKEN) {
            tail->tokens[i] = token;
            return FITS;
        }
    }
    return token == NO_TOKEN ? FITS : OVERFLOWS;
}

/* Makes tails of the turns that follow, if they all have tails and those are few and short. */
static bool flatten(struct job *job, struct turns *turns, struct turn *into)
{
    const struct turn *first = turns->all.items + into->first;
    size_t count = 0;
    for (const struct turn *turn = first; turn < first + into->count; turn++) {
        count += turn->is_last ? turn->count : MOST_TAILS;
    }
    if (count > MOST_TAILS_A_STOP || turns->tails.count > MOST_TAILS ||
        !array_reserve(job, &turns->tails, count)) {
        return job_ok(job);
    }
    size_t end = turns->tails.count;
    for (const struct turn *turn = first; turn < first + into->count; turn++) {
        for (uint32_t i = 0; i < turn->count; i++) {
            struct tail *tail = &turns->tails.items[end];
            *tail = turns->tails.items[turn->first + i];
            enum fit fit = add_token(tail, turn->state_token);
            fit = fit == FITS ? add_token(tail, turn->cycle_token) : fit;
            if (fit == OVERFLOWS) {
                return true;
            }
            end += fit == FITS;
        }
    }
    *into = (struct turn){.first = (uint32_t)turns->tails.count,
                          .count = (uint32_t)(end - turns->tails.count),
                          .is_last = true};
    turns->tails.count = end;
    return true;
}

/* The later stops have been laid. */
static bool lay_stop(struct job *job, struct turns *turns, size_t number)
{
    const struct corridor *corridor = &turns->corridor;
    const struct stop *stop = &corridor->stops.items[number];
    for (uint32_t i = stop->first; i < stop->first + stop->count; i++) {
        struct door door = corridor->doors.items[i];
        struct turn *turn = &turns->all.items[i];
        *turn = turns->into.items[door.stop];
        turn->cycle_token = cycle_token(corridor->space, &corridor->space->edges.items[door.edge]);
        turn->edge = door.edge;
        if (turns->only_counts) {
            absorb_forced_turn(turns, turn);
        }
    }
    struct turn *into = &turns->into.items[number];
    bool is_end = stop->time == corridor->steps;
    *into = (struct turn){
        .first = is_end ? 0 : stop->first, .count = is_end ? 1 : stop->count, .is_last = is_end};
    if (turns->only_counts && number > 0 && !is_end && !flatten(job, turns, into)) {
        return false;
    }
    into->state_token = number > 0 ? state_token(turns, stop) : NO_TOKEN;
    return true;
}

bool turns_lay(struct job *job, struct turns *turns, uint32_t start)
{
    const struct corridor *corridor = &turns->corridor;
    const uint32_t *state_of = corridor->space->state_of;
    turns->entrance = (struct turn){0};
    turns->tails.count = 1;
    if (!corridor_dig(job, &turns->corridor, start) ||
        !array_reserve(job, &turns->all, corridor->doors.count) ||
        !array_reserve(job, &turns->into, corridor->stops.count)) {
        return false;
    }
    for (size_t i = 0; i < corridor->stops.count; i++) {
        turns->stops_in[state_of[corridor->stops.items[i].node]]++;
    }
    bool ok = true;
    for (size_t i = corridor->stops.count; ok && i-- > 0;) {
        ok = lay_stop(job, turns, i);
    }
    for (size_t i = 0; i < corridor->stops.count; i++) {
        turns->stops_in[state_of[corridor->stops.items[i].node]] = 0;
    }
    turns->entrance = ok ? turns->into.items[0] : turns->entrance;
    return ok;
}
