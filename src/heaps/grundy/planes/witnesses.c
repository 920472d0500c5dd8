/* Picks the common anchors that verify the guesses, and the order in which they are tried. */
#include "heaps/grundy/planes/plan.h"

enum {
    HAND_GROUP = 8, /* anchors of one index in a hand */
    SPACING = 100   /* between anchors of one index, since close ones tend to reach the same values */
};

struct hands {
    struct anchor anchors[HANDS][MOST_PLANES][8 * HAND_GROUP];
    size_t counts[HANDS][MOST_PLANES];
    size_t dealt[8 * MOST_PLANES]; /* of each index */
};

/* Deals the nearest common anchors of each index, as pairs if `beat` is not 0. */
static void deal(const struct plan *plan, size_t end, size_t beat, struct hands *hands)
{
    size_t next[8 * MOST_PLANES] = {0};
    for (size_t heap = OVERREAD; heap + beat < end; heap++) {
        unsigned index = plan_index(plan, heap);
        if (index != NO_INDEX && hands->dealt[index] < (size_t)HANDS * HAND_GROUP && heap >= next[index] &&
            plan_index(plan, heap + beat) == index) {
            size_t hand = hands->dealt[index]++ / HAND_GROUP;
            struct anchor anchor = plan_anchor(plan, heap);
            hands->anchors[hand][index / 8][hands->counts[hand][index / 8]++] =
                beat > 0 ? plan_pair(plan, anchor) : anchor;
            next[index] = heap + SPACING;
        }
    }
}

/*
 * An anchor reaches the most against the plane that is set the most often. But what one plane has missed it
 * tends to miss again, so a plane counts for less each time it is used.
 */
static void schedule_rounds(struct plan *plan, const size_t *frequencies)
{
    size_t used[MOST_PLANES] = {0};
    while (plan->round_count < MOST_ROUNDS) {
        size_t best = 0;
        size_t best_yield = 0;
        for (size_t source = 0; source < plan->plane_count; source++) {
            size_t yield = used[source] < HANDS ? HANDS * frequencies[source] / (used[source] + 1) : 0;
            if (yield > best_yield) {
                best = source;
                best_yield = yield;
            }
        }
        if (best_yield == 0) {
            return;
        }
        plan->rounds[plan->round_count++] = (struct round){used[best]++, best};
    }
}

bool plan_choose_witnesses(struct job *job, struct plan *plan, size_t end, const size_t *frequencies)
{
    struct hands *hands = job_alloc(job, 1, sizeof *hands);
    if (!hands) {
        return false;
    }
    if (plan->beat > 0) {
        deal(plan, end, plan->beat, hands);
    }
    deal(plan, end, 0, hands);
    for (size_t plane = 0; plane < MOST_PLANES; plane++) {
        for (size_t hand = 0; hand < HANDS && hands->counts[hand][plane] > 0; hand++) {
            struct band band;
            if (!band_make(job, hands->anchors[hand][plane], hands->counts[hand][plane], &band)) {
                return false;
            }
            plan->witnesses[hand][plane] = band.clusters;
        }
    }
    job_free(job, hands);
    schedule_rounds(plan, frequencies);
    return true;
}
