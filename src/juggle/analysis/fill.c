/*
 * Fills in blanks by backtracking, in the order of their beats. A blank may land only in a gap: a slot that
 * still throws more than it catches. The balls of a pattern are the times that its tosses cross the end of
 * the period, and the gaps that are left bound how often that will still happen.
 */
#include "juggle/analysis/repair.h"

/* One `?` of the text. */
struct blank {
    ARRAY(uint32_t) copies; /* indexes of tosses */
    uint32_t choice;        /* the next to try: height * lanes + the lane that the first copy goes to */
};

struct filler {
    struct job *job;
    struct pattern pattern;
    struct fill_limits limits;
    int32_t *surplus;
    ARRAY(size_t) gaps; /* at the start */
    int64_t crossings;
    uint32_t last_beat; /* of any blank */
    struct blank blanks[FILL_MOST_BLANKS];
    size_t count;
};

static bool gather_blanks(struct filler *filler)
{
    struct toss *tosses = filler->pattern.tosses.items;
    for (uint32_t index = 0; index < filler->pattern.tosses.count; index++) {
        if (!tosses[index].is_blank) {
            continue;
        }
        size_t which = 0;
        while (which < filler->count &&
               tosses[filler->blanks[which].copies.items[0]].span.begin != tosses[index].span.begin) {
            which++;
        }
        if (which == FILL_MOST_BLANKS) {
            return job_fail(filler->job, JOCUS_LIMIT,
                            SAY("A pattern may have at most {0} blanks.",
                                "В трюке может быть не больше {0} пропусков.", NUMBER(FILL_MOST_BLANKS)));
        }
        filler->count += which == filler->count;
        filler->last_beat = tosses[index].beat;
        tosses[index].is_blank = false;
        if (!array_push(filler->job, &filler->blanks[which].copies, index)) {
            return false;
        }
    }
    return true;
}

/* Makes `copy` the same throw as `model`, as its own thrower sees it. False if that cannot be thrown. */
static bool imitate(const struct troupe *troupe, struct toss *copy, const struct toss *model)
{
    unsigned catcher = (troupe_juggler(troupe, copy->from) + troupe_juggler(troupe, model->to) +
                        troupe->jugglers - troupe_juggler(troupe, model->from)) %
                       troupe->jugglers;
    copy->to =
        (uint8_t)(troupe->handed ? 2 * catcher + (copy->from ^ model->from ^ model->to) % 2U : catcher);
    copy->height = 0;
    int32_t ticks = toss_ticks(troupe, model);
    int32_t height = (ticks - toss_ticks(troupe, copy) + JUGGLE_TICKS / 2) / JUGGLE_TICKS;
    copy->height = (uint8_t)height;
    return toss_is_idle(model) || (ticks >= JUGGLE_TICKS && height <= JUGGLE_MOST_HEIGHT);
}

static int64_t crossings_of(const struct pattern *pattern, const struct toss *toss)
{
    return (toss->beat + toss->height) / pattern->period;
}

/* Counts the blank's throws in, or with a `sign` of -1 out again. Returns whether no slot overflowed. */
static bool count_in(struct filler *filler, const struct blank *blank, int sign)
{
    bool fits = true;
    for (size_t i = 0; i < blank->copies.count; i++) {
        const struct toss *toss = &filler->pattern.tosses.items[blank->copies.items[i]];
        int32_t *surplus = &filler->surplus[toss_landing(&filler->pattern, toss)];
        *surplus += sign;
        filler->crossings += sign * crossings_of(&filler->pattern, toss);
        fits = fits && *surplus <= 0;
    }
    return fits;
}

/* Whether the blanks from `next` on might still fill the gaps, with the right number of balls. */
static bool is_hopeful(const struct filler *filler, const struct blank *next)
{
    const struct pattern *pattern = &filler->pattern;
    int64_t period = pattern->period;
    int64_t first_beat =
        next < filler->blanks + filler->count ? pattern->tosses.items[next->copies.items[0]].beat : period;
    int64_t reach = filler->last_beat + filler->limits.height + troupe_is_staggered(&pattern->troupe);
    int64_t least = filler->crossings;
    int64_t most = filler->crossings;
    for (size_t i = 0; i < filler->gaps.count; i++) {
        int64_t lacking = -filler->surplus[filler->gaps.items[i]];
        int64_t beat = (int64_t)(filler->gaps.items[i] / troupe_lanes(&pattern->troupe));
        int64_t must_cross = beat < first_beat;
        if (lacking > 0 && beat + must_cross * period > reach) {
            return false;
        }
        least += lacking * must_cross;
        most += lacking * ((reach - beat) / period);
    }
    return filler->limits.balls == ANY_BALLS ||
           (least <= filler->limits.balls && filler->limits.balls <= most);
}

/* Gives the blank its next throw that fits, counted in. */
static bool choose_next(struct filler *filler, struct blank *blank)
{
    const struct troupe *troupe = &filler->pattern.troupe;
    struct toss *tosses = filler->pattern.tosses.items;
    unsigned lanes = troupe_lanes(troupe);
    struct toss model = tosses[blank->copies.items[0]];
    while (blank->choice < (filler->limits.height + 1) * lanes) {
        model.height = (uint8_t)(blank->choice / lanes);
        model.to = (uint8_t)(blank->choice++ % lanes);
        bool is_possible = true;
        for (size_t i = 0; i < blank->copies.count; i++) {
            is_possible = imitate(troupe, &tosses[blank->copies.items[i]], &model) && is_possible;
        }
        if (count_in(filler, blank, 1) && is_possible && is_hopeful(filler, blank + 1)) {
            return true;
        }
        count_in(filler, blank, -1);
    }
    blank->choice = 0;
    return false;
}

bool pattern_fill(struct job *job, const struct pattern *pattern, struct fill_limits limits,
                  struct pattern_list *filled)
{
    struct filler filler = {.job = job, .limits = limits};
    filler.surplus = pattern_surplus(job, pattern);
    if (!filler.surplus || !pattern_copy(job, &filler.pattern, pattern) || !gather_blanks(&filler)) {
        return false;
    }
    for (size_t slot = 0; slot < pattern_slots(pattern); slot++) {
        if (filler.surplus[slot] > 0 || (filler.surplus[slot] < 0 && !array_push(job, &filler.gaps, slot))) {
            return job_ok(job);
        }
    }
    for (size_t i = 0; i < pattern->tosses.count; i++) {
        filler.crossings += crossings_of(pattern, &pattern->tosses.items[i]);
    }
    for (size_t chosen = 0; !filled->more && job_poll(job);) {
        if (chosen < filler.count && choose_next(&filler, &filler.blanks[chosen])) {
            chosen++;
            continue;
        }
        if (chosen == filler.count && !pattern_list_add(job, filled, &filler.pattern, limits.most)) {
            return false;
        }
        if (chosen-- == 0) {
            break;
        }
        count_in(&filler, &filler.blanks[chosen], -1);
    }
    return job_ok(job);
}
