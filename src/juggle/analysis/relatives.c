#include "juggle/analysis/relatives.h"

#include "core/interner.h"
#include "juggle/state.h"

#include <string.h>

/* Backwards, a juggler who came a third of a beat late comes two thirds late for the beat before. */
bool pattern_reverse(struct job *job, struct pattern *reversed, const struct pattern *pattern)
{
    if (!pattern_copy(job, reversed, pattern)) {
        return false;
    }
    const struct troupe *troupe = &pattern->troupe;
    uint32_t period = pattern->period;
    uint32_t last = period - (pattern_is_sync(pattern) ? 2 : 1);
    for (size_t i = 0; i < reversed->tosses.count; i++) {
        const struct toss *toss = &pattern->tosses.items[i];
        uint32_t late_thrower = troupe->delay[troupe_juggler(troupe, toss->from)] > 0;
        uint32_t late_catcher = troupe->delay[troupe_juggler(troupe, toss->to)] > 0;
        reversed->tosses.items[i] = (struct toss){
            .beat = (last + period - (toss->beat + toss->height + late_catcher) % period) % period,
            .height = (uint8_t)(toss->height + late_catcher - late_thrower),
            .from = toss->to,
            .to = toss->from};
    }
    for (unsigned juggler = 0; juggler < troupe->jugglers; juggler++) {
        if (troupe->delay[juggler] > 0) {
            reversed->troupe.delay[juggler] = (uint16_t)(JUGGLE_TICKS - troupe->delay[juggler]);
            reversed->troupe.starts_left[juggler] = !troupe->handed && !troupe->starts_left[juggler];
        }
    }
    pattern_tidy(reversed);
    return true;
}

static bool add_throw(struct job *job, struct pattern *pattern, unsigned height)
{
    return array_push(job, &pattern->tosses,
                      (struct toss){.beat = pattern->period++, .height = (uint8_t)height});
}

bool pattern_dual(struct job *job, struct pattern *dual, const struct pattern *pattern, unsigned height)
{
    *dual = (struct pattern){.troupe = {.jugglers = 1}};
    for (size_t i = pattern->tosses.count; i-- > 0;) {
        if (!add_throw(job, dual, height - pattern->tosses.items[i].height)) {
            return false;
        }
    }
    return true;
}

/* A state written out twice, so that its rotation by k beats is the window that starts at digits[k]. */
struct shift_cycle {
    uint8_t digits[2 * JUGGLE_MOST_HEIGHT];
    unsigned length; /* its distinct states */
    unsigned least;  /* the rotation that names it */
};

static void shift_cycle_of(struct shift_cycle *cycle, const struct juggling_state *state, unsigned height)
{
    memcpy(cycle->digits, state->landing, height);
    memcpy(cycle->digits + height, state->landing, height);
    cycle->least = 0;
    for (cycle->length = 1; memcmp(cycle->digits + cycle->length, cycle->digits, height) != 0;
         cycle->length++) {
        if (memcmp(cycle->digits + cycle->length, cycle->digits + cycle->least, height) < 0) {
            cycle->least = cycle->length;
        }
    }
}

static bool is_link(const struct pattern *pattern, uint32_t beat, unsigned height)
{
    unsigned thrown = pattern->tosses.items[beat % pattern->period].height;
    return thrown != 0 && thrown != height;
}

bool pattern_inverse(struct job *job, struct pattern *inverse, const struct pattern *pattern, unsigned height,
                     bool *exists)
{
    *inverse = (struct pattern){.troupe = {.jugglers = 1}};
    *exists = pattern_is_plain(pattern);
    struct interner visited = {0};
    struct juggling_state state;
    state_of_pattern(&state, pattern, 0);
    for (uint32_t beat = 0; *exists && beat < pattern->period; beat++) {
        state_step(&state, &pattern->tosses.items[beat], 1);
        if (!is_link(pattern, beat, height)) {
            continue;
        }
        uint32_t shifts = 0;
        while (!is_link(pattern, beat + 1 + shifts, height)) {
            shifts++;
        }
        struct shift_cycle cycle;
        shift_cycle_of(&cycle, &state, height);
        uint32_t known = visited.count;
        uint32_t number = 0;
        if (!interner_add(job, &visited, cycle.digits + cycle.least, height, &number) ||
            !add_throw(job, inverse, height - pattern->tosses.items[beat].height)) {
            return false;
        }
        *exists = visited.count > known && shifts < cycle.length;
        /* From the rotation before the one entered, back to the one after that left. */
        for (unsigned rotation = cycle.length - 1; rotation > shifts + 1; rotation--) {
            if (!add_throw(job, inverse, cycle.digits[rotation - 1] * height)) {
                return false;
            }
        }
    }
    *exists = *exists && visited.count > 1;
    interner_free(job, &visited);
    return true;
}

bool pattern_four_handed(struct job *job, struct pattern *shared, const struct pattern *pattern)
{
    *shared = (struct pattern){.troupe = {.jugglers = 2, .delay = {0, JUGGLE_TICKS / 2}}};
    if (!pattern_append(job, shared, pattern, 0, pattern->period << (pattern->period % 2))) {
        return false;
    }
    for (size_t i = 0; i < shared->tosses.count; i++) {
        struct toss *toss = &shared->tosses.items[i];
        uint32_t landing = toss->beat + toss->height;
        toss->from = toss->beat % 2;
        toss->to = landing % 2;
        toss->beat /= 2;
        toss->height = (uint8_t)(landing / 2 - toss->beat);
    }
    shared->period /= 2;
    return true;
}
