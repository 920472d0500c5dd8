/*
 * A finite commutative monoid with a set of losing elements: the shape of a misère quotient.
 *
 * Each element is named by its least word, comparing the exponents of later generators first, and the
 * elements are numbered in that order from the identity, 0. Dropping a letter of a least word leaves one.
 */
#ifndef JOCUS_HEAPS_MISERE_QUOTIENT_MONOID_H
#define JOCUS_HEAPS_MISERE_QUOTIENT_MONOID_H

#include "core/array.h"

enum { MONOID_ONE = 0 };

struct element {
    uint16_t prefix, last; /* its word is the prefix's, then this generator */
    bool loses;            /* it is in P: the player who is to move loses */
};

/* Owned by a job. Zeroed, it is not yet a monoid. */
struct monoid {
    ARRAY(struct element) elements;
    ARRAY(uint16_t) generators; /* as elements */
    uint16_t *products;         /* for each element, its products with the generators */
};

/* Commuting maps on some points: map m takes point p to images[p * map_count + m]. Borrowed. */
struct action {
    const uint16_t *images;
    size_t point_count, map_count;
    uint16_t origin;
};

/* For maps that come from the store. All else here takes it on trust. */
bool action_commutes(struct action action);

/*
 * Replaces `monoid` with that of the points which the maps reach from the origin, with no element losing.
 * A map becomes a generator unless the earlier ones yield it. `numbers`, with room for every point, gets
 * the element of each, or MONOID_UNREACHED.
 */
bool monoid_generate(struct job *job, struct action action, uint16_t *numbers, struct monoid *monoid);
enum { MONOID_UNREACHED = UINT16_MAX };

/*
 * Replaces `doubled` with the tame extension of a monoid (Siegel): a new generator c adds a copy of the
 * kernel, the least ideal, with no losers in it. This is how Nim grows at each power of two. The old elements
 * keep their numbers, and if no two of them could be merged, the same is true of the extension.
 */
bool monoid_double_kernel(struct job *job, const struct monoid *monoid, struct monoid *doubled);

void monoid_free(struct job *job, struct monoid *monoid);

static inline uint16_t monoid_times_generator(const struct monoid *monoid, uint16_t element, size_t generator)
{
    return monoid->products[element * monoid->generators.count + generator];
}

/* Takes a step for each letter of `right`. */
static inline uint16_t monoid_product(const struct monoid *monoid, uint16_t left, uint16_t right)
{
    for (; right != MONOID_ONE; right = monoid->elements.items[right].prefix) {
        left = monoid_times_generator(monoid, left, monoid->elements.items[right].last);
    }
    return left;
}

/* Fills `row` with the products of one element and each of them. */
void monoid_multiply_all(const struct monoid *monoid, uint16_t element, uint16_t *row);

size_t monoid_loser_count(const struct monoid *monoid);

/* The word of `prefix`, then `last`, which is no earlier than any of its letters. */
struct word {
    uint16_t prefix, last;
};

/* Whether the word is not least, though all its proper parts are. Such words give the defining relations. */
bool monoid_is_relation(const struct monoid *monoid, struct word word);

#endif
