#include "juggle/analysis/relatives.h"
#include "juggle/draw/motion.h"
#include "juggle/samples.h"
#include "juggle/transition/link.h"

#include <math.h>

static const double CLOSE = 1e-6;

static struct point ball_at(const struct motion *motion, size_t toss, int64_t round, double time)
{
    const struct staging *staging = motion->staging;
    uint32_t orbit = staging->orbits.links[toss].orbit;
    uint32_t ball = staging_ball(staging, toss, round) - staging->orbits.list.items[orbit].first_ball;
    return track_at(&motion->orbits[orbit], time + (double)ball * staging->pattern.period);
}

/* The balls of a multiplex sit side by side. */
static void assert_in_hand(const struct motion *motion, size_t toss, int64_t round, unsigned lane,
                           double time)
{
    struct point ball = ball_at(motion, toss, round, time);
    struct point hand = track_at(&motion->hands[lane], time);
    const struct pattern *pattern = &motion->staging->pattern;
    double room = MOTION_BALL_RADIUS * (pattern_multiplex(pattern) - 1.0 + (motion->bottom <= MOTION_FLOOR));
    if (fabs(ball.y - hand.y) > CLOSE || fabs(ball.x - hand.x) > room + CLOSE) {
        fail_msg("%s: toss %zu is not in hand %u at %g", motion->staging->title, toss, lane, time);
    }
}

/* Just after its release a thrown ball feels gravity alone. */
static void assert_falling(const struct motion *motion, size_t toss, int64_t round, double start)
{
    const double step = 0.05;
    struct point points[3];
    for (int i = 0; i < 3; i++) {
        points[i] = ball_at(motion, toss, round, start + step * (i + 1));
    }
    assert_true(fabs(points[0].x - 2 * points[1].x + points[2].x) < CLOSE);
    assert_true(fabs(points[0].y - 2 * points[1].y + points[2].y + motion->gravity * step * step) < CLOSE);
}

static void assert_smooth_loop(const track *path)
{
    for (size_t key = 1; key < path->count; key++) {
        assert_true(path->items[key].time > path->items[key - 1].time + CLOSE);
    }
    assert_true(fabs(path->items[0].point.x - path->items[path->count - 1].point.x) < CLOSE);
    assert_true(fabs(path->items[0].point.y - path->items[path->count - 1].point.y) < CLOSE);
}

static void assert_juggled(struct job *job, const struct pattern *pattern, int64_t round)
{
    struct staging staging;
    struct motion motion;
    assert_job(job, staging_begin(job, pattern, pattern_text(job, pattern), &staging) &&
                        motion_plan(job, &staging, &motion));
    const struct pattern *handed = &staging.pattern;
    for (size_t i = 0; i < handed->tosses.count; i++) {
        const struct toss *toss = &handed->tosses.items[i];
        int64_t beat = round * handed->period + toss->beat;
        if (toss_is_idle(toss)) {
            continue;
        }
        assert_in_hand(&motion, i, round, toss->from, staging_time(&staging, toss->from, beat));
        assert_in_hand(&motion, i, round, toss->to, staging_time(&staging, toss->to, beat + toss->height));
        if (toss->kind == TOSS_THROW) {
            assert_in_hand(&motion, i, round, toss->to,
                           staging_time(&staging, toss->to, beat + toss->height) - 0.2);
        }
        if (toss->height > 2 || toss->from != toss->to) {
            assert_falling(&motion, i, round, staging_time(&staging, toss->from, beat));
        }
    }
    for (unsigned lane = 0; lane < troupe_lanes(&handed->troupe); lane++) {
        assert_smooth_loop(&motion.hands[lane]);
    }
    for (size_t orbit = 0; orbit < staging.orbits.list.count; orbit++) {
        assert_smooth_loop(&motion.orbits[orbit]);
    }
}

static void every_ball_leaves_and_meets_a_hand_on_its_beat(void **state)
{
    struct random random = {1};
    for (int round = 0; round < 400; round++) {
        struct job job;
        job_begin_child(&job, *state);
        struct pattern pattern = sample_any(&job, &random);
        assert_juggled(&job, &pattern, random_between(&random, -3, 3));
        job_end(&job);
    }
}

static void so_does_it_between_four_hands(void **state)
{
    struct job *job = *state;
    struct random random = {2};
    for (int round = 0; round < 100; round++) {
        struct pattern pattern = sample_of_kind(job, &random, (struct sample_kind){SAMPLE_ASYNC, 1, 1, 7});
        struct pattern shared;
        assert_job(job, pattern_four_handed(job, &shared, &pattern));
        assert_juggled(job, &shared, round % 3);
    }
}

static void and_in_a_routine_with_drops(void **state)
{
    static const char *const TRICKS[] = {"3", "51", "(4,4)", "(4x,2x)", "[54]24", "0", "state:1101", "7"};
    struct job *job = *state;
    for (size_t pair = 0; pair < COUNT_OF(TRICKS) * COUNT_OF(TRICKS); pair++) {
        struct trick tricks[2];
        for (size_t i = 0; i < 2; i++) {
            struct source source =
                test_source(TRICKS[i == 0 ? pair / COUNT_OF(TRICKS) : pair % COUNT_OF(TRICKS)]);
            assert_job(job, trick_read(job, &source, 2, &tricks[i]));
        }
        struct link link;
        struct routine routine;
        bool exists = false;
        assert_job(job,
                   link_find(job, &tricks[0], &tricks[1], &(struct transition_limits){0}, false, &link) &&
                       link_routine(job, &link, &link.there.list.items[0], 2, &routine, &exists));
        if (exists) {
            assert_juggled(job, &routine.whole, 1);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(every_ball_leaves_and_meets_a_hand_on_its_beat),
        JOB_TEST(so_does_it_between_four_hands),
        JOB_TEST(and_in_a_routine_with_drops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
