/*
 * A juggling pattern: tosses between lanes, on numbered beats, repeated for ever.
 *
 * A lane is whatever throws at most once a beat. While every juggler's hands simply alternate, the beat
 * tells the hand, and a lane is a juggler. Otherwise (synchronous and mixed patterns) a lane is a hand.
 * A slot is one lane on one beat. A pattern is valid when as many tosses land in each slot as leave it,
 * counting round the period; a 0 is a toss that lands in its own slot.
 */
#ifndef JOCUS_JUGGLE_PATTERN_H
#define JOCUS_JUGGLE_PATTERN_H

#include "core/array.h"

enum {
    JUGGLE_MOST_JUGGLERS = 12,
    JUGGLE_MOST_LANES = 2 * JUGGLE_MOST_JUGGLERS,
    JUGGLE_MOST_HEIGHT = 255,
    JUGGLE_MOST_MULTIPLEX = 9,
    JUGGLE_MOST_PERIOD = 20000,
    JUGGLE_MOST_TOSSES = 100000,
    JUGGLE_TICKS = 1000 /* in a beat */
};

enum hand { RIGHT_HAND, LEFT_HAND };

/* Who juggles, and how they keep time. {.jugglers = 1} is one juggler with alternating hands. */
struct troupe {
    unsigned jugglers;
    bool handed;                            /* lanes are hands: 2 * juggler + enum hand */
    bool starts_left[JUGGLE_MOST_JUGGLERS]; /* if not handed: beat 0 is the left hand's */
    uint16_t delay[JUGGLE_MOST_JUGGLERS];   /* ticks by which a juggler's beats come late, under a beat */
};

/* A pick-up or a drop changes the number of balls. It takes no time, and only transitions have them. */
enum toss_kind { TOSS_THROW, TOSS_PICK_UP, TOSS_DROP };

struct toss {
    uint32_t beat;
    uint8_t height;   /* it lands on beat + height, as the catcher counts beats */
    uint8_t from, to; /* lanes */
    uint8_t kind;     /* enum toss_kind */
    bool is_blank;    /* written as `?`, and still to be chosen */
    struct span span; /* where it was written, if it was; the copies made by `*` and `^` share it */
};

typedef ARRAY(struct toss) toss_array;

/*
 * Tosses go by beat, then by lane, then highest first. A 0 is alone in its slot, and says that the hand had
 * its turn; the silent beat after a synchronous pair has no tosses. A stretch of juggling that does not
 * repeat, such as a transition, has the same form and is called a passage.
 */
struct pattern {
    struct troupe troupe;
    uint32_t period;
    toss_array tosses; /* owned by a job */
};

static inline unsigned troupe_lanes(const struct troupe *troupe)
{
    return troupe->handed ? 2 * troupe->jugglers : troupe->jugglers;
}

static inline unsigned troupe_juggler(const struct troupe *troupe, unsigned lane)
{
    return troupe->handed ? lane / 2 : lane;
}

static inline enum hand troupe_hand(const struct troupe *troupe, unsigned lane, uint32_t beat)
{
    return (enum hand)((troupe->handed ? lane : beat + troupe->starts_left[lane]) % 2);
}

/* Whether some jugglers throw between the beats of others, as in Préchac patterns. */
bool troupe_is_staggered(const struct troupe *troupe);
/* The true length of a toss, in ticks. */
int32_t toss_ticks(const struct troupe *troupe, const struct toss *toss);

/* Whether it is a 0. A pass to a juggler whose beats come later may have no height and still be a throw. */
static inline bool toss_is_idle(const struct toss *toss)
{
    return toss->height == 0 && toss->from == toss->to && toss->kind == TOSS_THROW;
}

static inline bool toss_is_pass(const struct troupe *troupe, const struct toss *toss)
{
    return troupe_juggler(troupe, toss->from) != troupe_juggler(troupe, toss->to);
}

static inline size_t pattern_slots(const struct pattern *pattern)
{
    return (size_t)pattern->period * troupe_lanes(&pattern->troupe);
}

static inline size_t toss_origin(const struct pattern *pattern, const struct toss *toss)
{
    return (size_t)toss->beat * troupe_lanes(&pattern->troupe) + toss->from;
}

static inline size_t toss_landing(const struct pattern *pattern, const struct toss *toss)
{
    return (size_t)((toss->beat + toss->height) % pattern->period) * troupe_lanes(&pattern->troupe) +
           toss->to;
}

/* Puts tosses in their order, and removes each 0 that shares its slot with a throw. */
void pattern_tidy(struct pattern *pattern);
bool pattern_copy(struct job *job, struct pattern *copy, const struct pattern *pattern);
/* Adds beats [first, first + beats) of `part`, counted round its period, to the end of `whole`. */
bool pattern_append(struct job *job, struct pattern *whole, const struct pattern *part, uint32_t first,
                    uint32_t beats);
/* The same juggling with a lane for each hand; an odd period of alternating hands doubles. */
bool pattern_by_hands(struct job *job, struct pattern *handed, const struct pattern *pattern);
/* Swaps left and right. */
void pattern_mirror(struct pattern *pattern);

/* The index of the first toss on `beat` or later. */
size_t pattern_seek(const struct pattern *pattern, uint32_t beat);
/* For each slot, the tosses that land there less those that leave; blanks only leave. Owned by the job. */
int32_t *pattern_surplus(struct job *job, const struct pattern *pattern);
/* False only on failure; the verdict is in `valid`. */
bool pattern_check(struct job *job, const struct pattern *pattern, bool *valid);

/* The sum of the heights: the balls of a valid pattern, times its period. */
uint32_t pattern_weight(const struct pattern *pattern);
/* Of a valid pattern. */
uint32_t pattern_balls(const struct pattern *pattern);
unsigned pattern_height(const struct pattern *pattern);
/* The most balls that leave one slot; at least 1. */
unsigned pattern_multiplex(const struct pattern *pattern);
bool pattern_has_blanks(const struct pattern *pattern);
/* Handed, with an even period and nothing on the odd beats. */
bool pattern_is_sync(const struct pattern *pattern);
/* One juggler, alternating hands, no multiplex. */
bool pattern_is_plain(const struct pattern *pattern);

#endif
