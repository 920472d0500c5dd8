/* As partitions are counted, one size of heap after another, but apart for each value. */
#include "heaps/losing/counting.h"

#include "core/interner.h"

#include <string.h>

struct counter {
    struct job *job;
    const struct valuation *valuation;
    struct interner values;
    number_array ways[COUNTING_MOST_TOTAL + 1]; /* by total, then by the value's number */
    number_array products;                      /* by that number: the one with a heap more, plus one */
};

static bool pad(struct job *job, number_array *numbers, size_t count)
{
    while (numbers->count < count) {
        if (!array_push(job, numbers, 0)) {
            return false;
        }
    }
    return true;
}

static uint64_t value_of(const struct counter *counter, size_t number)
{
    uint64_t value = 0;
    memcpy(&value, interner_key(&counter->values, (uint32_t)number, NULL), sizeof value);
    return value;
}

static bool find_product(struct counter *counter, size_t number, int64_t size)
{
    uint64_t value = value_of(counter, number);
    uint32_t product = 0;
    if (!valuation_add(counter->valuation, (struct heap){0, size}, &value) ||
        !interner_add(counter->job, &counter->values, &value, sizeof value, &product)) {
        return false;
    }
    counter->products.items[number] = (int64_t)product + 1;
    return true;
}

/* Adds a heap of this size to each position of `from`. */
static bool add_heap(struct counter *counter, int64_t size, const number_array *from, number_array *to)
{
    if (!pad(counter->job, &counter->products, from->count)) {
        return false;
    }
    for (size_t number = 0; number < from->count; number++) {
        if (from->items[number] == 0) {
            continue;
        }
        if ((counter->products.items[number] == 0 && !find_product(counter, number, size)) ||
            !pad(counter->job, to, (size_t)counter->products.items[number])) {
            return false;
        }
        to->items[counter->products.items[number] - 1] += from->items[number];
    }
    return job_poll(counter->job);
}

bool count_positions(struct job *job, const struct valuation *valuation, int64_t total, int64_t *all,
                     int64_t *lost)
{
    struct counter counter = {job, valuation};
    uint32_t empty = 0;
    bool going = interner_add(job, &counter.values, &valuation->empty, sizeof valuation->empty, &empty) &&
                 array_push(job, &counter.ways[0], 1);
    for (int64_t size = 1; going && size <= total; size++) {
        counter.products.count = 0;
        for (int64_t sum = size; going && sum <= total; sum++) {
            going = add_heap(&counter, size, &counter.ways[sum - size], &counter.ways[sum]);
        }
    }
    for (int64_t sum = 0; going && sum <= total; sum++) {
        for (size_t number = 0; going && number < counter.ways[sum].count; number++) {
            bool loses = false;
            going = valuation->loses(valuation->self, value_of(&counter, number), &loses);
            all[sum] += counter.ways[sum].items[number];
            lost[sum] += loses ? counter.ways[sum].items[number] : 0;
        }
    }
    return going;
}
