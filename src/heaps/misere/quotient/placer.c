/*
 * The values are right if no position of losing value has a move to another, and every other position with
 * a move has one to a losing value (Plambeck and Siegel). The first is a test on each heap's options alone.
 *
 * For the second, the placer keeps *transitions*: a value with a set of option values. Invariant: every
 * position with a move has a transition of its own value whose set is part of its options' values, and every
 * transition of a winning value has a losing option. A new heap multiplies the transitions by its own.
 *
 * Large heaps of one value have ever different options, few of which matter. So a heap first tries to stand
 * in with only the options that it shares with the earlier ones. That keeps the transitions few.
 */
#include "heaps/misere/quotient/placer.h"

#include "core/keep.h"
#include "heaps/misere/quotient/bit_set.h"
#include "heaps/misere/quotient/transitions.h"

#include <string.h>

enum {
    SPLIT_SLOTS = 16,      /* neighbouring heaps split the same totals */
    FIRST_SHARING = 64,    /* smaller heaps tend to need all their options */
    MOST_PER_ELEMENT = 32, /* transitions; with more, the diagram is the faster way */
};

/* Sets of elements are bit sets of `words` words, laid end to end in each table. */
struct placer {
    struct job *job;
    const struct heap_rules *rules;
    size_t order, words;
    uint16_t *products;
    uint64_t *partners; /* by x: the elements z for which xz loses */
    uint64_t *rivals;   /* by x: the elements that share a partner with x, and so cannot be its options */
    uint64_t *shared;   /* by x: the options with which a large heap of that value last stood in */

    struct transitions transitions;

    ARRAY(uint16_t) values;
    heap_rest_array rests;
    struct heap_rest split_rests[SPLIT_SLOTS];
    uint64_t *split_sets;
    uint8_t *flags;
    uint64_t *options, *fewer, *product;
    uint64_t work;
};

static uint64_t *set_of(const struct placer *placer, uint64_t *table, size_t index)
{
    return table + index * placer->words;
}

static void set_add_multiples(struct placer *placer, uint64_t *set, const uint64_t *other, uint16_t factor)
{
    const uint16_t *products = placer->products + factor * placer->order;
    for (size_t i = 0; i < placer->words; i++) {
        for (uint64_t bits = other[i]; bits != 0; bits &= bits - 1) {
            set_add(set, products[i * 64 + (size_t)__builtin_ctzll(bits)]);
        }
    }
}

static void fill_tables(struct placer *placer, const struct monoid *monoid)
{
    size_t order = placer->order;
    for (size_t x = 0; x < order; x++) {
        uint16_t *products = placer->products + x * order;
        monoid_multiply_all(monoid, (uint16_t)x, products);
        for (size_t z = 0; z < order; z++) {
            if (monoid->elements.items[products[z]].loses) {
                set_add(set_of(placer, placer->partners, x), z);
            }
        }
    }
    for (size_t x = 0; x < order; x++) {
        for (size_t z = 0; z < order; z++) {
            if (set_has(set_of(placer, placer->partners, x), z)) {
                set_unite(placer->words, set_of(placer, placer->rivals, x),
                          set_of(placer, placer->partners, z));
            }
        }
    }
    placer->work += 4 * (uint64_t)order * order;
}

struct placer *placer_new(struct job *job, const struct heap_rules *rules, const struct monoid *monoid)
{
    size_t order = monoid->elements.count;
    size_t words = (order + 63) / 64;
    struct placer *placer = job_alloc(job, 1, sizeof *placer);
    if (!placer) {
        return NULL;
    }
    size_t set_size = words * sizeof(uint64_t);
    *placer = (struct placer){
        .job = job,
        .rules = rules,
        .order = order,
        .words = words,
        .products = job_alloc(job, order * order, sizeof *placer->products),
        .partners = job_alloc(job, order, set_size),
        .rivals = job_alloc(job, order, set_size),
        .shared = job_alloc(job, order, set_size),
        .transitions = {order, words, .latest = job_alloc(job, order, sizeof(uint32_t))},
        .split_sets = job_alloc(job, SPLIT_SLOTS, set_size),
        .flags = job_alloc(job, order, 1),
        .options = job_alloc(job, 1, set_size),
        .fewer = job_alloc(job, 1, set_size),
        .product = job_alloc(job, 1, set_size),
    };
    if (!job_ok(job)) {
        return NULL;
    }
    fill_tables(placer, monoid);
    return placer;
}

int64_t placer_heap(const struct placer *placer)
{
    return (int64_t)placer->values.count;
}

/* The values of all the ways to split a rest. Byte flags keep the loop free of read-modify-write chains. */
static const uint64_t *split_values(struct placer *placer, struct heap_rest rest)
{
    size_t slot = (size_t)(rest.total % SPLIT_SLOTS);
    uint64_t *set = set_of(placer, placer->split_sets, slot);
    if (placer->split_rests[slot].total == rest.total && placer->split_rests[slot].leaves == rest.leaves) {
        return set;
    }
    placer->split_rests[slot] = rest;
    size_t order = placer->order;
    size_t total = (size_t)rest.total;
    size_t most = (size_t)heap_rest_most(rest);
    const uint16_t *values = placer->values.items;
    const uint16_t *products = placer->products;
    uint8_t *flags = memset(placer->flags, 0, order);
    for (size_t left = 1; left <= most; left++) {
        flags[products[values[left] * order + values[total - left]]] = 1;
    }
    memset(set, 0, placer->words * sizeof *set);
    for (size_t x = 0; x < order; x++) {
        set[x / 64] |= (uint64_t)flags[x] << (x % 64);
    }
    placer->work += most + order;
    return set;
}

static void find_options(struct placer *placer)
{
    memset(placer->options, 0, placer->words * sizeof *placer->options);
    for (size_t i = 0; i < placer->rests.count; i++) {
        struct heap_rest rest = placer->rests.items[i];
        if (rest.leaves >= LEAVES_TWO) {
            set_unite(placer->words, placer->options, split_values(placer, rest));
        } else {
            set_add(placer->options, placer->values.items[rest.total]);
        }
    }
    placer->work += 50 + 8 * (uint64_t)placer->rests.count + placer->order;
}

/* Whether a heap and the position of a transition together have a losing value or a move to one. */
static bool sum_is_sound(const struct placer *placer, uint16_t value, const uint64_t *options, size_t index)
{
    uint16_t other = placer->transitions.list.items[index].value;
    const uint64_t *partners = set_of(placer, placer->partners, value);
    return set_has(partners, other) ||
           sets_meet(placer->words, options, set_of(placer, placer->partners, other)) ||
           sets_meet(placer->words, transition_set(&placer->transitions, index), partners);
}

/* Whether the heap alone, and one copy of it with any known position, is sound. Most values fail here. */
static bool seems_sound(struct placer *placer, uint16_t value, const uint64_t *options)
{
    const uint64_t *losers = set_of(placer, placer->partners, MONOID_ONE);
    bool sound = set_has(losers, value) || sets_meet(placer->words, options, losers);
    for (size_t i = 0; sound && i < placer->transitions.list.count; i++) {
        sound = sum_is_sound(placer, value, options, i);
        placer->work += 4 + placer->words;
    }
    return sound;
}

/* Multiplies in any number of copies of a heap. If that is not sound, the transitions stay as they were. */
static bool admits(struct placer *placer, uint16_t value, const uint64_t *options)
{
    size_t before = placer->transitions.list.count;
    bool sound = seems_sound(placer, value, options) &&
                 transitions_add(placer->job, &placer->transitions, value, options);
    for (size_t i = 0; sound && i < placer->transitions.list.count; i++) {
        uint16_t other = placer->transitions.list.items[i].value;
        uint16_t product = placer->products[value * placer->order + other];
        memset(placer->product, 0, placer->words * sizeof *placer->product);
        set_add_multiples(placer, placer->product, transition_set(&placer->transitions, i), value);
        set_add_multiples(placer, placer->product, options, other);
        placer->work += 200 + 8 * placer->words;
        if (!transitions_imply(&placer->transitions, product, placer->product)) {
            sound = sum_is_sound(placer, value, options, i) &&
                    placer->transitions.list.count < MOST_PER_ELEMENT * placer->order &&
                    transitions_add(placer->job, &placer->transitions, product, placer->product);
        }
    }
    if (sound) {
        transitions_drop_implied(&placer->transitions);
    } else {
        transitions_cut(&placer->transitions, before);
    }
    return sound;
}

static bool admits_sharing(struct placer *placer, uint16_t value)
{
    uint64_t *shared = set_of(placer, placer->shared, value);
    for (size_t i = 0; i < placer->words; i++) {
        placer->fewer[i] = shared[i] & placer->options[i];
    }
    const uint64_t *admitted = placer->fewer;
    if (!sets_meet(placer->words, shared, placer->options) || !admits(placer, value, admitted)) {
        admitted = placer->options;
        if (!admits(placer, value, admitted)) {
            return false;
        }
    }
    if (placer->values.count >= FIRST_SHARING) {
        memcpy(shared, admitted, placer->words * sizeof *shared);
    }
    return true;
}

static uint16_t find_value(struct placer *placer, uint16_t known)
{
    size_t first = known == MONOID_UNREACHED ? 0 : known;
    size_t end = known == MONOID_UNREACHED ? placer->order : first + 1;
    for (size_t x = first; x < end; x++) {
        if (!sets_meet(placer->words, placer->options, set_of(placer, placer->rivals, x)) &&
            transitions_imply(&placer->transitions, x, placer->options)) {
            return (uint16_t)x;
        }
    }
    for (size_t x = first; x < end; x++) {
        if (!sets_meet(placer->words, placer->options, set_of(placer, placer->rivals, x)) &&
            admits_sharing(placer, (uint16_t)x)) {
            return (uint16_t)x;
        }
    }
    return MONOID_UNREACHED;
}

bool placer_place(struct placer *placer, uint16_t *value, uint64_t *work)
{
    if (!heap_rests(placer->job, placer->rules, placer_heap(placer), &placer->rests)) {
        return false;
    }
    find_options(placer);
    *value = placer->rests.count == 0 ? MONOID_ONE : find_value(placer, *value);
    *work += placer->work;
    placer->work = 0;
    return job_ok(placer->job) &&
           (*value == MONOID_UNREACHED || array_push(placer->job, &placer->values, *value));
}

/* A proof is the heap count, the words in a set, the transition count, and their values and sets. */
void placer_put(const struct placer *placer, struct text *proof)
{
    keep_put(proof, placer->values.count);
    keep_put(proof, placer->words);
    keep_put(proof, placer->transitions.list.count);
    for (size_t i = 0; i < placer->transitions.list.count; i++) {
        keep_put(proof, placer->transitions.list.items[i].value);
        for (size_t word = 0; word < placer->words; word++) {
            keep_put(proof, transition_set(&placer->transitions, i)[word]);
        }
    }
}

static bool take_transition(struct placer *placer, jocus_bytes *proof, size_t words)
{
    uint64_t value = 0;
    uint64_t *set = memset(placer->product, 0, placer->words * sizeof *set);
    bool valid = keep_take(proof, &value) && value < placer->order;
    for (size_t word = 0; valid && word < words; word++) {
        valid = keep_take(proof, &set[word]);
    }
    bool has_strays = placer->order % 64 != 0 && set[placer->words - 1] >> (placer->order % 64) != 0;
    return valid && !has_strays && transitions_add(placer->job, &placer->transitions, (uint16_t)value, set);
}

bool placer_take(struct placer *placer, jocus_bytes proof, const uint16_t *values, size_t count)
{
    uint64_t heaps = 0;
    uint64_t words = 0;
    uint64_t transitions = 0;
    bool valid = keep_take(&proof, &heaps) && heaps <= count && keep_take(&proof, &words) &&
                 words <= placer->words && keep_take(&proof, &transitions) &&
                 array_reserve(placer->job, &placer->values, count + 1);
    while (valid && placer->transitions.list.count < transitions) {
        valid = take_transition(placer, &proof, (size_t)words);
    }
    if (!valid) {
        transitions_cut(&placer->transitions, 0);
        return false;
    }
    placer->values.count = (size_t)heaps;
    memcpy(placer->values.items, values, placer->values.count * sizeof *values);
    return true;
}
