/*
 * A card is a number from 0 to the number of balls. It says where in the order of landing the ball that is
 * thrown will stand, and 0 throws nothing. The closed walks of n steps match the rings of n cards that use
 * the highest card. By Burnside's lemma a cycle is uniform if a rotation is first chosen in proportion to
 * the walks that it leaves unchanged, and then one of those walks.
 */
#include "juggle/search/random/cards.h"

#include "juggle/search/count/formula.h"
#include "juggle/search/count/walks.h"
#include "juggle/search/rotation.h"

#include <string.h>

struct deal {
    uint32_t length;
    uint8_t *heights;
    unsigned depth; /* the greatest of them */
};

/* The lemma's mean is a fraction for each rotation, so the weights count in units of 2^-64. */
bool cards_weigh(struct job *job, const struct urn *urn, struct tally *weights)
{
    uint32_t steps = urn->stretch.most;
    bool ok = formula_walks(job, urn->request->balls, steps, weights);
    for (uint32_t length = 1; ok && length <= steps; length++) {
        mp_int *weight = &weights->counts[length];
        ok = big_ok(job, mp_mul_d(weight, steps % length == 0 ? totient(steps / length) : 0, weight)) &&
             big_ok(job, mp_mul_2d(weight, 64, weight)) && big_ok(job, mp_div_d(weight, steps, weight, NULL));
    }
    return ok;
}

/* Follows a ball's place in the order of landing. The ring holds the highest card, so it does land. */
static unsigned flight_time(const uint8_t *cards, uint32_t length, uint32_t beat)
{
    unsigned time = 0;
    for (unsigned place = cards[beat]; place > 0;) {
        unsigned card = cards[(beat + ++time) % length];
        place -= card > 0 && (place == 1 || card >= place);
    }
    return time;
}

static bool deal_cards(struct job *job, unsigned balls, struct random *random, struct deal *deal)
{
    uint8_t *cards = job_alloc(job, deal->length, 1);
    deal->heights = job_alloc(job, deal->length, 1);
    if (!cards || !deal->heights) {
        return false;
    }
    while (!memchr(cards, (int)balls, deal->length)) {
        for (uint32_t beat = 0; beat < deal->length; beat++) {
            cards[beat] = (uint8_t)random_below(random, balls + 1);
        }
    }
    for (uint32_t beat = 0; beat < deal->length; beat++) {
        unsigned height = flight_time(cards, deal->length, beat);
        deal->depth = height > deal->depth ? height : deal->depth;
        deal->heights[beat] = (uint8_t)height;
    }
    return true;
}

/* The state before each beat, end to end. */
static uint8_t *deal_states(struct job *job, const struct deal *deal)
{
    uint8_t *states = job_alloc(job, deal->length, deal->depth);
    for (uint32_t beat = 0; states && beat < deal->length; beat++) {
        for (unsigned later = 1; later <= deal->heights[beat]; later++) {
            states[(size_t)((beat + later) % deal->length) * deal->depth + deal->heights[beat] - later] = 1;
        }
    }
    return states;
}

static bool take_deal(struct job *job, const struct urn *urn, const struct deal *deal,
                      const struct drawn *drawn)
{
    uint32_t steps = urn->stretch.most;
    const uint8_t *states = deal_states(job, deal);
    uint32_t *cycle = job_alloc(job, steps, 2 * sizeof *cycle);
    struct space space;
    if (!states || !cycle ||
        !space_build_from(job, &space, urn->request, deal->depth, states, deal->length)) {
        return false;
    }
    uint32_t node = 0;
    interner_find(&space.states, states, deal->depth, &node);
    for (uint32_t beat = 0; beat < steps; beat++) {
        cycle[beat] = space_edge_of_height(&space, node, deal->heights[beat % deal->length]);
        node = space.edges.items[cycle[beat]].to;
    }
    cycle_rotate_least(cycle, steps, cycle + steps);
    return drawn->take(job, drawn->context, &space, cycle + steps, steps);
}

bool cards_draw(struct job *job, const struct urn *urn, uint32_t length, const struct drawn *drawn)
{
    struct job scratch;
    struct deal deal = {.length = length};
    job_begin_child(&scratch, job);
    if (deal_cards(&scratch, urn->request->balls, drawn->random, &deal) && deal.depth <= JUGGLE_MOST_HEIGHT &&
        deal.depth <= urn->request->height) {
        take_deal(&scratch, urn, &deal, drawn);
    }
    return job_join(job, &scratch);
}
