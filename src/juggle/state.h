/* A state says how many balls land in each lane on each coming beat. */
#ifndef JOCUS_JUGGLE_STATE_H
#define JOCUS_JUGGLE_STATE_H

#include "core/interner.h"
#include "juggle/pattern.h"

/*
 * landing[beat * lanes + lane], zero from beat `height` on; the beat before that holds a ball. So the
 * first state_size bytes identify a state among those of its lanes. {.lanes = n} is the empty state.
 */
struct juggling_state {
    unsigned lanes, height;
    uint8_t landing[(JUGGLE_MOST_HEIGHT + 1) * JUGGLE_MOST_LANES];
};

static inline size_t state_size(const struct juggling_state *state)
{
    return (size_t)state->height * state->lanes;
}

/* Takes any beat. */
static inline unsigned state_at(const struct juggling_state *state, size_t beat, unsigned lane)
{
    return beat < state->height ? state->landing[beat * state->lanes + lane] : 0;
}

/* Adds balls, or with a negative number takes them. `beat` is at most JUGGLE_MOST_HEIGHT. */
void state_add(struct juggling_state *state, unsigned beat, unsigned lane, int balls);
/* Replaces the contents of a valid state by `size` bytes laid out as `landing` is. */
void state_load(struct juggling_state *state, const void *landing, size_t size);
/* Lets one beat pass, on which these tosses were made. The caller knows that they empty the hands. */
void state_step(struct juggling_state *state, const struct toss *tosses, size_t count);
/* The same, for the tosses that a pattern has on `beat`. */
void state_step_beat(struct juggling_state *state, const struct pattern *pattern, uint32_t beat);

/* An interner numbers states of one number of lanes, and state_recall keeps those of `state`. */
bool state_intern(struct job *job, struct interner *states, const struct juggling_state *state,
                  uint32_t *number);
bool state_find(const struct interner *states, const struct juggling_state *state, uint32_t *number);
void state_recall(struct juggling_state *state, const struct interner *states, uint32_t number);

bool state_equal(const struct juggling_state *one, const struct juggling_state *other);
unsigned state_balls(const struct juggling_state *state);
/* The most balls that land in one slot. */
unsigned state_multiplex(const struct juggling_state *state);

/* The state before `beat` of a valid pattern. */
void state_of_pattern(struct juggling_state *state, const struct pattern *pattern, uint32_t beat);
/* A state of `troupe`, whose hands alternate, before beat 0, with a lane for each hand. */
void state_by_hands(struct juggling_state *handed, const struct juggling_state *state,
                    const struct troupe *troupe);
/* Swaps the hands of a handed state. */
void state_mirror(struct juggling_state *state);

/*
 * The ground state with the balls of `near`: one ball for each throw that the troupe is next to make. Lanes
 * that are hands throw together if `sync`, and otherwise in turn. Where that leaves a choice of hand or
 * juggler, `near` decides. False if the balls do not fit under JUGGLE_MOST_HEIGHT.
 */
bool state_ground(struct juggling_state *ground, const struct troupe *troupe, bool sync,
                  const struct juggling_state *near);
/* With lanes for hands, both the synchronous ground state and the cascade count, either way round. */
bool state_is_ground(const struct juggling_state *state, const struct troupe *troupe);

#endif
