/*
 * Proves the guesses: finds a move to every rare value below each. Rounds of common anchors find nearly all
 * of them, for a span of heaps at once. The few that are left are sought one by one, through every split if
 * need be.
 */
#include "heaps/grundy/planes/gather.h"
#include "heaps/grundy/splits.h"

#include <stdalign.h>

enum { FEW_MISSING = VECTOR_BYTES * 3 / 8 }; /* in a span: seeking them is cheaper than another round */

static bool find_move(const struct plan *plan, size_t heap, uint16_t value, size_t *depth)
{
    const struct grundy_table *table = plan->table;
    struct heap_rest rests[MOST_REACH + 1];
    for (size_t t = 0; t < table->rules->take_count; t++) {
        struct heap_take take = table->rules->takes[t];
        rests[t] =
            (struct heap_rest){(int64_t)heap - take.count, take.leaves & (LEAVES_TWO | LEAVES_UNEQUAL)};
        if ((take.leaves & LEAVES_ONE) && table->values[rests[t].total] == value) {
            return true;
        }
    }
    size_t left = KERNEL(splits_seek)(table, rests, table->rules->take_count, 1, value);
    *depth = greater(*depth, left + (size_t)table->rules->reach);
    return left > 0;
}

/* For each heap of a span, its rare indexes below its guess: so many whole planes, then these bits. */
struct needs {
    uint8_t planes[SPAN], bits[SPAN];
};

static void list_needs(const struct plan *plan, size_t first, struct needs *needs)
{
    const uint16_t *values = plan->table->values + first;
    unsigned bit = plan->dropped_bit;
    for (size_t at = 0; at < SPAN; at++) {
        uint16_t below = (uint16_t)((uint16_t)((uint16_t)(values[at] + (1U << bit)) >> (bit + 1)) << bit);
        needs->planes[at] = (uint8_t)(below / 8);
        needs->bits[at] = (uint8_t)(power_of_two((uint8_t)below) - 1);
    }
}

/* Bit i is set if heap i of the vector still lacks a value. */
static inline uint64_t lacking(const uint8_t *found)
{
    return vector_nonzero(~vector_load(found));
}

static int count_lacking(const uint8_t found[SPAN])
{
    int count = 0;
    for (size_t at = 0; at < SPAN; at += VECTOR_BYTES) {
        count += __builtin_popcountll(lacking(found + at));
    }
    return count;
}

/* Sets the bits of one plane's values that no heap needs. */
static void excuse_unneeded(const struct needs *needs, size_t plane, uint8_t found[SPAN])
{
    for (size_t at = 0; at < SPAN; at += VECTOR_BYTES) {
        byte_vector whole = vector_load(needs->planes + at);
        byte_vector part = (byte_vector)(whole == (uint8_t)plane) & vector_load(needs->bits + at);
        vector_store(found + at, ~((byte_vector)(whole > (uint8_t)plane) | part));
    }
}

/* Leaves clear the bits of the needed values that the rounds do not reach. */
static void run_rounds(const struct plan *plan, size_t first, uint8_t found[MOST_PLANES][SPAN])
{
    struct needs needs;
    uint64_t open = 0;
    list_needs(plan, first, &needs);
    for (size_t plane = 0; plane < plan->plane_count; plane++) {
        excuse_unneeded(&needs, plane, found[plane]);
        open |= (uint64_t)(count_lacking(found[plane]) > FEW_MISSING) << plane;
    }
    for (const struct round *round = plan->rounds; round < plan->rounds + plan->round_count && open != 0;
         round++) {
        for (uint64_t targets = open; targets != 0; targets &= targets - 1) {
            size_t target = (size_t)__builtin_ctzll(targets);
            const struct cluster *cluster = plan->witnesses[round->hand][round->source ^ target];
            if (cluster) {
                reach_span(cluster, plane_at(plan, round->source, first), found[target]);
                open ^= (uint64_t)(count_lacking(found[target]) <= FEW_MISSING) << target;
            }
        }
    }
}

static size_t verify_span(const struct plan *plan, size_t first, size_t *depth)
{
    alignas(byte_vector) uint8_t found_in[MOST_PLANES][SPAN];
    size_t passed = SPAN;
    run_rounds(plan, first, found_in);
    for (size_t plane = 0; plane < plan->plane_count; plane++) {
        const uint8_t *found = found_in[plane];
        for (size_t vector = 0; vector < passed; vector += VECTOR_BYTES) {
            for (uint64_t heaps = lacking(found + vector); heaps != 0; heaps &= heaps - 1) {
                size_t at = vector + (size_t)__builtin_ctzll(heaps);
                for (unsigned bits = found[at] ^ 0xffU; bits != 0 && at < passed; bits &= bits - 1) {
                    unsigned common =
                        plan->value_of[(first + at) & 1][8 * plane + (size_t)__builtin_ctz(bits)];
                    if (!find_move(plan, first + at, (uint16_t)(common ^ 1U << plan->dropped_bit), depth)) {
                        passed = at;
                    }
                }
            }
        }
    }
    return passed;
}

size_t KERNEL(planes_verify)(const struct plan *plan, size_t first, size_t *depth)
{
    for (size_t at = 0; at < TILE; at += SPAN) {
        size_t passed = verify_span(plan, first + at, depth);
        if (passed < SPAN) {
            return at + passed;
        }
    }
    return TILE;
}
