#include "juggle/search/tree/halves_kernel.h"

uint32_t KERNEL(rows_unite)(uint64_t *restrict united, const uint64_t *one, const uint64_t *other,
                            size_t blocks)
{
    uint64_t size = 0;
    for (size_t word = 0; word < blocks * ROW_BLOCK; word++) {
        united[word] = one[word] | other[word];
        size += (uint64_t)__builtin_popcountll(united[word]);
    }
    return (uint32_t)size;
}
