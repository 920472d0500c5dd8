/*
 * Finds the nearest valid patterns. Each ball too many in a slot has to be thrown elsewhere, and moving just
 * those into the slots that lack balls is enough. So the fewest changes are known, and the search only
 * chooses, for each, which toss moves, to which slot, and whether by going higher or lower.
 */
#include "juggle/analysis/repair.h"

#include "core/text.h"
#include "juggle/notation/read.h"

#include <stdlib.h>

enum { MOST_CHANGES = 24, MOST_RIVALS = 32, MOST_KEPT = 12, MOST_SUGGESTED = 5, MOST_STEPS = 3000000 };

/* In cost, a beat of height counts 2. */
enum { OTHER_THROWS_COST = 1, OTHER_HAND_COST = 1, OTHER_JUGGLER_COST = 3, OTHER_BALLS_COST = 1 << 20 };

struct change {
    uint32_t index;
    struct toss toss;
};

struct remedy {
    struct change changes[MOST_CHANGES];
    int cost;
};

/* One ball too many in a slot. */
struct excess {
    size_t slot;
    uint32_t rivals[MOST_RIVALS]; /* the tosses that land there */
    uint32_t rival_count;
    uint32_t choice; /* the next to try: (rival * count + gap) * 2 + whether it goes higher */
    size_t gap;
    int cost; /* of the changes up to this one */
};

struct mender {
    const struct pattern *pattern;
    uint32_t weight;
    size_t count;
    struct excess excesses[MOST_CHANGES];
    size_t gaps[MOST_CHANGES]; /* a slot for each ball that is lacking */
    bool is_filled[MOST_CHANGES];
    struct remedy present, best[MOST_KEPT];
    size_t kept;
    unsigned steps; /* the search settles for what it has after MOST_STEPS */
};

/* False if there are too many. */
static bool list_faults(struct mender *mender, const int32_t *surplus)
{
    const struct pattern *pattern = mender->pattern;
    for (size_t slot = 0, gaps = 0; slot < pattern_slots(pattern); slot++) {
        if ((surplus[slot] > 0 ? mender->count : gaps) + (size_t)abs(surplus[slot]) > MOST_CHANGES) {
            return false;
        }
        for (int32_t ball = 0; ball < abs(surplus[slot]); ball++) {
            *(surplus[slot] > 0 ? &mender->excesses[mender->count++].slot : &mender->gaps[gaps++]) = slot;
        }
    }
    for (struct excess *excess = mender->excesses; excess < mender->excesses + mender->count; excess++) {
        for (uint32_t i = 0; i < pattern->tosses.count && excess->rival_count < MOST_RIVALS; i++) {
            if (toss_landing(pattern, &pattern->tosses.items[i]) == excess->slot) {
                excess->rivals[excess->rival_count++] = i;
            }
        }
    }
    return true;
}

/* Aims a toss at another slot, and returns the cost; -1 if it cannot be thrown. */
static int redirect(const struct pattern *pattern, struct toss *toss, size_t slot, bool goes_higher)
{
    const struct troupe *troupe = &pattern->troupe;
    unsigned lanes = troupe_lanes(troupe);
    int period = (int)pattern->period;
    int rise = ((int)(slot / lanes) + period - (int)(toss_landing(pattern, toss) / lanes)) % period;
    rise -= goes_higher ? 0 : period;
    if (toss->height + rise < 0 || toss->height + rise > JUGGLE_MOST_HEIGHT) {
        return -1;
    }
    unsigned before = toss->to;
    toss->height = (uint8_t)(toss->height + rise);
    toss->to = (uint8_t)(slot % lanes);
    if (!toss_is_idle(toss) && toss_ticks(troupe, toss) < JUGGLE_TICKS) {
        return -1;
    }
    bool changes_cross = troupe->handed && (before + toss->to + (unsigned)abs(rise)) % 2 == 1;
    bool changes_juggler = troupe_juggler(troupe, before) != troupe_juggler(troupe, toss->to);
    return 2 * abs(rise) + changes_cross * OTHER_HAND_COST + changes_juggler * OTHER_JUGGLER_COST;
}

/* Makes the next change for excess number `level` that could still beat a remedy already kept. */
static bool change_next(struct mender *mender, size_t level)
{
    struct excess *excess = &mender->excesses[level];
    struct change *change = &mender->present.changes[level];
    while (excess->choice < excess->rival_count * mender->count * 2) {
        uint32_t choice = excess->choice++;
        mender->steps++;
        size_t gap = choice / 2 % mender->count;
        change->index = excess->rivals[choice / 2 / mender->count];
        change->toss = mender->pattern->tosses.items[change->index];
        bool is_in_order = level == 0 || excess[-1].slot != excess->slot || change[-1].index < change->index;
        int cost = redirect(mender->pattern, &change->toss, mender->gaps[gap], choice % 2 == 1);
        excess->cost = cost + (level > 0 ? excess[-1].cost : 0);
        if (is_in_order && cost >= 0 && !mender->is_filled[gap] &&
            (mender->kept < MOST_KEPT || excess->cost < mender->best[MOST_KEPT - 1].cost)) {
            excess->gap = gap;
            mender->is_filled[gap] = true;
            return true;
        }
    }
    excess->choice = 0;
    return false;
}

static void keep_remedy(struct mender *mender)
{
    const struct pattern *pattern = mender->pattern;
    struct remedy *remedy = &mender->present;
    int rise = 0;
    int squares = 0; /* with `rise`, 0 when the same throws have only changed places */
    for (size_t i = 0; i < mender->count; i++) {
        int before = pattern->tosses.items[remedy->changes[i].index].height;
        int after = remedy->changes[i].toss.height;
        rise += after - before;
        squares += after * after - before * before;
    }
    bool changes_balls = rise != 0 && mender->weight % pattern->period == 0;
    remedy->cost = mender->excesses[mender->count - 1].cost + changes_balls * OTHER_BALLS_COST +
                   (squares != 0) * OTHER_THROWS_COST;
    size_t place = mender->kept;
    mender->kept += mender->kept < MOST_KEPT;
    for (; place > 0 && mender->best[place - 1].cost > remedy->cost; place--) {
        if (place < MOST_KEPT) {
            mender->best[place] = mender->best[place - 1];
        }
    }
    if (place < MOST_KEPT) {
        mender->best[place] = *remedy;
    }
}

static void find_remedies(struct mender *mender)
{
    for (size_t level = 0; mender->steps < MOST_STEPS;) {
        if (level < mender->count && change_next(mender, level)) {
            level++;
            continue;
        }
        if (level == mender->count) {
            keep_remedy(mender);
        }
        if (level-- == 0) {
            return;
        }
        mender->is_filled[mender->excesses[level].gap] = false;
    }
}

/* A forgotten star is the commonest slip in a synchronous pattern. */
static bool offer_star(struct job *job, const struct source *source, struct pattern_list *nearest)
{
    struct job trial;
    job_begin_child(&trial, job);
    struct text starred = text_new(&trial);
    text_format(&starred, "%s*", source->bytes);
    struct reading reading;
    if (pattern_read(&trial, &(struct source){"", text_string(&starred), starred.size}, 0, &reading) &&
        reading.valid) {
        pattern_list_add(job, nearest, &reading.pattern, MOST_SUGGESTED);
    }
    /* An error with a place says only that no star can go there. */
    if (trial.error.line == 0) {
        return job_join(job, &trial) && job_ok(job);
    }
    job_end(&trial);
    return true;
}

static bool offer_remedy(struct job *job, const struct mender *mender, const struct remedy *remedy,
                         struct pattern_list *nearest)
{
    struct pattern mended;
    if (!pattern_copy(job, &mended, mender->pattern)) {
        return false;
    }
    for (size_t i = 0; i < mender->count; i++) {
        mended.tosses.items[remedy->changes[i].index] = remedy->changes[i].toss;
    }
    bool added = pattern_list_add(job, nearest, &mended, MOST_SUGGESTED);
    job_free(job, mended.tosses.items);
    return added;
}

bool pattern_suggest(struct job *job, const struct pattern *pattern, const struct source *source,
                     struct pattern_list *nearest)
{
    struct mender *mender = job_alloc(job, 1, sizeof *mender);
    int32_t *surplus = pattern_surplus(job, pattern);
    if (!mender || !surplus || (pattern->troupe.handed && !offer_star(job, source, nearest))) {
        return false;
    }
    mender->pattern = pattern;
    mender->weight = pattern_weight(pattern);
    if (list_faults(mender, surplus)) {
        find_remedies(mender);
    }
    for (size_t i = 0; i < mender->kept && !nearest->more; i++) {
        if (!offer_remedy(job, mender, &mender->best[i], nearest)) {
            return false;
        }
    }
    return true;
}
