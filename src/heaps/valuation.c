#include "heaps/valuation.h"

bool valuation_add(const struct valuation *valuation, struct heap heap, uint64_t *value)
{
    uint64_t factor = 0;
    return heap.size == 0 || (valuation->heap(valuation->self, heap, &factor) &&
                              valuation->combine(valuation->self, *value, factor, value));
}

bool valuation_of(const struct valuation *valuation, const struct heap_position *position, uint64_t *value)
{
    *value = valuation->empty;
    for (size_t i = 0; i < position->heaps.count; i++) {
        if (!valuation_add(valuation, position->heaps.items[i], value)) {
            return false;
        }
    }
    return true;
}
