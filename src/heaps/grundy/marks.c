/*
 * A heap's value is the least gap that all its rests have. Several heaps leave the same total, so each
 * total's gaps are found once, and kept for a while.
 *
 * Threads take the new totals of a block of heaps at once, over the splits whose parts both lie before the
 * block. Then, heap after heap, the few other splits are added. Two shortcuts leave some gaps in doubt: the
 * limit, and in a sparse game the horizon. A gap in doubt is sought through all the splits before it is
 * taken for the mex.
 */
#include "heaps/grundy/marks.h"

#include "heaps/grundy/splits.h"

#include <string.h>

enum {
    MOST_BATCHES = 8,
    MOST_BLOCK = MOST_BATCHES * MOST_BATCH,
    BLOCK_RESTS = 1 << 15,      /* a block ends early once its heaps have this many */
    FILE_GAPS_MEMORY = 1 << 20, /* a rule file may leave any total */
    LEAST_HORIZON = MOST_BLOCK, /* no batch begins later */
    SEEKS_A_CYCLE = 4, /* the best number for a heap, for each cycle that a split costs within the horizon */
    SELDOM = 256       /* one heap in this many may reach the limit */
};

/* The gaps of a rest's splits from `begin` on. */
struct slot {
    struct heap_rest rest;
    size_t begin;
    size_t horizon, limit; /* of the batch that found them */
};

/* Working memory for as long as the table's ceiling stays the same. */
struct marker {
    struct job *job;
    struct marks_engine *engine;
    struct grundy_table *table;
    size_t gaps_size;
    size_t slot_count;
    struct slot *slots;
    uint8_t *gaps;  /* of each slot, and then of the heap in hand */
    uint8_t *flags; /* of each batch */
    heap_rest_array rests[MOST_BLOCK];
    struct batch batches[MOST_BATCHES];
    size_t batch_count;
};

static size_t slot_of(const struct marker *marker, struct heap_rest rest)
{
    return (size_t)rest.total & (marker->slot_count - 1);
}

static uint8_t *gaps_of(const struct marker *marker, size_t slot)
{
    return marker->gaps + slot * marker->gaps_size;
}

static bool is_kept(const struct marker *marker, struct heap_rest rest)
{
    const struct slot *slot = &marker->slots[slot_of(marker, rest)];
    return slot->rest.total == rest.total && slot->rest.leaves == rest.leaves;
}

static struct batch begin_batch(const struct marker *marker, struct heap_rest rest, size_t number)
{
    const struct grundy_table *table = marker->table;
    size_t limit = lesser((size_t)marker->engine->limit + 1, table->ceiling);
    size_t horizon = (size_t)marker->engine->horizon + LEAST_HORIZON;
    double saved = ((double)rest.total / 2 - (double)horizon) * KERNEL_FOR(marker->job, splits_cost)(limit);
    bool sparse = table->space.mask != 0 && saved > (double)table->rare.count;
    return (struct batch){.table = table,
                          .lowest = rest,
                          .begin = 1,
                          .horizon = sparse ? horizon : SIZE_MAX,
                          .limit = limit,
                          .flags = marker->flags + number * 8 * marker->gaps_size};
}

static void add_to_batch(struct marker *marker, struct batch *batch, struct heap_rest rest)
{
    size_t slot = slot_of(marker, rest);
    marker->slots[slot] = (struct slot){rest, 1, batch->horizon, batch->limit};
    batch->gaps[batch->count++] = gaps_of(marker, slot);
}

/* Batches the totals that count up with the heaps, as those of the least take do. Others wait their turn. */
static void plan_batches(struct marker *marker, size_t heaps)
{
    struct batch *batch = NULL;
    marker->batch_count = 0;
    for (size_t heap = 0; heap < heaps; heap++) {
        const struct heap_rest *rest = marker->rests[heap].items;
        const struct heap_rest *end = rest ? rest + marker->rests[heap].count : NULL;
        while (rest < end && rest->leaves < LEAVES_TWO) {
            rest++;
        }
        if (rest == end || is_kept(marker, *rest) ||
            (batch && (rest->total != batch->lowest.total + (int64_t)batch->count ||
                       rest->leaves != batch->lowest.leaves))) {
            continue;
        }
        if (!batch || batch->count == MOST_BATCH) {
            batch = &marker->batches[marker->batch_count];
            *batch = begin_batch(marker, *rest, marker->batch_count++);
        }
        add_to_batch(marker, batch, *rest);
        size_t known = marker->table->count;
        batch->begin = (size_t)rest->total >= known ? (size_t)rest->total - known + 1 : 1;
    }
}

static bool run_batch(struct job *job, void *context, size_t unit, int thread)
{
    (void)thread;
    struct marker *marker = context;
    const struct batch *batch = &marker->batches[unit];
    KERNEL_FOR(job, splits_find_gaps)(batch);
    for (size_t i = 0; i < batch->count; i++) {
        marker->slots[(slot_of(marker, batch->lowest) + i) & (marker->slot_count - 1)].begin = batch->begin;
    }
    return true;
}

/* The slot of a rest of the next heap, with all its splits. */
static size_t complete_slot(struct marker *marker, struct heap_rest rest)
{
    size_t number = slot_of(marker, rest);
    if (!is_kept(marker, rest)) {
        struct batch batch = begin_batch(marker, rest, 0);
        add_to_batch(marker, &batch, rest);
        KERNEL_FOR(marker->job, splits_find_gaps)(&batch);
    }
    const uint16_t *values = marker->table->values;
    uint8_t *gaps = gaps_of(marker, number);
    size_t end = lesser(marker->slots[number].begin, splits_end(marker->table, rest));
    for (size_t left = 1; left < end; left++) {
        gaps_close(gaps, split_value(values, (size_t)rest.total, left));
    }
    marker->slots[number].begin = 1;
    return number;
}

/* The gaps that the rests of one heap share, with the least horizon and limit among them. */
struct heap_gaps {
    uint8_t *gaps;
    size_t horizon, limit;
    bool sparse; /* every split with a rare part has been marked */
};

static struct heap_gaps share_gaps(struct marker *marker, heap_rest_array rests)
{
    struct heap_gaps heap = {gaps_of(marker, marker->slot_count), SIZE_MAX, SIZE_MAX, true};
    size_t size = (marker->table->ceiling + 7) / 8;
    memset(heap.gaps, 0xff, size + 1);
    for (size_t i = 0; i < rests.count; i++) {
        if (rests.items[i].leaves < LEAVES_TWO) {
            gaps_close(heap.gaps, marker->table->values[rests.items[i].total]);
            continue;
        }
        size_t slot = complete_slot(marker, rests.items[i]);
        const uint8_t *restrict gaps = gaps_of(marker, slot);
        for (size_t byte = 0; byte < size; byte++) {
            heap.gaps[byte] &= gaps[byte];
        }
        heap.horizon = lesser(heap.horizon, marker->slots[slot].horizon);
        heap.limit = lesser(heap.limit, marker->slots[slot].limit);
        heap.sparse &= marker->slots[slot].horizon < SIZE_MAX;
    }
    return heap;
}

/* Both creep: the limit to a value that heaps seldom reach, and the horizon to where seeking gets cheaper. */
static void tune(const struct marker *marker, const struct heap_gaps *heap, size_t mex, size_t found)
{
    struct marks_engine *engine = marker->engine;
    double step = engine->limit / 32 + 1;
    engine->limit += (double)mex >= engine->limit ? step : -step / SELDOM;
    if (heap->horizon < SIZE_MAX) {
        double balance = SEEKS_A_CYCLE * KERNEL_FOR(marker->job, splits_cost)(heap->limit);
        double excess = ((double)found - balance) / ((double)found + balance);
        engine->horizon += (engine->horizon + LEAST_HORIZON) * excess / 64;
        engine->horizon = engine->horizon > 0 ? engine->horizon : 0;
    }
}

/* Whether all the splits that could reach this value have been looked at. */
static bool is_certain(const struct grundy_table *table, const struct heap_gaps *heap, size_t gap)
{
    bool common = table->space.mask != 0 && sparse_is_common(table->space, table->count, (unsigned)gap);
    if (gap < heap->limit) {
        return common || heap->horizon == SIZE_MAX;
    }
    return gap >= table->ceiling || (common && heap->sparse);
}

static size_t find_mex(struct marker *marker, heap_rest_array rests)
{
    const struct grundy_table *table = marker->table;
    struct heap_gaps heap = share_gaps(marker, rests);
    for (size_t byte = 0, found = 0;; found++) {
        while (heap.gaps[byte] == 0) {
            byte++;
        }
        size_t gap = 8 * byte + (size_t)__builtin_ctz(heap.gaps[byte]);
        size_t begin = gap < heap.limit ? heap.horizon : 1;
        size_t left =
            is_certain(table, &heap, gap)
                ? 0
                : KERNEL_FOR(marker->job, splits_seek)(table, rests.items, rests.count, begin, (uint16_t)gap);
        if (left == 0) {
            tune(marker, &heap, gap, found);
            return gap;
        }
        gaps_close(heap.gaps, (unsigned)gap);
    }
}

static bool append(struct job *job, struct marks_engine *engine, struct grundy_table *table, size_t value)
{
    if (value >= GRUNDY_VALUE_LIMIT) {
        return job_fail(
            job, JOCUS_LIMIT,
            SAY("The value of heap {0} is above {1}, the greatest that can be tabulated.",
                "Значение кучи {0} больше {1}, а в таблицу помещаются только значения до этого числа.",
                NUMBER(table->count), NUMBER(GRUNDY_VALUE_LIMIT - 1)));
    }
    if (table->space.mask != 0 && !sparse_is_common(table->space, table->count, (unsigned)value)) {
        engine->needs_history = table->intact > 0;
        struct rare_heap rare = {(uint32_t)table->count, (uint32_t)value};
        if (engine->needs_history || !array_push(job, &table->rare, rare)) {
            return false;
        }
    }
    table->values[table->count++] = (uint16_t)value;
    table->greatest = greater(value, table->greatest);
    table->ceiling *= value == table->ceiling ? 2 : 1;
    return true;
}

/*
 * Lists the rests of the next heaps, no more than `most`, and returns how many heaps that is. 0 on failure.
 */
static size_t list_rests(struct marker *marker, size_t most)
{
    const struct grundy_table *table = marker->table;
    size_t heaps = 0;
    for (size_t rests = 0; heaps < most && rests < BLOCK_RESTS; rests += marker->rests[heaps++].count) {
        if (!heap_rests(marker->job, table->rules, (int64_t)(table->count + heaps), &marker->rests[heaps])) {
            return 0;
        }
    }
    return heaps;
}

/* For the heaps whose rests are listed. `owner` owns the table. It stops early if the ceiling rises. */
static bool extend_block(struct job *owner, struct marker *marker, size_t heaps)
{
    struct grundy_table *table = marker->table;
    plan_batches(marker, heaps);
    pace_run(marker->job, &marker->engine->pace, marker->batch_count, run_batch, marker);
    for (size_t i = 0, ceiling = table->ceiling; i < heaps && table->ceiling == ceiling; i++) {
        if (!job_ok(marker->job) ||
            !append(owner, marker->engine, table, find_mex(marker, marker->rests[i]))) {
            return false;
        }
    }
    return true;
}

static size_t most_batches(const struct job *job)
{
    return lesser(MOST_BATCHES, (size_t)job_threads(job));
}

static struct marker *make_marker(struct job *job, struct marks_engine *engine, struct grundy_table *table)
{
    struct marker *marker = job_alloc(job, 1, sizeof *marker);
    if (!marker) {
        return NULL;
    }
    marker->job = job;
    marker->engine = engine;
    marker->table = table;
    marker->gaps_size = gaps_bytes(table->ceiling);
    size_t wanted = most_batches(job) * MOST_BATCH;
    if (table->rules->splits) {
        wanted += table->rules->file ? FILE_GAPS_MEMORY / marker->gaps_size : (size_t)table->rules->reach;
    }
    for (marker->slot_count = 1; marker->slot_count < wanted;) {
        marker->slot_count *= 2;
    }
    marker->slots = job_alloc(job, marker->slot_count, sizeof *marker->slots);
    marker->gaps = job_alloc_aligned(job, marker->slot_count + 2, marker->gaps_size);
    marker->flags = job_alloc_aligned(job, most_batches(job) * 8 * marker->gaps_size, sizeof *marker->flags);
    return job_ok(job) ? marker : NULL;
}

bool marks_extend(struct job *job, struct marks_engine *engine, struct grundy_table *table, size_t end,
                  double until)
{
    struct job memory;
    job_begin_child(&memory, job);
    struct marker *marker = make_marker(&memory, engine, table);
    engine->needs_history = false;
    pace_resume(job, &engine->pace);
    for (size_t ceiling = table->ceiling; marker && table->count < end && table->ceiling == ceiling;) {
        size_t batches = pace_together(job, &engine->pace) ? most_batches(job) : 1;
        size_t heaps = list_rests(marker, lesser(batches * MOST_BATCH, end - table->count));
        if (heaps == 0 || !extend_block(job, marker, heaps) ||
            (pace_count(job, &engine->pace, heaps) && (!job_poll(job) || job_seconds(job) > until))) {
            break;
        }
    }
    return job_join(job, &memory) && job_ok(job);
}
