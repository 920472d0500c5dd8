/*
 * What the plane kernels work on.
 *
 * Dropping the mask's lowest bit from a common value gives its index. That keeps both order and xor, and rare
 * values have indexes of their own in the same way. Plane p has a byte for each heap, with bit b set if the
 * heap is common and has the index 8p + b:
 *
 *               heap   ...  1000  1001  1002  1003
 *               index          3     9     0     3
 *               plane 0     0x08  0x00  0x01  0x08
 *               plane 1     0x00  0x02  0x00  0x00
 *
 * An anchor is one way to move from any large heap: leave a fixed small heap, and the heap `offset` below the
 * one moved in. What it reaches from a row of heaps is a row of a plane, with the anchor's index xor-ed in:
 * its high bits choose another plane, and its low bits swap bits within the bytes. So the anchors of one
 * index cost one load and one `or` each, for eight values of a whole vector of heaps.
 *
 * Where splits may take several counts, a heap's column also has the bits of the heaps that the larger counts
 * would leave instead. One anchor then stands for all those moves, and costs no more.
 *
 * Sequences have a rhythm: heaps a certain beat apart often have the same value. So each plane may have an
 * echo, in which every column is or-ed with the one a beat before. Two such anchors cost one load from there.
 */
#ifndef JOCUS_HEAPS_GRUNDY_PLANES_PLAN_H
#define JOCUS_HEAPS_GRUNDY_PLANES_PLAN_H

#include "core/kernel.h"
#include "heaps/grundy/planes/band.h"
#include "heaps/grundy/table.h"

enum {
    MOST_PLANES = 64,
    STRIP = 32,         /* heaps that are decided one by one, between two vector passes */
    TILE = 512,         /* heaps whose rows stay in registers */
    MOST_REACH = STRIP, /* of the rules */
    HISTORY = STRIP + MOST_REACH,
    OVERREAD =
        64, /* columns that `gather` may touch beyond its rows, so no other thread may be writing them */
    HANDS = 4,
    MOST_ROUNDS = 64,
    MOST_ADDED = 256,
    NO_INDEX = 0xffff
};

/* A step in the search for the splits that reach rare values: one hand of witnesses against one plane. */
struct round {
    size_t hand, source;
};

struct plan {
    const struct grundy_table *table;
    unsigned dropped_bit;
    uint16_t value_of[2][8 * MOST_PLANES];  /* the common value of an index, by the heap's parity */
    uint16_t index_of[2][16 * MOST_PLANES]; /* the reverse; NO_INDEX for a rare value */
    uint64_t bits[16 * MOST_PLANES];        /* zero, but for the 64 powers of two from the middle on */
    size_t plane_count;                     /* those that the values so far need */
    size_t usual_planes; /* those that the bands reach; a heap whose value is higher is done on its own */
    size_t step;         /* the most heaps between two meetings of the threads */
    size_t depth;        /* heaps that the planes must hold */
    size_t expiry;       /* a table of this many heaps allows a better plan */

    uint32_t least_take;           /* of the moves that split */
    uint32_t lags[MOST_REACH + 1]; /* how much more each of them takes, from 0 */
    size_t lag_count;

    /* The rare anchors, by offset. */
    struct band strip;           /* from a strip up to a tile */
    struct band tile;            /* up to two steps */
    struct band ahead;           /* up to the depth */
    const struct anchor *banded; /* those three together */
    size_t banded_count;
    struct anchor *distant; /* those for which planes would take too much memory, and those added later */
    size_t distant_count;
    const struct anchor *near; /* all other moves that reach common values, one by one, the nearest last */
    size_t near_count;
    size_t rare_count; /* the rare heaps that the plan has */
    size_t added;      /* how many of them came later */

    /* Common anchors, dealt into hands and then sorted by plane. NULL where a hand has none of a plane. */
    const struct cluster *witnesses[HANDS][MOST_PLANES];
    struct round rounds[MOST_ROUNDS]; /* the best first */
    size_t round_count;

    size_t beat; /* 0 if there are no echoes */

    uint8_t *planes; /* heap n of plane p is at p * stride + n - origin */
    size_t echo; /* each echo lies this far before its plane, so a pair is an anchor with a longer offset */
    size_t stride, origin;
    size_t filled; /* the planes are true below this heap */
};

static inline unsigned plan_index(const struct plan *plan, size_t heap)
{
    return plan->index_of[heap & 1][plan->table->values[heap]];
}

static inline unsigned plan_drop_bit(const struct plan *plan, unsigned value)
{
    unsigned low = (1U << plan->dropped_bit) - 1;
    return (value >> 1 & ~low) | (value & low);
}

static inline struct anchor plan_anchor(const struct plan *plan, size_t heap)
{
    return (struct anchor){(uint32_t)heap + plan->least_take, plan_drop_bit(plan, plan->table->values[heap])};
}

/* Stands for an anchor and the one of its index a beat farther. */
static inline struct anchor plan_pair(const struct plan *plan, struct anchor nearer)
{
    return (struct anchor){nearer.offset + (uint32_t)plan->echo, nearer.index};
}

static inline uint8_t *plane_at(const struct plan *plan, size_t plane, size_t heap)
{
    return plan->planes + plane * plan->stride + (heap - plan->origin);
}

/* Brings the echoes of `count` heaps from `first` on up to their planes. */
static inline void plan_write_echoes(const struct plan *plan, size_t first, size_t count)
{
    for (size_t plane = 0; plan->beat > 0 && plane < plan->plane_count; plane++) {
        const uint8_t *restrict row = plane_at(plan, plane, first);
        const uint8_t *restrict before = row - plan->beat;
        uint8_t *restrict echo = plane_at(plan, plane, first) - plan->echo;
        for (size_t at = 0; at < count; at++) {
            echo[at] = row[at] | before[at];
        }
    }
}

/* Bit b of plane p is set for a heap if an anchor reaches the common value of index 8p + b. */
struct reach {
    uint8_t planes[MOST_PLANES][TILE];
};

/* For a table that planes_wait has approved. The plan's planes hold its last `depth` heaps. */
struct plan *plan_make(struct job *job, const struct grundy_table *table);
/* Part of plan_make. The witnesses lie below heap `end`. `frequencies` are those of the planes. */
bool plan_choose_witnesses(struct job *job, struct plan *plan, size_t end, const size_t *frequencies);
/* Takes in the heaps that the table has gained, and their planes into `live`. False if it cannot. */
bool plan_catch_up(struct plan *plan, uint64_t *live);
/* A bit for each plane that is not zero in its first `columns`. */
uint64_t plan_live_planes(const struct plan *plan, size_t columns);

/* Each takes the tile of heaps from `first` on. Bit p of `live` is set if plane p may be other than zero. */

/* Starts `reach` from the anchors that need no heap of this step or the one before. */
KERNEL_DECLARE(void, planes_look_ahead,
               (const struct plan *plan, uint64_t live, size_t first, struct reach *reach));
/*
 * Gives each heap its least unreached common value, in the table and the planes. Returns for how many heaps
 * the planes had such a value.
 */
KERNEL_DECLARE(size_t, planes_guess,
               (const struct plan *plan, uint64_t *live, size_t first, struct reach *reach));
/*
 * Finds a move to each rare value below each guess. Returns how many heaps passed, and raises `depth` to the
 * greatest offset that it needed beyond the plan's.
 */
KERNEL_DECLARE(size_t, planes_verify, (const struct plan *plan, size_t first, size_t *depth));

#endif
