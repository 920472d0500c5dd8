/*
 * A block is small enough to stay in the first cache. Moves that leave it are folded in a move at a time,
 * which vectorises. Only moves within it must wait for one another, and their chain of latencies is what
 * costs.
 */
#include "solve/table/sweep_kernel.h"

#include "core/number.h"

static inline int32_t lesser(int32_t one, int32_t other)
{
    return one < other ? one : other;
}

/* Inlined with constant steps where they are known. */
static inline void fold(int32_t *restrict least, int64_t step, const int32_t *restrict source, int64_t stride,
                        int64_t count)
{
    for (int64_t j = 0; j < count; j++) {
        least[j * step] = lesser(least[j * step], source[j * stride]);
    }
}

static void fold_across(const struct table *table, int32_t *least, const struct strand *strand)
{
    for (int64_t j = 0; j < strand->count; j++) {
        int64_t base = table_row_at(table, strand->row + j * strand->row_stride).base;
        least[j * strand->step] = lesser(least[j * strand->step],
                                         cells_at(&table->cells, base + strand->source + j * strand->stride));
    }
}

static void fold_along(const struct cells *cells, int32_t *least, const struct strand *strand)
{
    int32_t copies[BLOCK_CELLS];
    const int32_t *source = copies;
    int64_t stride = strand->stride;
    if (stride == 0) {
        copies[0] = strand->kind == STRAND_ENDING ? (int32_t)strand->source : cells_at(cells, strand->source);
    } else if (least_of(strand->source, strand->source + (strand->count - 1) * stride) < cells->packed) {
        KERNEL(cells_gather)(cells, strand->source, stride, strand->count, copies);
        stride = 1;
    } else {
        source = cells_plain(cells, strand->source);
    }
    if (strand->step == 1 && stride == 0) {
        fold(least, 1, source, 0, strand->count);
    } else if (strand->step == 1 && stride == 1) {
        fold(least, 1, source, 1, strand->count);
    } else if (strand->step == 1 && stride == 2) {
        fold(least, 1, source, 2, strand->count);
    } else {
        fold(least, strand->step, source, stride, strand->count);
    }
}

/* Every cell has moves to the cells these distances back. A distance of 1 is carried in a register. */
static inline void settle_evenly(int32_t *block, int64_t size, bool has_one, const int64_t *distances,
                                 size_t count)
{
    int32_t previous = has_one ? block[-1] : SCORE_NO_MOVE;
    for (int64_t i = 0; i < size; i++) {
        int32_t least = block[i];
        for (size_t move = 0; move < count; move++) {
            least = lesser(least, block[i - distances[move]]);
        }
        block[i] = previous = score_before(has_one ? lesser(least, previous) : least);
    }
}

static inline void settle_unrolled(int32_t *block, int64_t size, bool has_one, const int64_t *distances,
                                   size_t count)
{
    if (count == 0) {
        settle_evenly(block, size, has_one, distances, 0);
    } else if (count == 1) {
        settle_evenly(block, size, has_one, distances, 1);
    } else if (count == 2) {
        settle_evenly(block, size, has_one, distances, 2);
    } else {
        settle_evenly(block, size, has_one, distances, count);
    }
}

/* Uses up the strands. */
static void settle_unevenly(const struct cells *cells, int32_t *block, int64_t size, struct strand *strands,
                            size_t count)
{
    for (int64_t i = 0; i < size; i++) {
        int32_t least = block[i];
        for (struct strand *strand = strands; strand < strands + count; strand++) {
            if (strand->first == i && strand->count > 0) {
                least = lesser(least, cells_at(cells, strand->source));
                strand->first += strand->step;
                strand->source += strand->stride;
                strand->count--;
            }
        }
        block[i] = score_before(least);
    }
}

static void settle(const struct table *table, int64_t begin, int64_t size, struct strand *inner, size_t count)
{
    int32_t *block = cells_plain(&table->cells, begin);
    int64_t distances[BLOCK_MOST_STRANDS];
    size_t distance_count = 0;
    bool has_one = false;
    for (size_t i = 0; i < count; i++) {
        if (inner[i].count != size || inner[i].stride != 1) {
            settle_unevenly(&table->cells, block, size, inner, count);
            return;
        }
        has_one |= begin - inner[i].source == 1;
        distances[distance_count] = begin - inner[i].source;
        distance_count += begin - inner[i].source > 1;
    }
    if (has_one) {
        settle_unrolled(block, size, true, distances, distance_count);
    } else {
        settle_unrolled(block, size, false, distances, distance_count);
    }
}

void KERNEL(fill_block)(const struct table *table, int64_t begin, int64_t size, const struct strand *strands,
                        size_t count)
{
    int32_t *block = cells_plain(&table->cells, begin);
    for (int64_t i = 0; i < size; i++) {
        block[i] = SCORE_NO_MOVE;
    }
    struct strand inner[BLOCK_MOST_STRANDS];
    size_t inner_count = 0;
    for (const struct strand *strand = strands; strand < strands + count; strand++) {
        int64_t last_read =
            greatest_of(strand->source, strand->source + (strand->count - 1) * strand->stride);
        if (strand->kind == STRAND_ALONG && last_read >= begin) {
            inner[inner_count++] = *strand;
        } else if (strand->kind == STRAND_ACROSS) {
            fold_across(table, block + strand->first, strand);
        } else {
            fold_along(&table->cells, block + strand->first, strand);
        }
    }
    settle(table, begin, size, inner, inner_count);
}

void KERNEL(tally_block)(const int32_t *cells, int64_t size, struct tally *tally)
{
    int32_t wins = 0;
    int32_t losses = 0;
    int32_t draws = 0;
    /* Taken without a sign and less one, a draw comes after every size. */
    uint32_t slowest = SCORE_TOP - 1;
    for (int64_t i = 0; i < size; i++) {
        int32_t score = cells[i];
        uint32_t rank = (uint32_t)(score < 0 ? -score : score) - 1;
        wins += score > 0 && score < SCORE_TOP;
        losses += score < 0 && score > -SCORE_TOP;
        draws += score == 0;
        slowest = rank < slowest ? rank : slowest;
    }
    tally->wins += wins;
    tally->losses += losses;
    tally->draws += draws;
    tally->longest = greatest_of(tally->longest, SCORE_TOP - 1 - (int64_t)slowest);
}
