#include "juggle/analysis/cycle.h"

static bool visit_states(struct job *job, struct state_cycle *cycle)
{
    const struct pattern *pattern = cycle->pattern;
    struct juggling_state state;
    state_of_pattern(&state, pattern, 0);
    for (uint32_t beat = 0; beat < pattern->period; beat++) {
        if (!state_intern(job, &cycle->states, &state, &cycle->visits[beat]) || !job_poll(job)) {
            return false;
        }
        cycle->is_ground = cycle->is_ground || state_is_ground(&state, &pattern->troupe);
        state_step_beat(&state, pattern, beat);
    }
    return true;
}

/* The next beat on which anyone has a turn. A loop is never cut between a pair and its silent beat. */
static uint32_t next_turn(const struct pattern *pattern, uint32_t beat)
{
    size_t next = pattern_seek(pattern, beat + 1);
    return next < pattern->tosses.count ? pattern->tosses.items[next].beat
                                        : pattern->period + pattern->tosses.items[0].beat;
}

static bool add_prime(struct job *job, struct state_cycle *cycle, const uint32_t *beats, size_t count)
{
    struct pattern prime = {.troupe = cycle->pattern->troupe};
    for (size_t i = 0; i < count; i++) {
        if (!pattern_append(job, &prime, cycle->pattern, beats[i],
                            next_turn(cycle->pattern, beats[i]) - beats[i])) {
            return false;
        }
    }
    return array_push(job, &cycle->primes, prime);
}

/* Keeps the walk so far free of loops: whenever it returns to one of its states, that loop is a prime. */
static bool cut_loops(struct job *job, struct state_cycle *cycle)
{
    const struct pattern *pattern = cycle->pattern;
    uint32_t *walk = job_alloc(job, pattern->period, sizeof *walk);
    uint32_t *place = job_alloc(job, cycle->states.count, sizeof *place); /* in the walk, from 1 */
    if (!walk || !place) {
        return false;
    }
    uint32_t length = 0;
    for (uint32_t beat = pattern->tosses.items[0].beat; beat < pattern->period;) {
        walk[length++] = beat;
        place[cycle->visits[beat]] = length;
        beat = next_turn(pattern, beat);
        uint32_t start = place[cycle->visits[beat % pattern->period]];
        if (start > 0 && !add_prime(job, cycle, walk + start - 1, length - start + 1)) {
            return false;
        }
        while (start > 0 && length >= start) {
            place[cycle->visits[walk[--length]]] = 0;
        }
    }
    job_free(job, walk);
    job_free(job, place);
    return true;
}

bool state_cycle_find(struct job *job, const struct pattern *pattern, struct state_cycle *cycle)
{
    *cycle = (struct state_cycle){.pattern = pattern, .base = pattern_multiplex(pattern) + 1};
    cycle->visits = job_alloc(job, pattern->period, sizeof *cycle->visits);
    return cycle->visits && visit_states(job, cycle) && cut_loops(job, cycle);
}

void state_cycle_at(const struct state_cycle *cycle, uint32_t beat, struct juggling_state *state)
{
    *state = (struct juggling_state){.lanes = troupe_lanes(&cycle->pattern->troupe)};
    state_recall(state, &cycle->states, cycle->visits[beat % cycle->pattern->period]);
}

void state_cycle_spell(struct text *text, const struct state_cycle *cycle, uint32_t beat,
                       enum state_style style)
{
    struct juggling_state state;
    state_cycle_at(cycle, beat, &state);
    state_spell_as(text, &state, cycle->pattern->troupe.handed, style, cycle->base);
}
