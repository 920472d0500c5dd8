#include "heaps/grundy/tally.h"

#include <string.h>

enum { BATCH = 4096 };

static bool make_room(struct job *job, struct grundy_tally *tally, size_t value)
{
    size_t size = 2;
    while (size <= 2 * value) {
        size *= 2;
    }
    if (size > tally->counts.count) {
        size_t more = size - tally->counts.count;
        if (!array_reserve(job, &tally->counts, more)) {
            return false;
        }
        memset(tally->counts.items + tally->counts.count, 0, more * sizeof *tally->counts.items);
        tally->counts.count = size;
    }
    return true;
}

/* Some of the values, which are those of the heaps from `first` on, are 0. */
static void note_zeros(struct grundy_tally *tally, int64_t first, const uint16_t *values, size_t count)
{
    for (size_t i = 0; i < count && tally->zeros_listed < TALLY_ZEROS; i++) {
        if (values[i] == 0) {
            tally->zeros[tally->zeros_listed++] = first + (int64_t)i;
        }
    }
    while (values[count - 1] != 0) {
        count--;
    }
    tally->last_zero = first + (int64_t)count - 1;
}

/* The loops that every value passes through have no branch. */
static bool add_batch(struct job *job, struct grundy_tally *tally, const uint16_t *values, size_t count)
{
    uint16_t least = UINT16_MAX;
    uint16_t most = 0;
    for (size_t i = 0; i < count; i++) {
        least = values[i] < least ? values[i] : least;
        most = values[i] > most ? values[i] : most;
    }
    if (!make_room(job, tally, most)) {
        return false;
    }
    int64_t first = tally->last + 1;
    int64_t *counts = tally->counts.items;
    for (size_t i = 0; i < count; i++) {
        counts[2 * (size_t)values[i] + ((uint64_t)first + i) % 2]++;
    }
    for (size_t i = 0; most > tally->greatest; i++) {
        if (values[i] == most) {
            tally->greatest = most;
            tally->greatest_at = first + (int64_t)i;
        }
    }
    if (least == 0) {
        note_zeros(tally, first, values, count);
    }
    tally->last += (int64_t)count;
    return true;
}

bool tally_add(struct job *job, struct grundy_tally *tally, const uint16_t *values, size_t count)
{
    for (size_t done = 0; done < count; done += BATCH) {
        if (!add_batch(job, tally, values + done, count - done < BATCH ? count - done : BATCH)) {
            return false;
        }
    }
    return true;
}

void tally_repeat(struct grundy_tally *tally, const uint16_t *cycle, size_t period, int64_t last)
{
    int64_t first = tally->last + 1;
    int64_t length = (int64_t)period;
    int64_t last_zero = tally->last_zero;
    /* Over two periods a heap's parity repeats too. */
    for (int64_t heap = first; heap < first + 2 * length && heap <= last; heap++) {
        uint16_t value = cycle[(heap - first) % length];
        int64_t laps = (last - heap) / (2 * length);
        tally->counts.items[2 * value + heap % 2] += laps + 1;
        if (value == 0 && heap + laps * 2 * length > last_zero) {
            last_zero = heap + laps * 2 * length;
        }
    }
    for (int64_t heap = first; heap <= last_zero && tally->zeros_listed < TALLY_ZEROS; heap++) {
        if (cycle[(heap - first) % length] == 0) {
            tally->zeros[tally->zeros_listed++] = heap;
        }
    }
    tally->last_zero = last_zero;
    tally->last = last;
}

int64_t tally_rare(const struct grundy_tally *tally, struct sparse_space space)
{
    int64_t rare = 0;
    for (size_t i = 0; i < tally->counts.count; i++) {
        rare += sparse_is_common(space, i % 2, (unsigned)(i / 2)) ? 0 : tally->counts.items[i];
    }
    return rare;
}

/* Whether all splitting moves take counts of one parity, which then goes to `parity`. */
static bool splits_keep_parity(const struct heap_rules *rules, unsigned *parity)
{
    unsigned seen = 0;
    for (size_t i = 0; i < rules->take_count; i++) {
        seen |= rules->takes[i].leaves >= LEAVES_TWO ? 1U << rules->takes[i].count % 2 : 0;
    }
    *parity = seen / 2;
    return seen == 1 || seen == 2;
}

bool tally_best_space(struct job *job, const struct grundy_tally *tally, const struct heap_rules *rules,
                      struct sparse_space *space)
{
    *space = (struct sparse_space){0};
    size_t size = tally->counts.count;
    int64_t *sums = job_alloc(job, size + 1, sizeof *sums);
    if (!sums) {
        return false;
    }
    unsigned parity = 0;
    bool parity_helps = splits_keep_parity(rules, &parity);
    for (size_t i = 0; i < size; i++) {
        sums[i ^ parity] = tally->counts.items[i];
    }
    /* The Walsh-Hadamard transform: entry 2m + b becomes rare less common, for mask m and parity bit b. */
    for (size_t half = 1; half < size; half *= 2) {
        for (size_t i = 0; i < size; i = (i + half + 1) & ~half) {
            int64_t difference = sums[i] - sums[i + half];
            sums[i] += sums[i + half];
            sums[i + half] = difference;
        }
    }
    size_t best = 0;
    for (size_t i = 2; i < size; i += parity_helps ? 1 : 2) {
        best = best == 0 || sums[i] < sums[best] ? i : best;
    }
    *space = (struct sparse_space){(unsigned)(best / 2), best % 2 == 1, best % 2 == 1 ? parity : 0};
    job_free(job, sums);
    return true;
}
