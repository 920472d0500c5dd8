#include "juggle/samples.h"

#include <string.h>

struct pattern sample_read(struct job *job, const char *text)
{
    struct source source = test_source(text);
    struct reading reading;
    if (!pattern_read_valid(job, &source, &reading)) {
        fail_msg("%s: %s", text, job->error.words);
    }
    return reading.pattern;
}

static void add_slots(struct job *job, struct random *random, struct sample_kind kind,
                      struct pattern *pattern)
{
    for (uint32_t beat = 0; beat < pattern->period; beat += kind.rhythm == SAMPLE_SYNC ? 2 : 1) {
        for (unsigned lane = 0; lane < troupe_lanes(&pattern->troupe); lane++) {
            bool rests =
                kind.rhythm == SAMPLE_MIXED && pattern->tosses.count > 0 && random_below(random, 2) == 0;
            for (int64_t balls = rests ? 0 : random_between(random, 1, kind.multiplex); balls > 0; balls--) {
                assert_job(job, array_push(job, &pattern->tosses,
                                           (struct toss){.beat = beat, .from = (uint8_t)lane}));
            }
        }
    }
}

struct pattern sample_of_kind(struct job *job, struct random *random, struct sample_kind kind)
{
    struct pattern pattern = {
        .troupe = {kind.jugglers, kind.rhythm == SAMPLE_SYNC || kind.rhythm == SAMPLE_MIXED}};
    pattern.period = (uint32_t)random_between(random, 1, kind.period);
    pattern.period += kind.rhythm == SAMPLE_SYNC && pattern.period % 2 == 1;
    for (unsigned juggler = 0; juggler < kind.jugglers; juggler++) {
        pattern.troupe.starts_left[juggler] =
            !pattern.troupe.handed && kind.jugglers > 1 && random_below(random, 4) == 0;
        pattern.troupe.delay[juggler] = kind.rhythm == SAMPLE_STAGGERED ? juggler % 2 * JUGGLE_TICKS / 2 : 0;
    }
    add_slots(job, random, kind, &pattern);
    struct toss *tosses = pattern.tosses.items;
    size_t *targets = job_alloc(job, pattern.tosses.count, sizeof *targets);
    for (size_t i = 0; i < pattern.tosses.count; i++) {
        size_t other = random_below(random, i + 1);
        targets[i] = targets[other];
        targets[other] = i;
    }
    for (size_t i = 0; i < pattern.tosses.count; i++) {
        struct toss *toss = &tosses[i];
        toss->to = tosses[targets[i]].from;
        toss->height = (uint8_t)((tosses[targets[i]].beat + pattern.period - toss->beat) % pattern.period);
        while (random_below(random, 3) == 0 ||
               (!toss_is_idle(toss) && toss_ticks(&pattern.troupe, toss) < JUGGLE_TICKS)) {
            toss->height = (uint8_t)(toss->height + pattern.period);
        }
    }
    pattern_tidy(&pattern);
    return pattern;
}

struct pattern sample_any(struct job *job, struct random *random)
{
    struct sample_kind kind = {(enum sample_rhythm)random_below(random, 4), 1, 1, 7};
    kind.jugglers = random_below(random, 3) == 0 ? (unsigned)random_between(random, 2, 4) : 1;
    kind.multiplex = random_below(random, 3) == 0 ? 3 : 1;
    return sample_of_kind(job, random, kind);
}

bool sample_is_valid(struct job *job, const struct pattern *pattern)
{
    bool valid = false;
    assert_job(job, pattern_check(job, pattern, &valid));
    return valid;
}

/* Two periods, so that patterns with and without lanes for hands come out alike. */
static const char *list_throws(struct job *job, const struct pattern *pattern)
{
    struct pattern handed;
    struct pattern twice = {0};
    assert_job(job, pattern_by_hands(job, &handed, pattern) &&
                        pattern_append(job, &twice, &handed, 0, 2 * pattern->period));
    struct text text = text_new(job);
    for (size_t i = 0; i < twice.tosses.count; i++) {
        const struct toss *toss = &twice.tosses.items[i];
        if (!toss_is_idle(toss)) {
            text_format(&text, "%u:%u>%u:%d ", (unsigned)toss->beat, toss->from, toss->to,
                        (int)toss_ticks(&handed.troupe, toss));
        }
    }
    return text_string(&text);
}

bool sample_same(struct job *job, const struct pattern *one, const struct pattern *other)
{
    return one->period == other->period && strcmp(list_throws(job, one), list_throws(job, other)) == 0;
}
