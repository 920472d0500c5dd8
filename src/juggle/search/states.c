/*
 * A pattern of n steps is back in the same state n steps on, so no slot of that state holds fewer balls than
 * the slot n steps later. Only such states are made: for 5 balls and period 12 that is 4,368 of the five
 * million that reach height 60.
 */
#include "juggle/search/states.h"

#include <stdlib.h>
#include <string.h>

/* qsort passes no context, so each item carries what a comparison needs. */
struct ranked_state {
    uint64_t key; /* the greatest digit, the size and the leading digits: it decides most comparisons */
    const uint8_t *slots;
    uint16_t size; /* without the empty steps at its end */
    uint8_t swap;  /* 1 where the left hand, the odd lane, is the lesser digit */
};

static int compare_states(const void *left, const void *right)
{
    const struct ranked_state *one = left;
    const struct ranked_state *other = right;
    int order = (one->key > other->key) - (one->key < other->key);
    for (size_t i = one->size; order == 0 && i-- > 0;) {
        order = one->slots[i ^ one->swap] - other->slots[i ^ one->swap];
    }
    return order;
}

static struct ranked_state rank_state(const struct space *space, const uint8_t *slots)
{
    enum { DIGIT_BITS = 44 };
    struct ranked_state state = {.slots = slots, .swap = space->request->sync};
    unsigned greatest = 1;
    size_t top = 0;
    for (size_t slot = 0; slot < space_slots(space); slot++) {
        greatest = slots[slot] > greatest ? slots[slot] : greatest;
        top = slots[slot] ? slot : top;
    }
    state.size = (uint16_t)((top / space->lanes + 1) * space->lanes);
    state.key = ((uint64_t)greatest << 16 | state.size) << DIGIT_BITS;
    int width = 32 - __builtin_clz(greatest);
    int place = DIGIT_BITS - width;
    for (size_t i = state.size; place >= 0 && i-- > 0; place -= width) {
        state.key |= (uint64_t)slots[i ^ state.swap] << place;
    }
    return state;
}

bool space_take_states(struct job *job, struct space *space, const uint8_t *states, size_t count)
{
    size_t slots = space_slots(space);
    struct ranked_state *ranked = job_alloc(job, count, sizeof *ranked);
    for (size_t i = 0; ranked && i < count && poll_at(job, i); i++) {
        ranked[i] = rank_state(space, states + i * slots);
    }
    if (!ranked || !job_ok(job)) {
        return false;
    }
    qsort(ranked, count, sizeof *ranked, compare_states);
    uint32_t number = 0;
    for (size_t i = 0; i < count && poll_at(job, i) &&
                       interner_add(job, &space->states, ranked[i].slots, slots, &number);) {
        i++;
    }
    job_free(job, ranked);
    return job_ok(job);
}

/* The first slot from `slot` on that can take the next of `balls` balls; `last` took the one before. */
static size_t find_room(const struct space *space, const uint8_t *state, size_t slot, size_t last,
                        unsigned balls)
{
    size_t slots = space_slots(space);
    size_t stride = space->period ? (size_t)space->period * space->lanes : slots;
    unsigned most = space->request->multiplex;
    for (; slot < slots && slot <= last + stride && (slots - slot) * most - state[slot] >= balls; slot++) {
        if (state[slot] < (slot < stride ? most : state[slot - stride])) {
            return slot;
        }
    }
    return slots;
}

/* Places the balls in ascending slots, in every way, and counts the states. `found` gets them, or is NULL. */
static bool place_balls(struct job *job, const struct space *space, uint8_t *state, uint8_t *found,
                        size_t *count)
{
    size_t slots = space_slots(space);
    unsigned balls = space->request->balls;
    size_t places[SEARCH_MOST_BALLS + 1] = {0}; /* places[0] stands before the first ball */
    unsigned placed = 0;
    size_t slot = 0;
    *count = 0;
    for (size_t turn = 0; poll_at(job, turn); turn++) {
        if (placed == balls && found) {
            memcpy(found + *count * slots, state, slots);
        }
        if (placed == balls && ++*count > SPACE_MOST_STATES) {
            return job_fail(job, JOCUS_LIMIT,
                            SAY("There are more than {0} states to search: lower the height or the period",
                                "Состояний для перебора больше {0}: уменьшите высоту или период",
                                NUMBER(SPACE_MOST_STATES)));
        }
        slot = placed < balls ? find_room(space, state, slot, places[placed], balls - placed) : slots;
        if (slot < slots) {
            state[slot]++;
            places[++placed] = slot;
        } else if (placed > 0) {
            state[places[placed]]--;
            slot = places[placed--] + 1;
        } else {
            return true;
        }
    }
    return false;
}

/* They are counted first, so that too many are refused before they take any memory. */
bool space_find_states(struct job *job, struct space *space)
{
    size_t count = 0;
    uint8_t *state = job_alloc(job, space_slots(space), 1);
    if (!state || !place_balls(job, space, state, NULL, &count)) {
        return false;
    }
    uint8_t *found = job_alloc(job, count, space_slots(space));
    bool ok =
        found && place_balls(job, space, state, found, &count) && space_take_states(job, space, found, count);
    job_free(job, found);
    return ok;
}

bool space_find_shift_cycles(struct job *job, struct space *space)
{
    size_t size = space->depth;
    struct interner cycles = {0};
    space->shift_cycle = job_alloc(job, space->states.count, sizeof *space->shift_cycle);
    for (uint32_t state = 0; space->shift_cycle && state < space->states.count && poll_at(job, state);
         state++) {
        uint8_t twice[2 * JUGGLE_MOST_HEIGHT];
        memcpy(twice, space_state(space, state), size);
        memcpy(twice + size, twice, size);
        const uint8_t *least = twice;
        for (size_t shift = 1; shift < size; shift++) {
            least = memcmp(twice + shift, least, size) < 0 ? twice + shift : least;
        }
        if (!interner_add(job, &cycles, least, size, &space->shift_cycle[state])) {
            return false;
        }
    }
    space->shift_cycle_count = cycles.count;
    interner_free(job, &cycles);
    return job_ok(job);
}
