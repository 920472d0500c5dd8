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

#include <string.h>

enum {
    SPLIT_SLOTS = 16,      /* neighbouring heaps split the same totals */
    FIRST_SHARING = 64,    /* smaller heaps tend to need all their options */
    MOST_PER_ELEMENT = 32, /* transitions; with more, the diagram is the faster way */
};

struct transition {
    uint32_t next; /* of the same value, plus one */
    uint16_t value;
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

    ARRAY(struct transition) transitions;
    ARRAY(uint64_t) sets; /* of the transitions */
    uint32_t *latest;     /* by value: its last transition, plus one */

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
        for (size_t z = 0; z < order; z++) {
            struct element word = monoid->elements.items[z];
            products[z] = z == MONOID_ONE ? (uint16_t)x
                                          : monoid_times_generator(monoid, products[word.prefix], word.last);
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
        .latest = job_alloc(job, order, sizeof *placer->latest),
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

/* Whether one of a chain of transitions has only options from `set`. */
static bool is_implied(const struct placer *placer, uint32_t chain, const uint64_t *set)
{
    for (; chain != 0; chain = placer->transitions.items[chain - 1].next) {
        if (set_within(placer->words, set_of(placer, placer->sets.items, chain - 1), set)) {
            return true;
        }
    }
    return false;
}

/* `set` must not lie among the transitions' own, unless there is room for it already. */
static bool add_transition(struct placer *placer, uint16_t value, const uint64_t *set)
{
    if (!array_reserve(placer->job, &placer->sets, placer->words) ||
        !array_push(placer->job, &placer->transitions, (struct transition){placer->latest[value], value})) {
        return false;
    }
    memcpy(placer->sets.items + placer->sets.count, set, placer->words * sizeof *set);
    placer->sets.count += placer->words;
    placer->latest[value] = (uint32_t)placer->transitions.count;
    return true;
}

static void cut_transitions(struct placer *placer, size_t count)
{
    while (placer->transitions.count > count) {
        struct transition last = placer->transitions.items[--placer->transitions.count];
        placer->latest[last.value] = last.next;
    }
    placer->sets.count = count * placer->words;
}

/* Drops each transition that a later one implies. A later one is never implied by an earlier. */
static void drop_implied(struct placer *placer)
{
    struct transition *transitions = placer->transitions.items;
    size_t count = placer->transitions.count;
    for (size_t i = 0; i < count; i++) {
        const uint64_t *set = set_of(placer, placer->sets.items, i);
        for (uint32_t older = transitions[i].next; older != 0; older = transitions[older - 1].next) {
            if (set_within(placer->words, set, set_of(placer, placer->sets.items, older - 1))) {
                transitions[older - 1].value = MONOID_UNREACHED;
            }
        }
    }
    memset(placer->latest, 0, placer->order * sizeof *placer->latest);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint16_t value = transitions[i].value;
        if (value != MONOID_UNREACHED) {
            memmove(set_of(placer, placer->sets.items, kept), set_of(placer, placer->sets.items, i),
                    placer->words * sizeof(uint64_t));
            transitions[kept] = (struct transition){placer->latest[value], value};
            placer->latest[value] = (uint32_t)++kept;
        }
    }
    placer->transitions.count = kept;
    placer->sets.count = kept * placer->words;
}

/* Whether a heap and the position of a transition together have a losing value or a move to one. */
static bool sum_is_sound(const struct placer *placer, uint16_t value, const uint64_t *options, size_t index)
{
    uint16_t other = placer->transitions.items[index].value;
    const uint64_t *partners = set_of(placer, placer->partners, value);
    return set_has(partners, other) ||
           sets_meet(placer->words, options, set_of(placer, placer->partners, other)) ||
           sets_meet(placer->words, set_of(placer, placer->sets.items, index), partners);
}

/* Whether the heap alone, and one copy of it with any known position, is sound. Most values fail here. */
static bool seems_sound(struct placer *placer, uint16_t value, const uint64_t *options)
{
    const uint64_t *losers = set_of(placer, placer->partners, MONOID_ONE);
    bool sound = set_has(losers, value) || sets_meet(placer->words, options, losers);
    for (size_t i = 0; sound && i < placer->transitions.count; i++) {
        sound = sum_is_sound(placer, value, options, i);
        placer->work += 4 + placer->words;
    }
    return sound;
}

/* Multiplies in any number of copies of a heap. If that is not sound, the transitions stay as they were. */
static bool admits(struct placer *placer, uint16_t value, const uint64_t *options)
{
    size_t before = placer->transitions.count;
    bool sound = seems_sound(placer, value, options) && add_transition(placer, value, options);
    for (size_t i = 0; sound && i < placer->transitions.count; i++) {
        uint16_t other = placer->transitions.items[i].value;
        uint16_t product = placer->products[value * placer->order + other];
        memset(placer->product, 0, placer->words * sizeof *placer->product);
        set_add_multiples(placer, placer->product, set_of(placer, placer->sets.items, i), value);
        set_add_multiples(placer, placer->product, options, other);
        placer->work += 200 + 8 * placer->words;
        if (!is_implied(placer, placer->latest[product], placer->product)) {
            sound = sum_is_sound(placer, value, options, i) &&
                    placer->transitions.count < MOST_PER_ELEMENT * placer->order &&
                    add_transition(placer, product, placer->product);
        }
    }
    if (sound) {
        drop_implied(placer);
    } else {
        cut_transitions(placer, before);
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
            is_implied(placer, placer->latest[x], placer->options)) {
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
    keep_put(proof, placer->transitions.count);
    for (size_t i = 0; i < placer->transitions.count; i++) {
        keep_put(proof, placer->transitions.items[i].value);
        for (size_t word = 0; word < placer->words; word++) {
            keep_put(proof, set_of(placer, placer->sets.items, i)[word]);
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
    return valid && !has_strays && add_transition(placer, (uint16_t)value, set);
}

bool placer_take(struct placer *placer, jocus_bytes proof, const uint16_t *values, size_t count)
{
    uint64_t heaps = 0;
    uint64_t words = 0;
    uint64_t transitions = 0;
    bool valid = keep_take(&proof, &heaps) && heaps <= count && keep_take(&proof, &words) &&
                 words <= placer->words && keep_take(&proof, &transitions) &&
                 array_reserve(placer->job, &placer->values, count + 1);
    while (valid && placer->transitions.count < transitions) {
        valid = take_transition(placer, &proof, (size_t)words);
    }
    if (!valid) {
        cut_transitions(placer, 0);
        return false;
    }
    placer->values.count = (size_t)heaps;
    memcpy(placer->values.items, values, placer->values.count * sizeof *values);
    return true;
}
