#include "juggle/draw/motion.h"

#include <math.h>

/* From the juggler's middle: where a hand throws, waits and catches. */
static const double THROW_X = 11, REST_X = 22, CATCH_X = 31;
/* How far a full hand dips, and an empty one rises. */
static const double DIP = 11, LIFT = 5;
/* A hand is full for this share of its round, but a short toss flies for at least the rest of its time. */
static const double DWELL_SHARE = 0.62, SHORT_DWELL_SHARE = 0.55;
static const double EARTH_GRAVITY = 981, EASY_BEAT_SECONDS = 0.3, LEAST_BEAT_SECONDS = 0.2, CEILING = 230;
static const double INSTANT = 1e-6;

/* What a hand does for one slot. */
struct turn {
    bool is_taken, throws, catches;
    double shortest_flight;  /* of those that it catches, in beats from throw to throw */
    double dwell;            /* from the catch to the beat */
    size_t caught, released; /* keys of the hand's track */
};

struct planner {
    struct job *job;
    struct motion *motion;
    const struct staging *staging;
    struct turn *turns; /* by slot */
    double *places;     /* by toss: how far its ball sits from the middle of the hand */
};

static struct point hand_point(unsigned lane, double reach)
{
    unsigned juggler = lane / 2;
    return (struct point){
        (double)juggler * MOTION_JUGGLER_SPACING + (lane % 2 == RIGHT_HAND ? reach : -reach), 0};
}

static bool is_hold(const struct toss *toss)
{
    return toss->kind == TOSS_THROW && toss->from == toss->to && toss->height <= 2;
}

static double toss_beats(const struct staging *staging, const struct toss *toss)
{
    return (double)toss_ticks(&staging->pattern.troupe, toss) / JUGGLE_TICKS;
}

static bool leaves_hand(const struct toss *toss)
{
    return toss->kind != TOSS_PICK_UP && !toss_is_idle(toss);
}

/* The balls of one slot sit side by side. One that is picked up goes straight to its place among them. */
static void seat_balls(struct planner *planner)
{
    const struct staging *staging = planner->staging;
    const toss_array *tosses = &staging->pattern.tosses;
    for (size_t first = 0, end = 0; first < tosses->count; first = end) {
        end = staging_slot_end(staging, first);
        double seat = 1;
        for (size_t i = first; i < end; i++) {
            seat -= leaves_hand(&tosses->items[i]);
        }
        for (size_t i = first; i < end; i++) {
            planner->places[i] = seat * 0.9 * MOTION_BALL_RADIUS;
            seat += 2 * leaves_hand(&tosses->items[i]);
        }
        for (size_t i = first; i < end; i++) {
            if (tosses->items[i].kind == TOSS_PICK_UP) {
                planner->places[i] = planner->places[staging->orbits.links[i].next];
            }
        }
    }
}

static void survey_tosses(struct planner *planner)
{
    const struct staging *staging = planner->staging;
    const struct pattern *pattern = &staging->pattern;
    for (size_t i = 0; i < pattern->tosses.count; i++) {
        const struct toss *toss = &pattern->tosses.items[i];
        struct turn *from = &planner->turns[toss_origin(pattern, toss)];
        from->is_taken = from->is_taken || !toss_is_idle(toss);
        from->throws = from->throws || (!is_hold(toss) && toss->kind != TOSS_PICK_UP);
        if (is_hold(toss) || toss->kind == TOSS_PICK_UP) {
            continue;
        }
        struct turn *to =
            &planner->turns[toss_origin(pattern, &pattern->tosses.items[staging->orbits.links[i].next])];
        double beats =
            toss->kind == TOSS_DROP ? orbits_wait(&staging->orbits, pattern, i) : toss_beats(staging, toss);
        to->shortest_flight = to->catches ? fmin(to->shortest_flight, beats) : beats;
        to->catches = true;
    }
}

/* Out to the catch and in to the throw; a hand that only holds stays at rest. */
static bool plan_turn(struct planner *planner, unsigned lane, struct turn *turn, double time)
{
    track *path = &planner->motion->hands[lane];
    turn->dwell = DWELL_SHARE * fmin(time - path->items[path->count - 1].time, 2);
    if (turn->catches) {
        turn->dwell = fmin(turn->dwell, SHORT_DWELL_SHARE * turn->shortest_flight);
    }
    bool swings = turn->throws || turn->catches;
    if (swings &&
        !track_add_arc(planner->job, path, time - turn->dwell, hand_point(lane, CATCH_X), LIFT, false)) {
        return false;
    }
    turn->caught = path->count - 1;
    turn->released = path->count + 1;
    return track_add_arc(planner->job, path, time, hand_point(lane, turn->throws ? THROW_X : REST_X),
                         swings ? -DIP * fmin(turn->dwell, 1) : 0, false);
}

static bool plan_hand(struct planner *planner, unsigned lane)
{
    const struct staging *staging = planner->staging;
    int64_t period = staging->pattern.period;
    unsigned lanes = troupe_lanes(&staging->pattern.troupe);
    struct turn *turns = planner->turns + lane;
    int64_t last = period - 1;
    while (last > 0 && !turns[last * lanes].is_taken) {
        last--;
    }
    struct key start = {.time = staging_time(staging, lane, last - period),
                        .point = hand_point(lane, turns[last * lanes].throws ? THROW_X : REST_X)};
    bool planned = array_push(planner->job, &planner->motion->hands[lane], start);
    for (int64_t beat = 0; planned && beat <= last; beat++) {
        if (turns[beat * lanes].is_taken || beat == last) {
            planned = plan_turn(planner, lane, &turns[beat * lanes], staging_time(staging, lane, beat));
        }
    }
    return planned;
}

/* The ball rides in a hand, from that hand's key `key` until `end`. */
static bool add_ride(struct job *job, track *path, const track *hand, size_t key, double end, double place)
{
    for (double time = path->items[path->count - 1].time; time < end - INSTANT;) {
        key = key + 1 < hand->count ? key + 1 : 1;
        struct key next = hand->items[key];
        next.time = time += hand->items[key].time - hand->items[key - 1].time;
        next.point.x += place;
        if (!array_push(job, path, next)) {
            return false;
        }
    }
    return true;
}

/* A dropped ball falls, lies on the floor, and is lifted in time to be caught. */
static bool add_fall(struct job *job, track *path, double time, struct point end)
{
    struct key last = path->items[path->count - 1];
    double fall = fmin((time - last.time) / 3, 1.5);
    struct point floor = {2 * end.x - MOTION_JUGGLER_SPACING * round(end.x / MOTION_JUGGLER_SPACING),
                          MOTION_FLOOR};
    return array_push(job, path, (struct key){last.time + fall, floor, EASE_STEADY, EASE_QUICKENING}) &&
           array_push(job, path, (struct key){time - fall, floor, EASE_STEADY, EASE_STEADY}) &&
           array_push(job, path, (struct key){time, end, EASE_STEADY, EASE_SLOWING});
}

/* From the beat of one toss to the beat of the same ball's next. */
static bool add_leg(struct planner *planner, track *path, size_t index)
{
    const struct staging *staging = planner->staging;
    const struct pattern *pattern = &staging->pattern;
    size_t next_index = staging->orbits.links[index].next;
    const struct toss *toss = &pattern->tosses.items[index];
    const struct toss *next = &pattern->tosses.items[next_index];
    const track *hand = &planner->motion->hands[next->from];
    double place = planner->places[next_index];
    double start = path->items[path->count - 1].time;
    double end = start + staging_time(staging, next->from, orbits_wait(&staging->orbits, pattern, index)) -
                 staging_time(staging, toss->from, 0);
    if (is_hold(toss) || toss->kind == TOSS_PICK_UP) {
        return add_ride(planner->job, path, hand, planner->turns[toss_origin(pattern, toss)].released, end,
                        place);
    }
    const struct turn *turn = &planner->turns[toss_origin(pattern, next)];
    struct point caught = {hand->items[turn->caught].point.x + place, 0};
    double flight = end - turn->dwell - start;
    bool flown = toss->kind == TOSS_DROP
                     ? add_fall(planner->job, path, start + flight, caught)
                     : track_add_arc(planner->job, path, start + flight, caught,
                                     planner->motion->gravity * flight * flight / 8, true);
    return flown && add_ride(planner->job, path, hand, turn->caught, end, place);
}

static bool plan_orbit(struct planner *planner, size_t number)
{
    const struct staging *staging = planner->staging;
    const struct orbit *orbit = &staging->orbits.list.items[number];
    const struct toss *first = &staging->pattern.tosses.items[orbit->first];
    struct motion *motion = planner->motion;
    track *path = &motion->orbits[number];
    struct key start =
        motion->hands[first->from].items[planner->turns[toss_origin(&staging->pattern, first)].released];
    start.point.x += planner->places[orbit->first];
    bool planned = array_push(planner->job, path, start);
    for (size_t toss = orbit->first; planned;) {
        planned = add_leg(planner, path, toss);
        toss = staging->orbits.links[toss].next;
        if (toss == orbit->first) {
            break;
        }
    }
    if (!planned) {
        return false;
    }
    path->items[0].point = path->items[path->count - 1].point;
    for (size_t key = 0; key < path->count; key++) {
        motion->top = fmax(motion->top, path->items[key].point.y);
        motion->bottom = fmin(motion->bottom, path->items[key].point.y);
    }
    return true;
}

/* High patterns are juggled faster, to stay under the ceiling; past a point they are shown in slow motion. */
static void choose_pace(struct motion *motion)
{
    double flight = fmax(pattern_height(&motion->staging->pattern) - 2 * DWELL_SHARE, 1);
    motion->gravity =
        fmin(EARTH_GRAVITY * EASY_BEAT_SECONDS * EASY_BEAT_SECONDS, 8 * CEILING / (flight * flight));
    motion->beat_seconds =
        fmax(round(1000 * sqrt(motion->gravity / EARTH_GRAVITY)) / 1000, LEAST_BEAT_SECONDS);
}

bool motion_fits(const struct staging *staging)
{
    uint64_t throws = 0;
    for (size_t i = 0; i < staging->pattern.tosses.count; i++) {
        bool is_idle = toss_is_idle(&staging->pattern.tosses.items[i]);
        throws += is_idle ? 0 : staging->orbits.list.items[staging->orbits.links[i].orbit].balls;
    }
    return throws <= MOTION_MOST_THROWS;
}

bool motion_plan(struct job *job, const struct staging *staging, struct motion *motion)
{
    if (!motion_fits(staging)) {
        job_fail(
            job, JOCUS_LIMIT,
            SAY("This is too long to animate: the balls make over {0} throws before they are all back. Take a shorter pattern.",
                "Для анимации это слишком длинно: мячи делают больше {0} бросков, прежде чем все вернутся на место. Возьмите трюк покороче.",
                NUMBER(MOTION_MOST_THROWS)));
        return false;
    }
    const struct pattern *pattern = &staging->pattern;
    *motion = (struct motion){.staging = staging,
                              .orbits = job_alloc(job, staging->orbits.list.count + 1, sizeof(track))};
    struct planner planner = {job, motion, staging,
                              job_alloc(job, pattern_slots(pattern), sizeof *planner.turns),
                              job_alloc(job, pattern->tosses.count + 1, sizeof *planner.places)};
    if (!motion->orbits || !planner.turns || !planner.places) {
        return false;
    }
    choose_pace(motion);
    seat_balls(&planner);
    survey_tosses(&planner);
    bool planned = true;
    for (unsigned lane = 0; planned && lane < troupe_lanes(&pattern->troupe); lane++) {
        planned = plan_hand(&planner, lane);
    }
    for (size_t orbit = 0; planned && orbit < staging->orbits.list.count; orbit++) {
        planned = plan_orbit(&planner, orbit);
    }
    job_free(job, planner.turns);
    job_free(job, planner.places);
    return planned;
}
