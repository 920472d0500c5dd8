/*
 * Two tricks of alternating hands are linked in the same way, and it does not matter which hand is which.
 * If either trick has lanes for hands, both are given them; the alternating one may then start with either.
 */
#include "juggle/transition/link.h"

#include "core/number.h"
#include "juggle/notation/states.h"

#include <string.h>

bool trick_read(struct job *job, const struct source *source, unsigned base, struct trick *trick)
{
    trick->reading = (struct reading){0};
    if (state_is_named(source)) {
        return state_read(job, source, base, &trick->state, &trick->reading.pattern.troupe);
    }
    if (!pattern_read_valid(job, source, &trick->reading)) {
        return false;
    }
    state_of_pattern(&trick->state, &trick->reading.pattern, 0);
    return true;
}

bool trick_is_sync(const struct trick *trick)
{
    for (size_t slot = 0; slot < state_size(&trick->state); slot++) {
        if (trick->state.landing[slot] > 0 && slot / trick->state.lanes % 2 == 1) {
            return false;
        }
    }
    return pattern_is_sync(&trick->reading.pattern);
}

/* The troupe of both. A bare state says nothing of timing, so it takes the other's. */
static bool join_troupes(struct job *job, const struct pattern *from, const struct pattern *to,
                         struct troupe *troupe)
{
    if (from->troupe.jugglers != to->troupe.jugglers) {
        return job_fail(
            job, JOCUS_BAD_INPUT,
            SAY("The first trick has {0} {0|juggler|jugglers} and the second has {1}. A transition keeps their number.",
                "В первом трюке {0} {0|жонглёр|жонглёра|жонглёров}, во втором — {1}. Переход не меняет их числа.",
                NUMBER(from->troupe.jugglers), NUMBER(to->troupe.jugglers)));
    }
    if (from->period > 0 && to->period > 0 &&
        memcmp(from->troupe.delay, to->troupe.delay, sizeof troupe->delay) != 0) {
        return job_fail(
            job, JOCUS_BAD_INPUT,
            SAY("In one trick a juggler throws between the partner's beats, and in the other differently. No throws can change that.",
                "Жонглёры по-разному сдвинуты во времени в этих двух трюках. Бросками такой сдвиг не изменить."));
    }
    *troupe = from->period > 0 ? from->troupe : to->troupe;
    troupe->handed = from->troupe.handed || to->troupe.handed;
    return true;
}

static bool add_door(struct job *job, struct link_side *side, struct door door,
                     const struct juggling_state *state)
{
    if (side->doors.count == TRANSITION_MOST_PAIRS) {
        return true; /* link_find refuses so many */
    }
    if (!array_push(job, &side->doors, door) || !array_push(job, &side->states, *state)) {
        return false;
    }
    if (door.is_mirrored) {
        state_mirror(&side->states.items[side->states.count - 1]);
    }
    return true;
}

static bool open_doors(struct job *job, const struct trick *trick, const struct troupe *troupe, bool any_beat,
                       struct link_side *side)
{
    const struct pattern *written = &trick->reading.pattern;
    bool gains_hands = troupe->handed && !written->troupe.handed;
    *side = (struct link_side){.pattern = *written, .written_period = written->period};
    side->swaps_hands = gains_hands && written->period % 2 == 1;
    struct juggling_state state = trick->state;
    if (gains_hands) {
        state_by_hands(&state, &trick->state, &written->troupe);
        if (!pattern_by_hands(job, &side->pattern, written)) {
            return false;
        }
    }
    for (uint32_t beat = 0; beat == 0 || (any_beat && beat < written->period); beat++) {
        bool has_turn = pattern_seek(&side->pattern, beat + 1) > pattern_seek(&side->pattern, beat);
        if ((beat == 0 || has_turn) &&
            (!add_door(job, side, (struct door){beat, false}, &state) ||
             (gains_hands && !add_door(job, side, (struct door){beat, true}, &state)))) {
            return false;
        }
        state_step_beat(&state, &side->pattern, beat);
    }
    return true;
}

static struct transition_request between(const struct link *link, const struct link_side *from,
                                         const struct link_side *to)
{
    struct transition_request request = link->request;
    request.from = from->states.items;
    request.from_count = from->states.count;
    request.to = to->states.items;
    request.to_count = to->states.count;
    return request;
}

bool link_find(struct job *job, const struct trick *from, const struct trick *to,
               const struct transition_limits *limits, bool any_beat, struct link *link)
{
    *link = (struct link){.request = {.sync = trick_is_sync(from) && trick_is_sync(to), .limits = *limits}};
    struct troupe *troupe = &link->request.troupe;
    if (!join_troupes(job, &from->reading.pattern, &to->reading.pattern, troupe) ||
        !open_doors(job, from, troupe, any_beat, &link->from) ||
        !open_doors(job, to, troupe, any_beat, &link->to)) {
        return false;
    }
    if (link->from.doors.count * link->to.doors.count >= TRANSITION_MOST_PAIRS) {
        return job_fail(
            job, JOCUS_LIMIT,
            SAY("These patterns are too long to try every beat of both: that makes {0} pairs or more.",
                "Трюки слишком длинные, чтобы перебрать все их такты: пар получается {0} или больше.",
                NUMBER(TRANSITION_MOST_PAIRS)));
    }
    link->request.limits.multiplex =
        (unsigned)greatest_of(limits->multiplex, greatest_of(pattern_multiplex(&link->from.pattern),
                                                             pattern_multiplex(&link->to.pattern)));
    struct transition_request there = between(link, &link->from, &link->to);
    struct transition_request back = between(link, &link->to, &link->from);
    back.limits.least_length = 0;
    return transitions_find(job, &there, &link->there) && transitions_find(job, &back, &link->back);
}

/* Whole rounds of a trick from a door, and `extra` beats more. */
static bool make_rounds(struct job *job, struct pattern *rounds, const struct link_side *side, uint32_t door,
                        uint32_t repeats, uint32_t extra)
{
    uint64_t period = side->pattern.period;
    if (period == 0) {
        return true;
    }
    uint64_t beats = ((uint64_t)repeats * side->written_period + period - 1) / period * period + extra;
    if (beats > 2 * (uint64_t)JUGGLE_MOST_PERIOD + extra ||
        beats / period * side->pattern.tosses.count > 2 * (uint64_t)JUGGLE_MOST_TOSSES) {
        return job_fail(job, JOCUS_LIMIT,
                        SAY("A routine may repeat a trick for at most {0} beats and {1} throws.",
                            "В связке трюк можно повторять не дольше {0} тактов и {1} бросков.",
                            NUMBER(2 * JUGGLE_MOST_PERIOD), NUMBER(2 * JUGGLE_MOST_TOSSES)));
    }
    struct pattern trick;
    if (!pattern_copy(job, &trick, &side->pattern)) {
        return false;
    }
    if (side->doors.items[door].is_mirrored) {
        pattern_mirror(&trick);
    }
    return pattern_append(job, rounds, &trick, side->doors.items[door].beat, (uint32_t)beats);
}

/* Unlike pattern_append, this takes along the pick-ups and drops that come after a part's last beat. */
static bool join_parts(struct job *job, struct routine *routine)
{
    struct pattern *whole = &routine->whole;
    uint32_t beat = 0;
    for (const struct pattern *part = routine->parts; part < routine->parts + COUNT_OF(routine->parts);
         part++) {
        for (size_t i = 0; i < part->tosses.count; i++) {
            struct toss toss = part->tosses.items[i];
            if (toss.beat + beat == whole->period) {
                state_add(&routine->first, 0, toss.from, toss.kind == TOSS_DROP ? 1 : -1);
            }
            toss.beat = (toss.beat + beat) % whole->period;
            if (!array_push(job, &whole->tosses, toss)) {
                return false;
            }
        }
        beat += part->period;
    }
    pattern_tidy(whole);
    return true;
}

bool routine_is_in_transition(const struct routine *routine, uint32_t beat)
{
    size_t part = 0;
    for (beat %= routine->whole.period; beat >= routine->parts[part].period; part++) {
        beat -= routine->parts[part].period;
    }
    return part % 2 == 1;
}

bool link_routine(struct job *job, const struct link *link, const struct transition *there, uint32_t repeats,
                  struct routine *routine, bool *exists)
{
    /*
     * The way back leaves by the door of entry, and returns by the door of leaving. A trick that swaps hands
     * may instead be joined at the twin of that door, half a period earlier.
     */
    uint32_t first_door = link->from.swaps_hands ? there->from & ~1U : there->from;
    struct transition_request request = link->request;
    request.from = &link->to.states.items[there->to];
    request.from_count = 1;
    request.to = &link->from.states.items[first_door];
    request.to_count = link->from.swaps_hands ? 2 : 1;
    request.limits.least_length = 0;
    request.limits.most_found = (size_t)least_of((int64_t)request.limits.most_found, 1000);
    struct transitions back;
    if (!transitions_find(job, &request, &back)) {
        return false;
    }
    *exists = back.list.count > 0;
    if (!*exists) {
        return true;
    }
    uint32_t start = first_door + back.list.items[0].to;
    struct pattern empty = {.troupe = request.troupe};
    *routine = (struct routine){
        {empty, there->passage, empty, back.list.items[0].passage}, empty, link->from.states.items[start]};
    if (!make_rounds(job, &routine->parts[0], &link->from, start, repeats,
                     start == there->from ? 0 : link->from.written_period) ||
        !make_rounds(job, &routine->parts[2], &link->to, there->to, repeats, 0)) {
        return false;
    }
    for (size_t part = 0; part < COUNT_OF(routine->parts); part++) {
        routine->whole.period += routine->parts[part].period;
    }
    *exists = routine->whole.period > 0;
    return !*exists || join_parts(job, routine);
}
