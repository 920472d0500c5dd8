#include "juggle/state.h"

#include <string.h>

static bool beat_is_empty(const struct juggling_state *state, unsigned beat)
{
    for (unsigned lane = 0; lane < state->lanes; lane++) {
        if (state_at(state, beat, lane) != 0) {
            return false;
        }
    }
    return true;
}

static void trim(struct juggling_state *state)
{
    while (state->height > 0 && beat_is_empty(state, state->height - 1)) {
        state->height--;
    }
}

void state_add(struct juggling_state *state, unsigned beat, unsigned lane, int balls)
{
    uint8_t *slot = &state->landing[beat * state->lanes + lane];
    *slot = (uint8_t)(*slot + balls);
    if (beat >= state->height) {
        state->height = beat + 1;
    }
    trim(state);
}

void state_load(struct juggling_state *state, const void *landing, size_t size)
{
    memset(state->landing, 0, state_size(state));
    if (size > 0) {
        memcpy(state->landing, landing, size);
    }
    state->height = (unsigned)((size + state->lanes - 1) / state->lanes);
    trim(state);
}

void state_step(struct juggling_state *state, const struct toss *tosses, size_t count)
{
    if (state->height > 0) {
        state->height--;
        memmove(state->landing, state->landing + state->lanes, state_size(state));
        memset(state->landing + state_size(state), 0, state->lanes);
    }
    for (size_t i = 0; i < count; i++) {
        if (tosses[i].height > 0) {
            state_add(state, tosses[i].height - 1U, tosses[i].to, 1);
        }
    }
}

void state_step_beat(struct juggling_state *state, const struct pattern *pattern, uint32_t beat)
{
    size_t first = pattern_seek(pattern, beat);
    size_t count = pattern_seek(pattern, beat + 1) - first;
    state_step(state, count > 0 ? pattern->tosses.items + first : NULL, count);
}

bool state_intern(struct job *job, struct interner *states, const struct juggling_state *state,
                  uint32_t *number)
{
    return interner_add(job, states, state->landing, state_size(state), number);
}

bool state_find(const struct interner *states, const struct juggling_state *state, uint32_t *number)
{
    return interner_find(states, state->landing, state_size(state), number);
}

void state_recall(struct juggling_state *state, const struct interner *states, uint32_t number)
{
    size_t size = 0;
    const void *landing = interner_key(states, number, &size);
    state_load(state, landing, size);
}

bool state_equal(const struct juggling_state *one, const struct juggling_state *other)
{
    return one->lanes == other->lanes && one->height == other->height &&
           memcmp(one->landing, other->landing, state_size(one)) == 0;
}

unsigned state_balls(const struct juggling_state *state)
{
    unsigned balls = 0;
    for (size_t slot = 0; slot < state_size(state); slot++) {
        balls += state->landing[slot];
    }
    return balls;
}

unsigned state_multiplex(const struct juggling_state *state)
{
    unsigned most = 0;
    for (size_t slot = 0; slot < state_size(state); slot++) {
        most = state->landing[slot] > most ? state->landing[slot] : most;
    }
    return most;
}

void state_of_pattern(struct juggling_state *state, const struct pattern *pattern, uint32_t beat)
{
    *state = (struct juggling_state){.lanes = troupe_lanes(&pattern->troupe)};
    for (size_t i = 0; i < pattern->tosses.count; i++) {
        const struct toss *toss = &pattern->tosses.items[i];
        uint32_t latest = (beat + pattern->period - 1 - toss->beat) % pattern->period + 1;
        for (uint32_t ago = latest; ago <= toss->height; ago += pattern->period) {
            state_add(state, toss->height - ago, toss->to, 1);
        }
    }
}

void state_by_hands(struct juggling_state *handed, const struct juggling_state *state,
                    const struct troupe *troupe)
{
    *handed = (struct juggling_state){.lanes = 2 * state->lanes};
    for (unsigned beat = 0; beat < state->height; beat++) {
        for (unsigned lane = 0; lane < state->lanes; lane++) {
            state_add(handed, beat, 2 * lane + troupe_hand(troupe, lane, beat),
                      (int)state_at(state, beat, lane));
        }
    }
}

void state_mirror(struct juggling_state *state)
{
    for (size_t slot = 0; slot < state_size(state); slot += 2) {
        uint8_t right = state->landing[slot];
        state->landing[slot] = state->landing[slot + 1];
        state->landing[slot + 1] = right;
    }
}

/* A slot's claim to a ball: best is the earliest thrower's, then one that `near` fills, then a full lane. */
static uint64_t claim(const struct troupe *troupe, const struct juggling_state *near, unsigned beat,
                      unsigned lane)
{
    uint64_t earliness = JUGGLE_TICKS - troupe->delay[troupe_juggler(troupe, lane)];
    uint64_t score = (earliness << 1 | (state_at(near, beat, lane) > 0)) << 16;
    for (unsigned other = 0; other < near->height; other++) {
        score += state_at(near, other, lane);
    }
    return score;
}

/* Fills every lane on every beat, or every second beat if they are hands. */
static bool pack(struct juggling_state *ground, const struct troupe *troupe,
                 const struct juggling_state *near)
{
    *ground = (struct juggling_state){.lanes = near->lanes};
    unsigned balls = state_balls(near);
    for (unsigned ball = 0; ball < balls; ball++) {
        unsigned beat = ball / near->lanes * (troupe->handed ? 2 : 1);
        if (beat >= JUGGLE_MOST_HEIGHT) {
            return false;
        }
        unsigned best = ball % near->lanes;
        bool beat_fills = balls - ball >= near->lanes - best;
        uint64_t top = 0;
        for (unsigned lane = 0; !beat_fills && lane < near->lanes; lane++) {
            uint64_t score = state_at(ground, beat, lane) > 0 ? 0 : claim(troupe, near, beat, lane);
            if (score > top) {
                top = score;
                best = lane;
            }
        }
        state_add(ground, beat, best, 1);
    }
    return true;
}

bool state_ground(struct juggling_state *ground, const struct troupe *troupe, bool sync,
                  const struct juggling_state *near)
{
    if (sync || !troupe->handed) {
        return pack(ground, troupe, near);
    }
    /* Each juggler's hands take turns, in step with the first ball that `near` gives them. */
    struct troupe alternating = *troupe;
    alternating.handed = false;
    struct juggling_state merged = {.lanes = troupe->jugglers};
    for (unsigned beat = near->height; beat-- > 0;) {
        for (unsigned lane = 0; lane < near->lanes; lane++) {
            if (state_at(near, beat, lane) > 0) {
                state_add(&merged, beat, lane / 2, (int)state_at(near, beat, lane));
                alternating.starts_left[lane / 2] = (lane + beat) % 2 == LEFT_HAND;
            }
        }
    }
    struct juggling_state packed;
    bool fits = pack(&packed, &alternating, &merged);
    state_by_hands(ground, &packed, &alternating);
    return fits;
}

bool state_is_ground(const struct juggling_state *state, const struct troupe *troupe)
{
    struct juggling_state ground;
    return state_multiplex(state) <= 1 &&
           ((state_ground(&ground, troupe, false, state) && state_equal(&ground, state)) ||
            (troupe->handed && state_ground(&ground, troupe, true, state) && state_equal(&ground, state)));
}
