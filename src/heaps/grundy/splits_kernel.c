/*
 * Marking costs a store for each split, whatever it finds. Sifting tests a vector of splits against all the
 * gaps at once, but pays several times as much for each that it catches. So mark while new values come thick
 * and fast, and sift the rest.
 */
#include "heaps/grundy/splits.h"

#include "heaps/grundy/vector.h"

#include <stdalign.h>

enum {
    MARKS_A_VALUE = VECTOR_BYTES == 64 ? 1 : 4, /* before sifting begins; the widest vectors catch cheaply */
    MARK_CHUNK = 128,
    SEEK_CHUNK = 2048
};

static const double MARK_CYCLES = 0.8;

static inline value_vector split_values(const uint16_t *values, size_t total, size_t left)
{
    value_vector rights = (value_vector)vector_load(values + total - left - (VECTOR_VALUES - 1));
    return (value_vector)vector_load(values + left) ^ vector_reverse(rights);
}

/* Volatile, since the compiler would otherwise pick the lanes out of its vectors, which is slower. */
static inline void flag_all(const volatile uint16_t *values, size_t count, uint8_t *flags)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        flags[values[i]] = 1;
    }
}

static void mark(const uint16_t *values, size_t total, size_t left, size_t end, uint8_t *flags)
{
    for (; left + MARK_CHUNK <= end; left += MARK_CHUNK) {
        alignas(byte_vector) uint16_t chunk[MARK_CHUNK];
        for (size_t i = 0; i < MARK_CHUNK; i += VECTOR_VALUES) {
            vector_store(chunk + i, (byte_vector)split_values(values, total, left + i));
        }
        flag_all(chunk, MARK_CHUNK, flags);
    }
    for (; left < end; left++) {
        flags[split_value(values, total, left)] = 1;
    }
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
                      uint8_t *flags)
{
    const struct rare_heap *rare = table->rare.items;
    const uint16_t *values = table->values;
    size_t last = rare_heaps_below(table, end);
#pragma GCC unroll 8
    for (size_t i = rare_heaps_below(table, begin); i < last; i++) {
        flags[rare[i].value ^ values[total - rare[i].size]] = 1;
    }
}

/* Closes the gaps that are flagged, from `value` up to `end`, and clears the flags. */
static void close_flagged(uint8_t *flags, size_t value, size_t end, uint8_t *gaps)
{
    for (; value < end; value += 64) {
        uint64_t reached = 0;
        for (size_t i = 0; i < 64; i += VECTOR_BYTES) {
            reached |= vector_nonzero(vector_load(flags + value + i)) << i;
            vector_store(flags + value + i, (byte_vector){0});
        }
        uint64_t word = 0;
        memcpy(&word, gaps + value / 8, sizeof word);
        word &= ~(__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(reached) : reached);
        memcpy(gaps + value / 8, &word, sizeof word);
    }
}

#ifdef LOOKUP_BYTES

enum {
    PAGE = 8 * LOOKUP_BYTES, /* values that one lookup tests */
    BOOK = 8 * 256,          /* values whose bytes of the gaps a byte can number */
    SIFT_ROWS = 4,
    SIFT_STEP = SIFT_ROWS * VECTOR_BYTES,
    SIFT_CHUNK = 4096 /* splits; their parts stay in the first-level cache for the whole batch */
};

/* Values taken apart, in a way that commutes with xor. */
struct parts {
    alignas(byte_vector) uint8_t bytes[SIFT_CHUNK + MOST_BATCH]; /* of the gaps, within the book */
    alignas(byte_vector) uint8_t bits[SIFT_CHUNK + MOST_BATCH];  /* within the byte, plus 8 for each book */
};

/* Splits `begin` to `begin + size` of a batch. The right parts descend from those of its highest total. */
struct chunk {
    struct parts lefts, rights;
    size_t begin, size;
};

/* The vectors of splits in which some split closes a gap, with a bit for each that does. */
struct catches {
    uint64_t lanes[SIFT_CHUNK / VECTOR_BYTES];
    uint32_t lefts[SIFT_CHUNK / VECTOR_BYTES];
    size_t count;
};

static void take_apart(struct parts *restrict parts, const uint16_t *restrict values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        parts->bytes[i] = (uint8_t)(values[i] / 8);
        parts->bits[i] = (uint8_t)(values[i] % 8 | values[i] / BOOK * 8);
    }
}

static void take_apart_descending(struct parts *parts, const uint16_t *highest, size_t count)
{
    alignas(byte_vector) uint16_t reversed[SIFT_CHUNK + MOST_BATCH];
    for (size_t i = 0; i < count; i += VECTOR_VALUES) {
        value_vector values = (value_vector)vector_load(highest - i - (VECTOR_VALUES - 1));
        vector_store(reversed + i, (byte_vector)vector_reverse(values));
    }
    take_apart(parts, reversed, count);
}

/* `lag` is how far the total lies below the highest. `pages` are offsets into the gaps, all of one book. */
static inline __attribute__((always_inline)) void catch_splits(const struct chunk *chunk, size_t lag,
                                                               const uint8_t *gaps, const size_t *pages,
                                                               size_t page_count, struct catches *catches)
{
    static const uint8_t POWERS_OF_TWO[LOOKUP_BYTES] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint8_t book = (uint8_t)(pages[0] / (BOOK / 8) * 8);
    size_t count = 0;
    for (size_t at = 0, size = chunk->size, begin = chunk->begin; at < size; at += SIFT_STEP) {
        byte_vector bytes[SIFT_ROWS];
        byte_vector open[SIFT_ROWS];
#pragma GCC unroll 4
        for (size_t i = 0; i < SIFT_ROWS; i++) {
            size_t row = at + i * VECTOR_BYTES;
            bytes[i] = vector_load(chunk->lefts.bytes + row) ^ vector_load(chunk->rights.bytes + lag + row);
            open[i] = (byte_vector){0};
        }
        for (size_t page = 0; page < page_count; page++) {
#pragma GCC unroll 4
            for (size_t i = 0; i < SIFT_ROWS; i++) {
                open[i] |= vector_lookup(gaps + pages[page], bytes[i] ^ (uint8_t)pages[page]);
            }
        }
#pragma GCC unroll 4
        for (size_t i = 0; i < SIFT_ROWS; i++) {
            size_t row = at + i * VECTOR_BYTES;
            byte_vector bits =
                vector_load(chunk->lefts.bits + row) ^ vector_load(chunk->rights.bits + lag + row);
            uint64_t lanes = vector_nonzero(open[i] & vector_lookup(POWERS_OF_TWO, bits ^ book));
            catches->lanes[count] = lanes;
            catches->lefts[count] = (uint32_t)(begin + row);
            count += lanes != 0;
        }
    }
    catches->count = count;
}

static __attribute__((noinline)) void flag_caught(const uint16_t *values, size_t total,
                                                  const struct catches *catches, uint8_t *flags)
{
#if VECTOR_BYTES == 64
    uint16_t caught[SIFT_CHUNK + VECTOR_VALUES];
    size_t count = 0;
    for (size_t i = 0; i < catches->count; i++) {
        size_t left = catches->lefts[i];
        count +=
            vector_compress(caught + count, split_values(values, total, left), (uint32_t)catches->lanes[i]);
        count += vector_compress(caught + count, split_values(values, total, left + VECTOR_VALUES),
                                 (uint32_t)(catches->lanes[i] >> VECTOR_VALUES));
    }
    flag_all(caught, count, flags);
#else
    for (size_t i = 0, count = catches->count; i < count; i++) {
        uint64_t lanes = catches->lanes[i];
        size_t left = catches->lefts[i];
        do {
            flags[split_value(values, total, left + (size_t)__builtin_ctzll(lanes))] = 1;
            flags[split_value(values, total, left + 63 - (size_t)__builtin_clzll(lanes))] = 1;
            lanes &= (lanes - 1) & ~(UINT64_C(1) << 63 >> __builtin_clzll(lanes));
        } while (lanes != 0);
    }
#endif
}

static bool page_has_gaps(const uint8_t *page)
{
    static const uint8_t NONE[LOOKUP_BYTES];
    return memcmp(page, NONE, sizeof NONE) != 0;
}

static void sift_chunk(const struct batch *batch, const struct chunk *chunk, size_t member)
{
    uint8_t *gaps = batch->gaps[member];
    for (size_t book = 0; book < batch->limit; book += BOOK) {
        size_t pages[BOOK / PAGE];
        size_t count = 0;
        for (size_t value = book; value < lesser(book + BOOK, batch->limit); value += PAGE) {
            pages[count] = value / 8;
            count += page_has_gaps(gaps + value / 8);
        }
        struct catches catches;
        catches.count = 0;
        if (count == 1) { /* compiled apart, so that the page stays in registers */
            catch_splits(chunk, batch->count - 1 - member, gaps, pages, 1, &catches);
        } else if (count > 1) {
            catch_splits(chunk, batch->count - 1 - member, gaps, pages, count, &catches);
        }
        flag_caught(batch->table->values, (size_t)batch->lowest.total + member, &catches, batch->flags);
        for (size_t i = 0; catches.count > 0 && i < count; i++) {
            close_flagged(batch->flags, 8 * pages[i], 8 * pages[i] + PAGE, gaps);
        }
    }
}

/* A gap that one chunk closes is caught again until the chunk ends, so the first chunks are short. */
static void sift(const struct batch *batch, size_t begin, size_t end)
{
    const uint16_t *values = batch->table->values;
    size_t highest = (size_t)batch->lowest.total + batch->count - 1;
    struct chunk chunk;
    for (chunk.begin = begin; chunk.begin < end; chunk.begin += chunk.size) {
        chunk.size =
            lesser((chunk.begin / 2 / SIFT_STEP + 1) * SIFT_STEP, lesser(SIFT_CHUNK, end - chunk.begin));
        take_apart(&chunk.lefts, values + chunk.begin, chunk.size);
        take_apart_descending(&chunk.rights, values + highest - chunk.begin, chunk.size + MOST_BATCH);
        for (size_t member = 0; member < batch->count; member++) {
            sift_chunk(batch, &chunk, member);
        }
    }
}

double KERNEL(splits_cost)(size_t limit)
{
    size_t cycles = 3 * (limit / BOOK + 1) + (limit / PAGE + 1) * (VECTOR_BYTES == 16 ? 2 : 1);
    return (double)cycles < MARK_CYCLES * VECTOR_BYTES ? (double)cycles / VECTOR_BYTES : MARK_CYCLES;
}

#else

enum { SIFT_STEP = 1 };

/* Without a table lookup, nothing is cheaper than marking. */
static void sift(const struct batch *batch, size_t begin, size_t end)
{
    (void)batch, (void)begin, (void)end;
}

double KERNEL(splits_cost)(size_t limit)
{
    (void)limit;
    return MARK_CYCLES;
}

#endif

void KERNEL(splits_find_gaps)(const struct batch *batch)
{
    const struct grundy_table *table = batch->table;
    size_t shared_end = greater(batch->begin, lesser(splits_end(table, batch->lowest), batch->horizon));
    size_t marked_end = shared_end;
    if (KERNEL(splits_cost)(batch->limit) < MARK_CYCLES) {
        size_t least = lesser(shared_end, batch->begin + MARKS_A_VALUE * batch->limit);
        marked_end -= (shared_end - least) / SIFT_STEP * SIFT_STEP;
    }
    for (size_t member = 0; member < batch->count; member++) {
        struct heap_rest rest = {batch->lowest.total + (int64_t)member, batch->lowest.leaves};
        size_t total = (size_t)rest.total;
        size_t end = splits_end(table, rest);
        mark(table->values, total, batch->begin, marked_end, batch->flags);
        mark(table->values, total, shared_end, lesser(end, batch->horizon), batch->flags);
        if (batch->horizon < SIZE_MAX && batch->begin < end) {
            size_t half = (size_t)heap_rest_most(rest);
            mark_rare(table, total, marked_end, half + 1, batch->flags);
            mark_rare(table, total, total - half, total - marked_end + 1, batch->flags);
        }
        memset(batch->gaps[member], 0xff, gaps_bytes(table->ceiling));
        close_flagged(batch->flags, 0, table->ceiling, batch->gaps[member]);
    }
    sift(batch, marked_end, shared_end);
}

static size_t seek(const uint16_t *values, size_t total, size_t left, size_t end, uint16_t value)
{
    for (; left + VECTOR_BYTES <= end; left += VECTOR_BYTES) {
        uint64_t hits = vector_matches(split_values(values, total, left),
                                       split_values(values, total, left + VECTOR_VALUES), value);
        if (hits != 0) {
            return left + (size_t)__builtin_ctzll(hits);
        }
    }
    for (; left < end; left++) {
        if (split_value(values, total, left) == value) {
            return left;
        }
    }
    return 0;
}

size_t KERNEL(splits_seek)(const struct grundy_table *table, const struct heap_rest *rests, size_t count,
                           size_t begin, uint16_t value)
{
    /* The rests go in turns, since one of them may have no such split. */
    for (size_t chunk = SEEK_CHUNK, longest = SIZE_MAX; begin < longest; begin += chunk, chunk *= 2) {
        longest = 0;
        for (size_t i = 0; i < count; i++) {
            size_t end = splits_end(table, rests[i]);
            size_t left =
                seek(table->values, (size_t)rests[i].total, begin, lesser(end, begin + chunk), value);
            if (left > 0) {
                return left;
            }
            longest = greater(longest, end);
        }
    }
    return 0;
}
