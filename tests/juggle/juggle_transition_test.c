/* The twin of the matchings is a plain search through the moves of a state diagram. */
#include "core/interner.h"
#include "juggle/diagram/space.h"
#include "juggle/samples.h"
#include "juggle/transition/link.h"
#include "juggle/transition/ways.h"

#include <string.h>

enum { LONGEST = 4 }; /* in moves */

struct walk {
    struct job *job;
    const struct state_space *space;
    const struct transition_limits *limits;
    const struct juggling_state *goal;
    unsigned moves_left;
    const char *so_far;
    struct interner *found;
};

static bool walk_on(void *context, const char *label, const struct juggling_state *to)
{
    struct walk walk = *(struct walk *)context;
    for (const char *mark = label; *mark != '\0'; mark++) {
        if (*mark >= '0' && *mark <= '9' && walk.limits->forbidden[*mark - '0']) {
            return true;
        }
    }
    struct text text = text_new(walk.job);
    text_format(&text, "%s%s", walk.so_far, label);
    walk.so_far = text_string(&text);
    if (walk.moves_left-- > 0) {
        assert_true(space_moves(walk.job, walk.space, to, walk_on, &walk));
    } else if (state_equal(to, walk.goal)) {
        assert_true(interner_add(walk.job, walk.found, walk.so_far, text.size, &(uint32_t){0}));
    }
    text_free(&text);
    return true;
}

static void random_state(struct random *random, const struct state_space *space, struct juggling_state *state)
{
    space_first(space, state);
    for (uint64_t steps = random_below(random, (uint64_t)space_size(space)); steps > 0; steps--) {
        space_next(space, state);
    }
}

/* Returns whether there was any transition to compare. */
static bool compare_with_walks(struct job *job, struct random *random, const struct state_space *space)
{
    struct juggling_state ends[2];
    random_state(random, space, &ends[0]);
    random_state(random, space, &ends[1]);
    unsigned beats = space->sync ? 2 : 1;
    unsigned moves = (unsigned)random_below(random, 3);
    struct transition_request request = {space_troupe(space),
                                         space->sync,
                                         &ends[0],
                                         &ends[1],
                                         1,
                                         1,
                                         {space->height, space->multiplex, {0}, moves * beats, 100000}};
    request.limits.forbidden[random_below(random, 10)] = FORBID_ALL;
    struct transitions found;
    assert_job(job, transitions_find(job, &request, &found));
    struct interner walks = {0};
    unsigned longest =
        LONGEST / (space->sync || space->multiplex > 1 ? 2 : 1) + (space->multiplex > 1 && !space->sync);
    for (; walks.count == 0 && moves <= longest; moves++) {
        walk_on(&(struct walk){job, space, &request.limits, &ends[1], moves, "", &walks}, "", &ends[0]);
    }
    if (walks.count == 0) {
        assert_true(found.list.count == 0 || found.length > longest * beats);
        return false;
    }
    assert_int_equal(found.length, (moves - 1) * beats);
    assert_int_equal(found.list.count, walks.count);
    struct interner distinct = {0};
    for (size_t i = 0; i < found.list.count; i++) {
        const char *text = passage_text(job, &found.list.items[i].passage);
        assert_true(interner_find(&walks, text, strlen(text), &(uint32_t){0}));
        assert_true(interner_add(job, &distinct, text, strlen(text), &(uint32_t){0}));
    }
    assert_int_equal(distinct.count, walks.count);
    return true;
}

static void matchings_are_exactly_the_shortest_walks(void **state)
{
    static const struct state_space SPACES[] = {{false, 3, 6, 1, false}, {false, 4, 7, 1, false},
                                                {false, 4, 4, 2, false}, {false, 4, 3, 3, false},
                                                {false, 3, 6, 1, true},  {false, 3, 4, 2, true}};
    struct random random = {1};
    for (size_t i = 0; i < COUNT_OF(SPACES); i++) {
        int compared = 0;
        for (int round = 0; round < 50; round++) {
            struct job job;
            job_begin_child(&job, *state);
            compared += compare_with_walks(&job, &random, &SPACES[i]);
            job_end(&job);
        }
        assert_true(compared >= 10);
    }
}

/* Each slot throws just what it holds, and the last state is reached. */
static void assert_leads(const struct juggling_state *from, const struct pattern *passage,
                         const struct juggling_state *to)
{
    struct juggling_state now = *from;
    for (uint32_t beat = 0; beat <= passage->period; beat++) {
        size_t first = pattern_seek(passage, beat);
        size_t end = pattern_seek(passage, beat + 1);
        for (size_t i = first; i < end; i++) {
            const struct toss *toss = &passage->tosses.items[i];
            assert_true(toss->kind == TOSS_PICK_UP || toss_is_idle(toss) ||
                        state_at(&now, 0, toss->from) > 0);
            state_add(&now, 0, toss->from, toss->kind == TOSS_PICK_UP ? 1 : toss_is_idle(toss) ? 0 : -1);
        }
        for (unsigned lane = 0; beat < passage->period && lane < now.lanes; lane++) {
            assert_int_equal(state_at(&now, 0, lane), 0);
        }
        if (beat < passage->period) {
            state_step(&now, end > first ? &passage->tosses.items[first] : NULL, end - first);
        }
    }
    assert_true(state_equal(&now, to));
}

static void any_two_tricks_link_into_a_routine(void **state)
{
    struct random random = {2};
    int closed = 0;
    for (int round = 0; round < 400; round++) {
        struct job job;
        job_begin_child(&job, *state);
        struct trick tricks[2] = {0};
        for (size_t i = 0; i < 2; i++) {
            struct sample_kind kind = {(enum sample_rhythm)random_below(&random, 3), round % 5 == 0 ? 2 : 1,
                                       round % 7 == 0 ? 2 : 1, 3};
            tricks[i].reading.pattern = sample_of_kind(&job, &random, kind);
            state_of_pattern(&tricks[i].state, &tricks[i].reading.pattern, 0);
        }
        struct link link;
        assert_job(&job, link_find(&job, &tricks[0], &tricks[1],
                                   &(struct transition_limits){.most_found = 20}, round % 2 == 0, &link));
        assert_true(link.there.list.count > 0);
        for (const struct transition *way = link.there.list.items;
             way < link.there.list.items + link.there.list.count; way++) {
            assert_leads(&link.from.states.items[way->from], &way->passage, &link.to.states.items[way->to]);
        }
        struct routine routine;
        bool exists = false;
        assert_job(&job,
                   link_routine(&job, &link, &link.there.list.items[0], 2, &routine, &exists) && exists);
        if (state_balls(&tricks[0].state) == state_balls(&tricks[1].state)) {
            struct pattern again = sample_read(&job, pattern_text(&job, &routine.whole));
            assert_true(sample_same(&job, &again, &routine.whole));
            closed++;
        }
        job_end(&job);
    }
    assert_true(closed >= 40);
}

static void ways_in_and_out_close_round_a_pattern(void **state)
{
    struct job *job = *state;
    struct random random = {3};
    for (int round = 0; round < 200; round++) {
        struct sample_kind kind = {round % 2 == 0 ? SAMPLE_ASYNC : SAMPLE_SYNC, 1, round % 3 == 0 ? 2 : 1, 4};
        struct pattern pattern = sample_of_kind(job, &random, kind);
        struct juggling_state first;
        state_of_pattern(&first, &pattern, 0);
        struct text whole = text_new(job);
        struct text out = text_new(job);
        assert_job(job, state_ways(job, &pattern.troupe, pattern.troupe.handed, &first, &whole, &out));
        text_format(&whole, " %s %s", pattern_text(job, &pattern), text_string(&out));
        struct pattern closed = sample_read(job, text_string(&whole));
        state_of_pattern(&first, &closed, 0);
        assert_true(state_is_ground(&first, &closed.troupe));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(matchings_are_exactly_the_shortest_walks),
        JOB_TEST(any_two_tricks_link_into_a_routine),
        JOB_TEST(ways_in_and_out_close_round_a_pattern),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
