/* The arithmetic of states. Their text is in notation/states.c. */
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

/* How well a ball at this slot suits `near`: best if it has one there, then by the balls in that lane. */
static unsigned likeness(const struct juggling_state *near, unsigned beat, unsigned lane)
{
    unsigned score = state_at(near, beat, lane) > 0 ? UINT16_MAX : 1;
    for (unsigned other = 0; other < near->height; other++) {
        score += state_at(near, other, lane);
    }
    return score;
}

bool state_ground(struct juggling_state *ground, const struct juggling_state *near, bool sync)
{
    *ground = (struct juggling_state){.lanes = near->lanes};
    unsigned balls = state_balls(near);
    for (unsigned ball = 0; ball < balls; ball++) {
        unsigned beat = ball / near->lanes * (sync ? 2 : 1);
        if (beat >= JUGGLE_MOST_HEIGHT) {
            return false;
        }
        bool beat_fills = balls - ball >= near->lanes - ball % near->lanes;
        unsigned best = ball % near->lanes;
        for (unsigned lane = 0, top = 0; !beat_fills && lane < near->lanes; lane++) {
            unsigned score = state_at(ground, beat, lane) > 0 ? 0 : likeness(near, beat, lane);
            if (score > top) {
                top = score;
                best = lane;
            }
        }
        state_add(ground, beat, best, 1);
    }
    return true;
}

bool state_cascade(struct juggling_state *ground, const struct juggling_state *near)
{
    struct troupe troupe = {.jugglers = near->lanes / 2};
    struct juggling_state merged = {.lanes = troupe.jugglers};
    for (unsigned beat = near->height; beat-- > 0;) {
        for (unsigned lane = 0; lane < near->lanes; lane++) {
            if (state_at(near, beat, lane) > 0) {
                state_add(&merged, beat, lane / 2, (int)state_at(near, beat, lane));
                troupe.starts_left[lane / 2] = (lane + beat) % 2 == LEFT_HAND;
            }
        }
    }
    struct juggling_state packed;
    bool fits = state_ground(&packed, &merged, false);
    state_by_hands(ground, &packed, &troupe);
    return fits;
}

bool state_is_ground(const struct juggling_state *state, bool handed)
{
    struct juggling_state ground;
    return (state_ground(&ground, state, handed) && state_equal(&ground, state)) ||
           (handed && state_cascade(&ground, state) && state_equal(&ground, state));
}
