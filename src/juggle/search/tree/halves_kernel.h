#ifndef JOCUS_JUGGLE_SEARCH_TREE_HALVES_KERNEL_H
#define JOCUS_JUGGLE_SEARCH_TREE_HALVES_KERNEL_H

#include "core/kernel.h"

enum { ROW_BLOCK = 8 }; /* words */

/* Writes the union of two sets of so many blocks, and returns its size. */
KERNEL_DECLARE(uint32_t, rows_unite,
               (uint64_t *restrict united, const uint64_t *one, const uint64_t *other, size_t blocks));

#endif
