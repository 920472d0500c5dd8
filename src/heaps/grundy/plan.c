/* Sorts a sparse game's anchors into bands, and picks the common anchors that verify the guesses. */
#include "heaps/grundy/plan.h"

#include <stdlib.h>
#include <string.h>

enum {
    PLANE_MEMORY = 4 << 20, /* for the heaps within the depth; or half a byte a heap, if that is more */
    LEAST_SLACK = 1 << 16,  /* heaps that are added between two slides of the planes */
    WITNESS_DEPTH = 1 << 15,
    ROUND_GROUP = 8, /* anchors of one index in a round */
    ROUNDS_OF_PLANE = 4,
    SAMPLE = 4096,
    UNUSUAL =
        256, /* a plane that fewer than one heap in this many needs costs more than those heaps do alone */
    MANY_ANCHORS = 400,
    PAGE = 4096
};

typedef ARRAY(struct anchor) anchor_array;

static unsigned drop_bit(const struct plan *plan, unsigned value)
{
    unsigned low = (1U << plan->dropped_bit) - 1;
    return (value >> 1 & ~low) | (value & low);
}

static void number_values(struct plan *plan)
{
    struct sparse_space space = plan->table->space;
    plan->dropped_bit = (unsigned)__builtin_ctz(space.mask);
    for (unsigned bit = 0; bit < 64; bit++) {
        plan->bits[8 * MOST_PLANES + bit] = UINT64_C(1) << bit;
    }
    for (unsigned parity = 0; parity < 2; parity++) {
        for (unsigned value = 0; value < 16 * MOST_PLANES; value++) {
            bool common = sparse_is_common(space, parity, value);
            plan->index_of[parity][value] = common ? (uint16_t)drop_bit(plan, value) : NO_INDEX;
            if (common) {
                plan->value_of[parity][drop_bit(plan, value)] = (uint16_t)value;
            }
        }
    }
}

static int farthest_first(const void *left, const void *right)
{
    const struct anchor *a = left;
    const struct anchor *b = right;
    return (a->offset < b->offset) - (a->offset > b->offset);
}

static void list_lags(struct plan *plan)
{
    const struct heap_rules *rules = plan->table->rules;
    for (size_t t = 0; t < rules->take_count; t++) {
        if (rules->takes[t].leaves >= LEAVES_TWO) {
            plan->least_take = plan->lag_count == 0 ? (uint32_t)rules->takes[t].count : plan->least_take;
            plan->lags[plan->lag_count++] = (uint32_t)rules->takes[t].count - plan->least_take;
        }
    }
}

static struct anchor anchor_of(const struct plan *plan, size_t heap)
{
    return (struct anchor){(uint32_t)heap + plan->least_take, drop_bit(plan, plan->table->values[heap])};
}

static bool add_distinct(struct job *job, anchor_array *anchors, struct anchor anchor)
{
    for (size_t i = 0; i < anchors->count; i++) {
        if (anchors->items[i].offset == anchor.offset && anchors->items[i].index == anchor.index) {
            return true;
        }
    }
    return array_push(job, anchors, anchor);
}

/* The splits of the anchors that no band has, and the moves that leave one heap beside heap 0. */
static bool list_near(struct job *job, struct plan *plan, anchor_array anchors)
{
    const struct grundy_table *table = plan->table;
    anchor_array near = {0};
    bool listed = array_reserve(job, &near, 1);
    for (size_t i = 0; listed && i < anchors.count * plan->lag_count; i++) {
        struct anchor anchor = anchors.items[i / plan->lag_count];
        listed = add_distinct(job, &near,
                              (struct anchor){anchor.offset + plan->lags[i % plan->lag_count], anchor.index});
    }
    for (size_t t = 0; listed && t < table->rules->take_count; t++) {
        struct heap_take take = table->rules->takes[t];
        if ((take.leaves & LEAVES_ONE) && !(table->space.by_parity && take.count % 2 == 1)) {
            listed = add_distinct(job, &near, (struct anchor){(uint32_t)take.count, 0});
        }
    }
    if (listed) {
        qsort(near.items, near.count, sizeof *near.items, farthest_first);
    }
    plan->near = near.items;
    plan->near_count = near.count;
    return listed;
}

/* Takes from the front the anchors whose offset is at least `least`, and returns how many they are. */
static size_t take_from(anchor_array *anchors, size_t least)
{
    size_t count = 0;
    while (count < anchors->count && anchors->items[count].offset >= least) {
        count++;
    }
    anchors->items += count;
    anchors->count -= count;
    return count;
}

static bool take_band(struct job *job, anchor_array *anchors, size_t least, struct band *band)
{
    struct anchor *first = anchors->items;
    return band_make(job, first, take_from(anchors, least), band);
}

static bool divide_rare_anchors(struct job *job, struct plan *plan)
{
    const struct grundy_table *table = plan->table;
    anchor_array anchors = {0};
    if (!array_reserve(job, &anchors, table->rare.count + 1)) {
        return false;
    }
    for (size_t i = table->rare.count; i-- > 0;) {
        anchors.items[anchors.count++] = anchor_of(plan, table->rare.items[i].size);
    }
    plan->step = anchors.count > MANY_ANCHORS ? GRUNDY_SPARE / 4 : GRUNDY_SPARE;
    plan->rare_count = table->rare.count;
    const struct anchor *farthest = anchors.items;
    size_t memory = greater(table->count / 2, PLANE_MEMORY);
    plan->distant_count = take_from(&anchors, memory / plan->plane_count);
    plan->distant = job_alloc(job, plan->distant_count + MOST_ADDED, sizeof *plan->distant);
    if (!plan->distant) {
        return false;
    }
    memcpy(plan->distant, farthest, plan->distant_count * sizeof *farthest);
    plan->depth = anchors.count > 0 && anchors.items[0].offset > HISTORY ? anchors.items[0].offset : HISTORY;
    plan->banded = anchors.items;
    bool divided = take_band(job, &anchors, 2 * plan->step, &plan->ahead) &&
                   take_band(job, &anchors, TILE, &plan->tile) &&
                   take_band(job, &anchors, STRIP, &plan->strip);
    plan->banded_count = (size_t)(anchors.items - plan->banded);
    return divided && list_near(job, plan, anchors);
}

/* The nearest common anchors of each index, dealt out to the rounds of its plane. */
struct witnesses {
    struct anchor anchors[MOST_PLANES][ROUNDS_OF_PLANE][8 * ROUND_GROUP];
    size_t counts[MOST_PLANES][ROUNDS_OF_PLANE];
    size_t taken[8 * MOST_PLANES];
    struct band bands[MOST_PLANES][ROUNDS_OF_PLANE];
};

static void deal_witnesses(struct plan *plan, struct witnesses *witnesses)
{
    const struct grundy_table *table = plan->table;
    size_t end =
        lesser(greater(plan->depth, WITNESS_DEPTH), (table->count - (size_t)table->rules->reach) / 2);
    end = table->intact > 0 ? lesser(end, table->intact) : end;
    for (size_t heap = 1; heap < end; heap++) {
        unsigned index = plan_index(plan, heap);
        if (index != NO_INDEX && witnesses->taken[index] < (size_t)ROUNDS_OF_PLANE * ROUND_GROUP) {
            size_t round = witnesses->taken[index]++ / ROUND_GROUP;
            struct anchor anchor = anchor_of(plan, heap);
            witnesses->anchors[index / 8][round][witnesses->counts[index / 8][round]++] = anchor;
            plan->depth = greater(anchor.offset, plan->depth);
        }
    }
}

/*
 * An anchor reaches the most against the plane that is set the most often. But the sequence has a rhythm, and
 * what one plane has missed it tends to miss again, so a plane counts for less each time it is used.
 */
static void schedule_rounds(struct plan *plan, const struct witnesses *witnesses, const size_t *frequencies)
{
    for (size_t target = 0; target < plan->plane_count; target++) {
        size_t used[MOST_PLANES] = {0};
        for (size_t round = 0; round < MOST_ROUNDS; round++) {
            size_t best = 0;
            size_t best_yield = 0;
            for (size_t source = 0; source < plan->plane_count; source++) {
                size_t count =
                    used[source] < ROUNDS_OF_PLANE ? witnesses->counts[source ^ target][used[source]] : 0;
                size_t yield = count * frequencies[source] / (used[source] + 1);
                if (yield > best_yield) {
                    best = source;
                    best_yield = yield;
                }
            }
            if (best_yield > 0) {
                plan->rounds[target][round] =
                    (struct round){witnesses->bands[best ^ target][used[best]++].clusters, best};
            }
        }
    }
}

static bool choose_witnesses(struct job *job, struct plan *plan, const size_t *frequencies)
{
    struct witnesses *witnesses = job_alloc(job, 1, sizeof *witnesses);
    if (!witnesses) {
        return false;
    }
    deal_witnesses(plan, witnesses);
    for (size_t plane = 0; plane < MOST_PLANES; plane++) {
        for (size_t round = 0; round < ROUNDS_OF_PLANE && witnesses->counts[plane][round] > 0; round++) {
            if (!band_make(job, witnesses->anchors[plane][round], witnesses->counts[plane][round],
                           &witnesses->bands[plane][round])) {
                return false;
            }
        }
    }
    schedule_rounds(plan, witnesses, frequencies);
    return true;
}

/* Fills the columns that the planes lack, which are zero. Returns the planes that got a bit. */
static uint64_t add_heaps(struct plan *plan)
{
    uint64_t live = 0;
    for (size_t column = plan->filled; column < plan->table->count; column++) {
        for (size_t i = 0; i < plan->lag_count && plan->lags[i] < column; i++) {
            unsigned index = plan_index(plan, column - plan->lags[i]);
            if (index != NO_INDEX) {
                plan->planes[index / 8 * plan->stride + column - plan->origin] |= (uint8_t)(1U << index % 8);
                live |= UINT64_C(1) << index / 8;
            }
        }
    }
    plan->filled = plan->table->count;
    return live;
}

static bool fill_planes(struct job *job, struct plan *plan)
{
    const struct grundy_table *table = plan->table;
    size_t columns = plan->depth + greater(plan->depth, LEAST_SLACK);
    /* Rows of neighbouring planes are read together, so they must not compete for one set of the cache. */
    plan->stride = (columns / PAGE + 1) * PAGE + TILE + TILE / 4;
    plan->origin = table->count - plan->depth;
    plan->planes = job_alloc_aligned(job, (plan->plane_count + 7) & ~(size_t)7, plan->stride);
    plan->filled = plan->origin;
    if (plan->planes) {
        add_heaps(plan);
    }
    return plan->planes != NULL;
}

/* Rare and common indexes keep step only by whole blocks, in which the dropped bit takes both values. */
static size_t planes_needed(const struct plan *plan)
{
    return drop_bit(plan, (unsigned)plan->table->greatest | ((2U << plan->dropped_bit) - 1)) / 8 + 1;
}

struct plan *plan_make(struct job *job, const struct grundy_table *table)
{
    struct plan *plan = job_alloc(job, 1, sizeof *plan);
    if (!plan) {
        return NULL;
    }
    plan->table = table;
    number_values(plan);
    list_lags(plan);
    plan->plane_count = planes_needed(plan);
    size_t frequencies[MOST_PLANES] = {0};
    for (size_t heap = table->count - lesser(table->count, SAMPLE); heap < table->count; heap++) {
        unsigned index = plan_index(plan, heap);
        frequencies[index / 8 % MOST_PLANES] += index != NO_INDEX;
    }
    plan->usual_planes = plan->plane_count;
    while (plan->usual_planes > 1 && frequencies[plan->usual_planes - 1] < SAMPLE / UNUSUAL) {
        plan->usual_planes--;
    }
    bool made =
        divide_rare_anchors(job, plan) && choose_witnesses(job, plan, frequencies) && fill_planes(job, plan);
    return made ? plan : NULL;
}

bool plan_catch_up(struct plan *plan, uint64_t *live)
{
    const struct grundy_table *table = plan->table;
    if (planes_needed(plan) > plan->plane_count || table->count - plan->origin > plan->stride ||
        table->rare.count - plan->rare_count > MOST_ADDED - plan->added) {
        return false;
    }
    for (; plan->rare_count < table->rare.count; plan->added++) {
        plan->distant[plan->distant_count++] = anchor_of(plan, table->rare.items[plan->rare_count++].size);
    }
    for (size_t plane = 0; plane < plan->plane_count; plane++) {
        memset(plan->planes + plane * plan->stride + plan->filled - plan->origin, 0,
               table->count - plan->filled);
    }
    *live |= add_heaps(plan);
    return true;
}

uint64_t plan_live_planes(const struct plan *plan, size_t columns)
{
    static const uint8_t ZEROS[TILE];
    uint64_t live = 0;
    for (size_t plane = 0; plane < plan->plane_count; plane++) {
        const uint8_t *row = plan->planes + plane * plan->stride;
        for (size_t at = 0; at < columns && (live >> plane & 1) == 0; at += TILE) {
            live |= (uint64_t)(memcmp(row + at, ZEROS, lesser(TILE, columns - at)) != 0) << plane;
        }
    }
    return live;
}
