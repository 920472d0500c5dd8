/*
 * Part 0 lists the first heaps of the stages that have been saved, and such a stage is in the part one
 * higher:
 *
 *     heap count; stage count, then heap, order and size of P for each; generator count;
 *     for each element, whether it loses and its products with the generators; the values of the heaps
 *
 * Every number is checked before it is used as an index, so a damaged entry is only a missing one.
 */
#include "heaps/misere/quotient/saved.h"

#include "core/keep.h"
#include "core/number.h"

enum { INDEX = 0 };

static jocus_key key_of(const struct quotient *quotient, int64_t part)
{
    return (jocus_key){"quotient", quotient->rules->key, (unsigned)part};
}

static void put(struct job *job, const struct quotient *quotient, int64_t part)
{
    const struct monoid *monoid = &quotient->monoid;
    struct text entry = text_new(job);
    keep_put(&entry, quotient->values.count);
    keep_put(&entry, quotient->stages.count);
    for (size_t i = 0; i < quotient->stages.count; i++) {
        keep_put(&entry, (uint64_t)quotient->stages.items[i].heap);
        keep_put(&entry, quotient->stages.items[i].order);
        keep_put(&entry, quotient->stages.items[i].loser_count);
    }
    keep_put(&entry, monoid->generators.count);
    for (size_t i = 0; i < monoid->elements.count; i++) {
        keep_put(&entry, monoid->elements.items[i].loses);
        for (size_t generator = 0; generator < monoid->generators.count; generator++) {
            keep_put(&entry, monoid_times_generator(monoid, (uint16_t)i, generator));
        }
    }
    for (size_t heap = 0; heap < quotient->values.count; heap++) {
        keep_put(&entry, quotient->values.items[heap]);
    }
    keep_save(job, key_of(quotient, part), (jocus_bytes){text_string(&entry), entry.size});
    text_free(&entry);
}

/* The first heap of the last saved stage that begins no later than `heap`, or -1. */
static int64_t find_stage(jocus_bytes index, int64_t heap)
{
    int64_t found = -1;
    for (uint64_t first = 0; keep_take(&index, &first);) {
        found = first <= (uint64_t)heap ? greatest_of(found, (int64_t)first) : found;
    }
    return found;
}

void saved_quotient_put(struct job *job, const struct quotient *quotient)
{
    int64_t first = quotient->stages.items[quotient->stages.count - 1].heap;
    jocus_bytes entry = {0};
    uint64_t heap_count = 0;
    if (!keep_load(job, key_of(quotient, first + 1), &entry) || !keep_take(&entry, &heap_count) ||
        heap_count <= quotient->values.count) {
        put(job, quotient, first + 1);
    }
    jocus_bytes index = {0};
    if (!keep_load(job, key_of(quotient, INDEX), &index)) {
        index = (jocus_bytes){"", 0};
    }
    if (find_stage(index, first) != first) {
        struct text longer = text_new(job);
        keep_put(&longer, (uint64_t)first);
        text_add_bytes(&longer, index.data, index.size);
        keep_save(job, key_of(quotient, INDEX), (jocus_bytes){text_string(&longer), longer.size});
        text_free(&longer);
    }
}

static bool take_stages(struct job *job, jocus_bytes *entry, size_t heap_count, struct quotient *quotient)
{
    uint32_t count = 0;
    bool valid = keep_take_below(entry, entry->size, &count) && count > 0;
    for (size_t i = 0; valid && i < count; i++) {
        uint32_t heap = 0;
        uint32_t order = 0;
        uint32_t losers = 0;
        valid = keep_take_below(entry, heap_count, &heap) &&
                keep_take_below(entry, MONOID_UNREACHED, &order) && keep_take_below(entry, order, &losers) &&
                array_push(job, &quotient->stages, (struct stage){heap, order, losers});
    }
    return valid;
}

/* The table is read as an action, which must give back the same numbering. */
static bool take_monoid(struct job *job, jocus_bytes *entry, size_t order, struct monoid *monoid)
{
    uint32_t width = 0;
    if (!keep_take_below(entry, order, &width) || (uint64_t)order * width > entry->size) {
        return false;
    }
    uint16_t *images = job_alloc(job, order * width + 1, sizeof *images);
    uint16_t *numbers = job_alloc(job, order, sizeof *numbers);
    bool *loses = job_alloc(job, order, sizeof *loses);
    bool valid = images && numbers && loses;
    for (size_t i = 0; valid && i < order; i++) {
        uint32_t number = 0;
        valid = keep_take_below(entry, 2, &number);
        loses[i] = number != 0;
        for (size_t generator = 0; valid && generator < width; generator++) {
            valid = keep_take_below(entry, order, &number);
            images[i * width + generator] = (uint16_t)number;
        }
    }
    struct action action = {images, order, width, MONOID_ONE};
    valid = valid && action_commutes(action) && monoid_generate(job, action, numbers, monoid);
    for (size_t i = 0; valid && i < order; i++) {
        valid = numbers[i] == i;
        if (valid) {
            monoid->elements.items[i].loses = loses[i];
        }
    }
    job_free(job, images);
    job_free(job, numbers);
    job_free(job, loses);
    return valid;
}

static bool take(struct job *job, int64_t part, struct quotient *quotient)
{
    jocus_bytes entry = {0};
    uint32_t heap_count = 0;
    if (!keep_load(job, key_of(quotient, part), &entry) ||
        !keep_take_below(&entry, entry.size, &heap_count) ||
        !take_stages(job, &entry, heap_count, quotient)) {
        return false;
    }
    size_t order = quotient->stages.items[quotient->stages.count - 1].order;
    bool valid = take_monoid(job, &entry, order, &quotient->monoid);
    for (uint32_t heap = 0; valid && heap < heap_count; heap++) {
        uint32_t value = 0;
        valid = keep_take_below(&entry, order, &value) && array_push(job, &quotient->values, (uint16_t)value);
    }
    return valid && entry.size == 0;
}

static void free_quotient(struct job *job, struct quotient *quotient)
{
    monoid_free(job, &quotient->monoid);
    job_free(job, quotient->values.items);
    job_free(job, quotient->stages.items);
}

bool saved_quotient_take(struct job *job, int64_t goal, struct quotient *quotient)
{
    struct quotient stored = {.rules = quotient->rules};
    jocus_bytes index = {0};
    int64_t first = keep_load(job, key_of(quotient, INDEX), &index) ? find_stage(index, goal) : -1;
    bool found = first >= 0 && take(job, first + 1, &stored) &&
                 stored.stages.items[stored.stages.count - 1].heap == first;
    if (found && quotient_last_heap(&stored) > goal) {
        stored.values.count = (size_t)goal + 1;
    }
    found = found && stored.values.count > quotient->values.count;
    free_quotient(job, found ? quotient : &stored);
    if (found) {
        *quotient = stored;
        quotient_prove_period(quotient);
    }
    return found;
}

/* A game has one monoid of each order, numbered the same way by every run. */
static jocus_key proof_key(const struct quotient *quotient)
{
    return (jocus_key){"quotient-proof", quotient->rules->key, (unsigned)quotient->monoid.elements.count};
}

void saved_proof_put(struct job *job, const struct quotient *quotient, const struct placer *placer)
{
    struct text proof = text_new(job);
    placer_put(placer, &proof);
    keep_save(job, proof_key(quotient), (jocus_bytes){text_string(&proof), proof.size});
    text_free(&proof);
}

void saved_proof_take(struct job *job, const struct quotient *quotient, struct placer *placer)
{
    jocus_bytes proof = {0};
    if (keep_load(job, proof_key(quotient), &proof)) {
        placer_take(placer, proof, quotient->values.items, quotient->values.count);
    }
}
