/*
 * The table of Grundy values that both engines extend, and its sparse space.
 *
 * A mask divides heaps in two. A heap is common if the masked bits of its value have odd parity, and rare
 * otherwise. The xor of two common values, or of two rare ones, is rare. So only a split with exactly one
 * rare part reaches a common value, and in a sparse game there are few such splits. Any mask gives exact
 * values: it only decides how fast they come.
 */
#ifndef JOCUS_HEAPS_GRUNDY_TABLE_H
#define JOCUS_HEAPS_GRUNDY_TABLE_H

#include "heaps/rules/rules.h"

enum {
    GRUNDY_VALUE_LIMIT = 1 << 16, /* values are below this */
    GRUNDY_SPARE = 4096 /* the engines may write this many values past the end that they are given */
};

static inline size_t lesser(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t greater(size_t a, size_t b)
{
    return a > b ? a : b;
}

struct sparse_space {
    unsigned mask; /* 0 if the game is treated as dense */
    /* Where all splits take counts of one parity, the parity of heap + that count can be one more bit. */
    bool by_parity;
    unsigned take_parity;
};

static inline bool sparse_is_common(struct sparse_space space, uint64_t heap, unsigned value)
{
    return (unsigned)__builtin_parity(value & space.mask) != ((heap + space.take_parity) & space.by_parity);
}

static inline bool sparse_space_equal(struct sparse_space left, struct sparse_space right)
{
    return left.mask == right.mask && left.by_parity == right.by_parity;
}

struct rare_heap {
    uint32_t size, value;
};

struct grundy_table {
    const struct heap_rules *rules;
    uint16_t *values;
    size_t count;
    size_t greatest;
    size_t ceiling; /* a power of two above every value */
    struct sparse_space space;
    ARRAY(struct rare_heap) rare; /* with a mask: every rare heap from 1 up, ascending */
    /*
     * If not 0, an even number of common heaps has been cut out of the middle, and only splits whose smaller
     * part is below this still mean what they seem to.
     */
    size_t intact;
};

/* Makes room for `count` values, which is no less than the table has, and the spare ones. */
static inline bool grundy_make_room(struct job *job, struct grundy_table *table, size_t count)
{
    uint16_t *values = job_resize(job, table->values, count + GRUNDY_SPARE, sizeof *values);
    table->values = values ? values : table->values;
    return values != NULL;
}

static inline size_t grundy_last_rare(const struct grundy_table *table)
{
    return table->rare.count > 0 ? table->rare.items[table->rare.count - 1].size : 0;
}

#endif
