/*
 * Marking costs a store for each split, whatever is still missing. Sifting goes a vector at a time, but
 * stumbles at each value that it finds. So mark while new values come thick and fast, and sift for the rest.
 */
#include "heaps/grundy/splits.h"

#include "heaps/grundy/vector.h"

enum { MARK_CHUNK = 128 };

static inline value_vector split_values(const uint16_t *values, size_t total, size_t left)
{
    value_vector rights = (value_vector)vector_load(values + total - left - (VECTOR_VALUES - 1));
    return (value_vector)vector_load(values + left) ^ vector_reverse(rights);
}

void KERNEL(splits_mark)(const struct splits *splits, uint32_t *flags)
{
    const struct splits range = *splits;
    size_t left = range.begin;
    for (; left + MARK_CHUNK <= range.end; left += MARK_CHUNK) {
        uint16_t chunk[MARK_CHUNK];
        for (size_t i = 0; i < MARK_CHUNK; i += VECTOR_VALUES) {
            vector_store(chunk + i, (byte_vector)split_values(range.values, range.total, left + i));
        }
        /* Volatile, since the compiler would otherwise pick the lanes out one by one, which is slower. */
        const volatile uint16_t *reached = chunk;
#pragma GCC unroll 16
        for (size_t i = 0; i < MARK_CHUNK; i++) {
            flags[reached[i]] = FLAG;
        }
    }
    for (; left < range.end; left++) {
        flags[split_value(&range, left)] = FLAG;
    }
}

void KERNEL(splits_collect)(uint32_t *flags, size_t families, uint16_t *set)
{
    for (size_t family = 0; family < families; family++, flags += FAMILY) {
        uint32_t members = 0;
        for (size_t i = 0; i < FAMILY; i += VECTOR_BYTES / sizeof *flags) {
            members |= vector_word_bits(vector_load(flags + i)) << i;
        }
        memset(flags, 0, FAMILY * sizeof *flags);
        set[family] = (uint16_t)members;
    }
}

size_t KERNEL(splits_seek)(const struct splits *splits, uint16_t value)
{
    const struct splits range = *splits;
    size_t left = range.begin;
    for (; left + VECTOR_BYTES <= range.end; left += VECTOR_BYTES) {
        byte_vector first = (byte_vector)(split_values(range.values, range.total, left) == value);
        byte_vector second =
            (byte_vector)(split_values(range.values, range.total, left + VECTOR_VALUES) == value);
        if (vector_bits(first | second) != 0) {
            uint64_t hits = vector_bits(first) | (uint64_t)vector_bits(second) << VECTOR_BYTES;
            return left + (size_t)__builtin_ctzll(hits) / 2;
        }
    }
    while (left < range.end && split_value(&range, left) != value) {
        left++;
    }
    return left < range.end ? left : range.end;
}

#ifdef VECTOR_HAS_LOOKUP

/*
 * Each wanted family has a bit in three tables, and each table is looked up by four bits of a value. The
 * value may be wanted if all three agree on a bit; below 4096 it then is.
 */
struct sieve {
    uint8_t low[16], middle[16], high[16];
};

static void make_sieve(const struct wanted *wanted, struct sieve *sieve)
{
    *sieve = (struct sieve){0};
    for (size_t i = 0; i < wanted->count; i++) {
        for (unsigned member = 0; member < FAMILY; member++) {
            sieve->low[member] |= (uint8_t)((wanted->members[i] >> member & 1U) << i);
        }
        sieve->middle[wanted->families[i] & 15] |= (uint8_t)(1U << i);
        sieve->high[wanted->families[i] >> 4 & 15] |= (uint8_t)(1U << i);
    }
}

/* Moves `range` on to the first vector of splits with a catch, and returns a bit for each catch. */
static inline uint32_t next_catch(struct splits *range, const struct sieve *sieve)
{
    for (; range->begin + VECTOR_BYTES <= range->end; range->begin += VECTOR_BYTES) {
        value_vector first = split_values(range->values, range->total, range->begin);
        value_vector second = split_values(range->values, range->total, range->begin + VECTOR_VALUES);
        byte_vector lows = vector_narrow(first & 0xff, second & 0xff);
        byte_vector caught = vector_lookup(sieve->low, lows & 15) &
                             vector_lookup(sieve->middle, (byte_vector)((value_vector)lows >> 4) & 15) &
                             vector_lookup(sieve->high, vector_narrow(first >> 8, second >> 8) & 15);
        uint32_t bits =
            vector_bits((byte_vector)(caught == 0)) ^ (uint32_t)((UINT64_C(1) << VECTOR_BYTES) - 1);
        if (bits != 0) {
            return bits;
        }
    }
    return 0;
}

static bool sieve_is_empty(const struct sieve *sieve)
{
    static const uint8_t NONE[sizeof sieve->low];
    return memcmp(sieve->low, NONE, sizeof NONE) == 0;
}

static void add_wanted(struct splits range, const struct wanted *wanted, uint16_t *set)
{
    struct sieve sieve;
    make_sieve(wanted, &sieve);
    bool exact = wanted->families[wanted->count - 1] < 4096 / FAMILY;
    for (uint32_t caught = 0; (caught = next_catch(&range, &sieve)) != 0; range.begin += VECTOR_BYTES) {
        for (; caught != 0; caught &= caught - 1) {
            size_t lane = (size_t)__builtin_ctz(caught);
            unsigned value =
                split_value(&range, range.begin + lane % 8 + lane / 16 * 8 + lane / 8 % 2 * VECTOR_VALUES);
            set_add(set, value);
            if (exact && value < 4096) {
                sieve.low[value & 15] &= (uint8_t) ~(sieve.middle[value >> 4 & 15] & sieve.high[value >> 8]);
            }
        }
        if (sieve_is_empty(&sieve)) {
            return;
        }
    }
    for (; range.begin < range.end; range.begin++) {
        set_add(set, split_value(&range, range.begin));
    }
}

double KERNEL(splits_balance)(double marked)
{
    return 48 * marked / (marked + 2000);
}

#else

/* Without a table lookup, each value takes a pass of its own. */
static void add_wanted(struct splits range, const struct wanted *wanted, uint16_t *set)
{
    for (size_t i = 0; i < wanted->count; i++) {
        for (unsigned members = wanted->members[i]; members != 0; members &= members - 1) {
            uint16_t value = (uint16_t)(wanted->families[i] * FAMILY + __builtin_ctz(members));
            if (KERNEL(splits_seek)(&range, value) < range.end) {
                set_add(set, value);
            }
        }
    }
}

double KERNEL(splits_balance)(double marked)
{
    return 10 * marked / (marked + 2000);
}

#endif

void KERNEL(splits_sift)(const struct splits *splits, struct wanted *wanted, uint16_t *set)
{
    if (wanted->count == 0 || splits->begin >= splits->end) {
        return;
    }
    add_wanted(*splits, wanted, set);
    size_t kept = 0;
    for (size_t i = 0; i < wanted->count; i++) {
        wanted->members[kept] = wanted->members[i] & (uint16_t)~set[wanted->families[i]];
        wanted->families[kept] = wanted->families[i];
        kept += wanted->members[kept] != 0;
    }
    wanted->count = kept;
}
