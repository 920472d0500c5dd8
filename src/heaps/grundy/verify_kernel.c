/*
 * Proves the guesses: finds a move to every rare value below each. Rounds of common anchors find nearly all
 * of them, for a span of heaps at once. The few that are left are sought one by one, through every split if
 * need be.
 */
#include "heaps/grundy/gather.h"
#include "heaps/grundy/splits.h"

enum {
    FEW_MISSING = VECTOR_BYTES * 3 / 8, /* in a span: seeking them is cheaper than another round */
    SEEK_CHUNK = 1024
};

/* Whether any move reaches the value. The takes go in turns, since one of them may have no such move. */
static bool find_move(const struct plan *plan, size_t heap, uint16_t value, size_t *depth)
{
    const struct grundy_table *table = plan->table;
    for (size_t begin = 1, end = SEEK_CHUNK;; begin = end, end *= 2) {
        bool more = false;
        for (size_t t = 0; t < table->rules->take_count; t++) {
            struct heap_take take = table->rules->takes[t];
            struct heap_rest rest = {(int64_t)heap - take.count, take.leaves & (LEAVES_TWO | LEAVES_UNEQUAL)};
            if ((take.leaves & LEAVES_ONE) && table->values[rest.total] == value) {
                return true;
            }
            size_t limit = (size_t)heap_rest_most(rest) + 1;
            limit = table->intact > 0 && table->intact < limit ? table->intact : limit;
            struct splits splits = {table->values, (size_t)rest.total, begin, end < limit ? end : limit};
            size_t left = KERNEL(splits_seek)(&splits, value);
            if (left < splits.end) {
                *depth = left + (size_t)take.count > *depth ? left + (size_t)take.count : *depth;
                return true;
            }
            more |= end < limit;
        }
        if (!more) {
            return false;
        }
    }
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
static inline uint32_t lacking(const uint8_t *found)
{
    return vector_bits((byte_vector)(vector_load(found) != 0xff));
}

static int count_lacking(const uint8_t found[SPAN])
{
    int count = 0;
    for (size_t at = 0; at < SPAN; at += VECTOR_BYTES) {
        count += __builtin_popcount(lacking(found + at));
    }
    return count;
}

/* Leaves clear the bits of the needed values of one plane that its rounds do not reach. */
static void run_rounds(const struct plan *plan, size_t first, const struct needs *needs, size_t plane,
                       uint8_t found[SPAN])
{
    for (size_t at = 0; at < SPAN; at += VECTOR_BYTES) {
        byte_vector whole = vector_load(needs->planes + at);
        byte_vector part = (byte_vector)(whole == (uint8_t)plane) & vector_load(needs->bits + at);
        vector_store(found + at, ~((byte_vector)(whole > (uint8_t)plane) | part));
    }
    const struct round *rounds = plan->rounds[plane];
    for (size_t i = 0; i < MOST_ROUNDS && rounds[i].cluster && count_lacking(found) > FEW_MISSING; i++) {
        reach_span(rounds[i].cluster, plane_at(plan, rounds[i].source, first), found);
    }
}

static size_t verify_span(const struct plan *plan, size_t first, size_t *depth)
{
    struct needs needs;
    size_t passed = SPAN;
    list_needs(plan, first, &needs);
    for (size_t plane = 0; plane < plan->plane_count; plane++) {
        uint8_t found[SPAN];
        run_rounds(plan, first, &needs, plane, found);
        for (size_t vector = 0; vector < passed; vector += VECTOR_BYTES) {
            for (uint32_t heaps = lacking(found + vector); heaps != 0; heaps &= heaps - 1) {
                size_t at = vector + (size_t)__builtin_ctz(heaps);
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
