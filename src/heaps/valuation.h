/*
 * What normal and misère play have in common: each heap has a value in a commutative monoid, a position's
 * value is their product, and the value says who wins. Winners, winning moves, tables and play are written
 * against this once.
 *
 * A valuation is made for one position. It must answer for every position of the same games whose heaps are
 * no larger than that one's largest and whose total is no greater. Its calls fail in the job that made it.
 */
#ifndef JOCUS_HEAPS_VALUATION_H
#define JOCUS_HEAPS_VALUATION_H

#include "heaps/period.h"
#include "heaps/position.h"
#include "report/report.h"

/*
 * Nim has too many moves to try. So in normal play, and in misère Nim on its own, these bits of a value must
 * hold the nim-sum. Only moves to 0, to 1 and to the nim-sum of the other heaps are tried.
 */
#define VALUATION_NIM_SUM ((UINT64_C(1) << 62) - 1)

struct valuation {
    void *self; /* the first argument of each function below */
    bool misere;
    bool searches;  /* each position has a value of its own, and `loses` may take long */
    uint64_t empty; /* the value of no heaps */

    /* The heap is not empty. */
    bool (*heap)(void *self, struct heap heap, uint64_t *value);
    bool (*combine)(void *self, uint64_t left, uint64_t right, uint64_t *value);
    /* Whether the player who is to move loses. */
    bool (*loses)(void *self, uint64_t value, bool *loses);
    /* How the values of a game's heaps repeat. Without a period, every move is tried. */
    struct heap_period (*period)(void *self, size_t game);
    /*
     * May be NULL. The least `left`, from the one given, that could be a winning way to divide a rest, where
     * the other heaps are worth `others`; past the last if none could.
     */
    int64_t (*skip)(void *self, size_t game, uint64_t others, struct heap_rest rest, int64_t left);

    /* Says briefly how the answer was found, and adds its own keys to the JSON. */
    bool (*describe)(void *self, struct report *report, const struct heap_position *position);
    /* Says at length why the answer holds. */
    bool (*explain)(void *self, struct report *report, const struct heap_position *position);
};

/* The value of a whole position. */
bool valuation_of(const struct valuation *valuation, const struct heap_position *position, uint64_t *value);
/* Multiplies `value` by a heap, which may be empty. */
bool valuation_add(const struct valuation *valuation, struct heap heap, uint64_t *value);

#endif
