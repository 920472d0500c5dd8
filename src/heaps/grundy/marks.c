/*
 * For one heap: mark what the rare heaps reach, which settles every common value. Mark a prefix of the
 * splits, which finds most other values. Then sift the other splits for the missing ones, the lowest first.
 * The first that has no split is the mex.
 *
 * Threads take the heaps of a block at once, each over the splits whose parts both lie before the block.
 * Then, in order, each heap gets its few other options, and sifts on if one of them reached its mex.
 */
#include "heaps/grundy/marks.h"

#include "heaps/grundy/splits.h"

enum {
    LEAST_PREFIX = 128,
    SIFT_CHUNK = 1024, /* several rests take turns by this many splits, since one of them may hold a value */
    STEP_MARKS = 80000 /* the work of a block that is worth sharing */
};

/* The heaps from `first` on, while only those before it are known. */
struct block {
    struct marks_engine *engine;
    const struct grundy_table *table;
    size_t first, prefix;
    void (*mark)(const struct splits *splits, uint32_t *flags);
    void (*collect)(uint32_t *flags, size_t families, uint16_t *set);
    void (*sift)(const struct splits *splits, struct wanted *wanted, uint16_t *set);
};

/* Those splits of a rest whose parts are both known. A rest that does not split has none. */
static struct splits known_splits(const struct block *block, struct heap_rest rest)
{
    size_t total = (size_t)rest.total;
    size_t end = (size_t)heap_rest_most(rest) + 1;
    if (block->table->intact > 0) {
        end = lesser(end, block->table->intact);
    }
    return (struct splits){block->table->values, total, total >= block->first ? total - block->first + 1 : 1,
                           end};
}

static size_t rare_heaps_below(const struct grundy_table *table, size_t size)
{
    size_t low = 0;
    for (size_t high = table->rare.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (table->rare.items[middle].size < size) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Marks the splits with a rare part from `begin` up to but not including `end`. */
static void mark_rare(const struct grundy_table *table, size_t total, size_t begin, size_t end,
                      uint32_t *flags)
{
    const struct rare_heap *rare = table->rare.items;
    const uint16_t *values = table->values;
    size_t last = rare_heaps_below(table, end);
#pragma GCC unroll 8
    for (size_t i = rare_heaps_below(table, begin); i < last; i++) {
        flags[rare[i].value ^ values[total - rare[i].size]] = FLAG;
    }
}

static void mark_known(const struct block *block, struct heap_rest rest, uint32_t *flags)
{
    struct splits splits = known_splits(block, rest);
    if (splits.begin >= splits.end) {
        return;
    }
    splits.end = lesser(splits.end, splits.begin + block->prefix);
    block->mark(&splits, flags);
    if (block->table->space.mask != 0) {
        size_t half = (size_t)heap_rest_most(rest);
        mark_rare(block->table, splits.total, splits.end, half + 1, flags);
        mark_rare(block->table, splits.total, splits.total - half, splits.total - splits.begin + 1, flags);
    }
}

static void sift_rests(const struct block *block, struct marked_heap *heap, struct wanted *wanted)
{
    bool more = true;
    for (size_t skip = block->prefix, chunk = SIFT_CHUNK; more && wanted->count > 0;
         skip += chunk, chunk *= 2) {
        more = false;
        for (size_t i = 0; i < heap->rests.count; i++) {
            struct splits splits = known_splits(block, heap->rests.items[i]);
            splits.begin += skip;
            more |= splits.begin + chunk < splits.end;
            splits.end = lesser(splits.end, splits.begin + chunk);
            block->sift(&splits, wanted, heap->reached);
        }
    }
}

/* The members of a family that need no sifting: if they are not reached by now, they never will be. */
static unsigned certain_members(const struct grundy_table *table, size_t size, size_t family)
{
    static const uint16_t HAVING_BIT[] = {0xaaaa, 0xcccc, 0xf0f0, 0xff00};
    if (!table->rules->splits || family * FAMILY >= table->ceiling) {
        return 0xffff;
    }
    unsigned common = sparse_is_common(table->space, size, (unsigned)family * FAMILY) ? 0xffff : 0;
    for (size_t bit = 0; bit < COUNT_OF(HAVING_BIT); bit++) {
        common ^= table->space.mask >> bit & 1 ? HAVING_BIT[bit] : 0;
    }
    return common | (table->ceiling < FAMILY ? 0xffffU << table->ceiling : 0);
}

/*
 * Moves the mex over as many unreached values as one sifting can take, and lists them. True if it has stopped
 * at a value that no split can reach, and false if it has only run out of room.
 */
static bool list_wanted(const struct grundy_table *table, struct marked_heap *heap, size_t size,
                        struct wanted *wanted)
{
    wanted->count = 0;
    for (size_t family = heap->mex / FAMILY; wanted->count < MOST_FAMILIES; heap->mex = ++family * FAMILY) {
        unsigned missing = heap->reached[family] ^ 0xffffU;
        unsigned certain = missing & certain_members(table, size, family);
        wanted->families[wanted->count] = (uint16_t)family;
        wanted->members[wanted->count] = (uint16_t)(missing & ~certain & (certain - 1));
        wanted->count += wanted->members[wanted->count] != 0;
        if (certain != 0) {
            heap->mex = family * FAMILY + (size_t)__builtin_ctz(certain);
            return true;
        }
    }
    return false;
}

static size_t count_members(const struct wanted *wanted)
{
    size_t count = 0;
    for (size_t i = 0; i < wanted->count; i++) {
        count += (size_t)__builtin_popcount(wanted->members[i]);
    }
    return count;
}

/* Raises the mex to the least value that is not yet reached, and that no known split reaches. */
static void settle(const struct block *block, struct marked_heap *heap, size_t size)
{
    for (bool settled = false; !settled;) {
        struct wanted wanted;
        settled = list_wanted(block->table, heap, size, &wanted);
        heap->sought += count_members(&wanted);
        sift_rests(block, heap, &wanted);
        if (wanted.count > 0) {
            heap->sought -= count_members(&wanted);
            heap->mex = (size_t)wanted.families[0] * FAMILY + (size_t)__builtin_ctz(wanted.members[0]);
            settled = true;
        }
    }
}

static bool begin_heap(struct job *job, void *context, size_t unit, int thread)
{
    (void)job;
    (void)thread;
    const struct block *block = context;
    struct marked_heap *heap = &block->engine->heaps[unit];
    heap->mex = heap->sought = 0;
    for (size_t i = 0; i < heap->rests.count; i++) {
        struct heap_rest rest = heap->rests.items[i];
        if (rest.leaves >= LEAVES_TWO) {
            mark_known(block, rest, heap->flags);
        } else if ((size_t)rest.total < block->first) {
            heap->flags[block->table->values[rest.total]] = FLAG;
        }
    }
    block->collect(heap->flags, block->table->ceiling / FAMILY + 1, heap->reached);
    settle(block, heap, block->first + unit);
    return true;
}

/* Adds the options with a part inside the block. */
static void finish_heap(const struct block *block, struct marked_heap *heap, size_t size)
{
    for (size_t i = 0; i < heap->rests.count && (size_t)heap->rests.items[i].total >= block->first; i++) {
        struct heap_rest rest = heap->rests.items[i];
        struct splits splits = known_splits(block, rest);
        for (size_t left = (size_t)heap_rest_least(rest); left < lesser(splits.begin, splits.end); left++) {
            set_add(heap->reached, split_value(&splits, left));
        }
    }
    if (heap->reached[heap->mex / FAMILY] >> heap->mex % FAMILY & 1) {
        settle(block, heap, size);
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

/* The prefix creeps toward the length that leaves to sifting what it does best. */
static void tune_prefix(const struct job *job, struct marks_engine *engine, const struct grundy_table *table,
                        size_t sought)
{
    double balance = KERNEL_FOR(job, splits_balance)(engine->prefix + 1);
    double excess = ((double)sought - balance) / ((double)sought + balance);
    engine->prefix *= 1 + excess / 64;
    engine->prefix = engine->prefix < (double)table->count ? engine->prefix : (double)table->count;
    engine->prefix = engine->prefix > LEAST_PREFIX ? engine->prefix : LEAST_PREFIX;
}

static bool prepare_flags(struct job *job, struct marks_engine *engine, size_t ceiling)
{
    /* A family's flags fill a cache line, so no two threads share one. */
    size_t families = ceiling / FAMILY + 1;
    size_t room = (families + families / (2 * (size_t)FAMILY) + 1) * FAMILY;
    if (engine->flag_room < room) {
        job_free(job, engine->flags);
        engine->flags = job_alloc_aligned(job, MARKS_BLOCK * room, sizeof *engine->flags);
        engine->flag_room = engine->flags ? room : 0;
        for (size_t i = 0; engine->flags && i < MARKS_BLOCK; i++) {
            engine->heaps[i].flags = engine->flags + i * room;
            engine->heaps[i].reached = (uint16_t *)(engine->heaps[i].flags + families * FAMILY);
        }
    }
    return engine->flags != NULL;
}

static bool extend_block(struct job *job, struct marks_engine *engine, struct grundy_table *table,
                         size_t count)
{
    struct block block = {engine,
                          table,
                          table->count,
                          ((size_t)engine->prefix / LEAST_PREFIX + 1) * LEAST_PREFIX,
                          KERNEL_FOR(job, splits_mark),
                          KERNEL_FOR(job, splits_collect),
                          KERNEL_FOR(job, splits_sift)};
    size_t ceiling = table->ceiling;
    if (!prepare_flags(job, engine, ceiling)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!heap_rests(job, table->rules, (int64_t)(block.first + i), &engine->heaps[i].rests)) {
            return false;
        }
    }
    if (count == 1) {
        begin_heap(job, &block, 0, 0);
    } else {
        pace_run(job, &engine->pace, count, begin_heap, &block);
    }
    for (size_t i = 0; i < count && table->ceiling == ceiling && job_ok(job); i++) {
        finish_heap(&block, &engine->heaps[i], block.first + i);
        if (!append(job, engine, table, engine->heaps[i].mex)) {
            return false;
        }
        tune_prefix(job, engine, table, engine->heaps[i].sought);
    }
    return job_ok(job);
}

/* The larger a block, the more often a mex is overturned and must be sought again by one thread. */
static size_t block_size(const struct job *job, const struct marks_engine *engine,
                         const struct grundy_table *table)
{
    if (!table->rules->splits || !pace_together(job, &engine->pace)) {
        return 1;
    }
    size_t marks = 2 * (size_t)engine->prefix + table->rare.count + 1;
    return lesser(MARKS_BLOCK, (STEP_MARKS / marks / 2 + 4) * (size_t)job_threads(job));
}

bool marks_extend(struct job *job, struct marks_engine *engine, struct grundy_table *table, size_t end,
                  double until)
{
    engine->needs_history = false;
    pace_resume(job, &engine->pace);
    size_t counted = table->count;
    while (table->count < end) {
        if (!extend_block(job, engine, table, lesser(block_size(job, engine, table), end - table->count))) {
            return engine->needs_history;
        }
        if (table->count - counted >= MARKS_BLOCK) {
            if (pace_count(job, &engine->pace, table->count - counted) &&
                (!job_poll(job) || job_seconds(job) > until)) {
                break;
            }
            counted = table->count;
        }
    }
    return job_ok(job);
}
