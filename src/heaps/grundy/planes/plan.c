/* Lays out the planes of a sparse game, and sorts its rare anchors into bands. */
#include "heaps/grundy/planes/plan.h"

#include <stdlib.h>
#include <string.h>

enum {
    PLANE_MEMORY = 4 << 20,  /* for the heaps within the depth; or half a byte a heap, if that is more */
    LEAST_SLACK = 1 << 14,   /* heaps that are added between two slides of the planes */
    WITNESS_DEPTH = 1 << 14, /* farther witnesses would crowd the second-level cache */
    LEAST_STEP = 2 * TILE,
    MANY_ANCHORS = 200,
    SAMPLE = 4096,
    UNUSUAL = 256, /* a plane that fewer than one heap in so many needs costs more than those heaps alone */
    PAGE = 4096
};

typedef ARRAY(struct anchor) anchor_array;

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
            plan->index_of[parity][value] = common ? (uint16_t)plan_drop_bit(plan, value) : NO_INDEX;
            if (common) {
                plan->value_of[parity][plan_drop_bit(plan, value)] = (uint16_t)value;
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

/* Takes the anchors from `least` up as a band. Those of one index and a beat apart go in as pairs. */
static bool take_band(struct job *job, const struct plan *plan, anchor_array *anchors, size_t least,
                      struct band *band)
{
    const struct anchor *all = anchors->items;
    size_t count = take_from(anchors, least);
    size_t beat = least >= TILE ? plan->beat : 0; /* the echoes are written a tile at a time */
    anchor_array loads = {0};
    bool *covered = job_alloc(job, count + 1, sizeof *covered);
    if (!covered || !array_reserve(job, &loads, count + 1)) {
        return false;
    }
    for (size_t far = 0, near = 0; far < count; far++) {
        while (near < count - 1 && all[near].offset + beat > all[far].offset) {
            near++;
        }
        if (!covered[far]) {
            bool pair =
                beat > 0 && all[near].offset + beat == all[far].offset && all[near].index == all[far].index;
            covered[near] |= pair;
            loads.items[loads.count++] = pair ? plan_pair(plan, all[near]) : all[far];
        }
    }
    return band_make(job, loads.items, loads.count, band);
}

/* The distance at which rare heaps most often have one value, if they are many enough for echoes to pay. */
static size_t find_beat(const struct grundy_table *table)
{
    size_t counts[HISTORY] = {0};
    size_t best = 0;
    const struct rare_heap *rare = table->rare.items;
    for (size_t i = 0; table->rare.count > MANY_ANCHORS && i < table->rare.count; i++) {
        for (size_t j = i; j-- > 0 && rare[i].size - rare[j].size < HISTORY;) {
            size_t beat = rare[i].size - rare[j].size;
            counts[beat] += rare[i].value == rare[j].value;
            best = counts[beat] > counts[best] ? beat : best;
        }
    }
    return best;
}

/* Long steps spare the threads' meetings, but one thread does all the anchors within two steps. */
static size_t choose_step(const struct grundy_table *table)
{
    size_t most = greater(MANY_ANCHORS, table->rare.count * 3 / 5);
    size_t step = GRUNDY_SPARE;
    while (step > LEAST_STEP && most < table->rare.count && table->rare.items[most].size < 2 * step) {
        step /= 2;
    }
    return step;
}

/* Lists the rare anchors, the farthest first, and takes off those that the planes cannot reach back to. */
static bool take_distant(struct job *job, struct plan *plan, anchor_array *anchors)
{
    const struct grundy_table *table = plan->table;
    if (!array_reserve(job, anchors, table->rare.count + 1)) {
        return false;
    }
    for (size_t i = table->rare.count; i-- > 0;) {
        anchors->items[anchors->count++] = plan_anchor(plan, table->rare.items[i].size);
    }
    plan->rare_count = table->rare.count;
    const struct anchor *farthest = anchors->items;
    plan->distant_count = take_from(anchors, greater(table->count / 2, PLANE_MEMORY) / plan->plane_count);
    plan->distant = job_alloc(job, plan->distant_count + MOST_ADDED, sizeof *plan->distant);
    if (plan->distant) {
        memcpy(plan->distant, farthest, plan->distant_count * sizeof *farthest);
    }
    return plan->distant != NULL;
}

static bool take_bands(struct job *job, struct plan *plan, anchor_array anchors)
{
    plan->banded = anchors.items;
    bool taken = take_band(job, plan, &anchors, 2 * plan->step + OVERREAD, &plan->ahead) &&
                 take_band(job, plan, &anchors, TILE, &plan->tile) &&
                 take_band(job, plan, &anchors, STRIP, &plan->strip);
    plan->banded_count = (size_t)(anchors.items - plan->banded);
    return taken && list_near(job, plan, anchors);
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
    size_t first = greater(plan->filled, plan->origin + plan->beat);
    plan_write_echoes(plan, first, plan->table->count - first);
    plan->filled = plan->table->count;
    return live;
}

static bool make_planes(struct job *job, struct plan *plan)
{
    size_t columns = plan->depth + greater(plan->depth / 2, LEAST_SLACK);
    /* Rows of neighbouring planes are read together, so they must not compete for one set of the cache. */
    plan->stride = (columns / PAGE + 1) * PAGE + TILE + OVERREAD;
    plan->echo = plan->beat > 0 ? plan->plane_count * plan->stride : 0;
    plan->origin = plan->filled = plan->table->count - plan->depth;
    uint8_t *rows =
        job_alloc_aligned(job, plan->echo + ((plan->plane_count + 7) & ~(size_t)7) * plan->stride, 1);
    if (rows) {
        plan->planes = rows + plan->echo;
        add_heaps(plan);
    }
    return rows != NULL;
}

/* Rare and common indexes keep step only by whole blocks, in which the dropped bit takes both values. */
static size_t planes_needed(const struct plan *plan)
{
    return plan_drop_bit(plan, (unsigned)plan->table->greatest | ((2U << plan->dropped_bit) - 1)) / 8 + 1;
}

/* Counts the latest heaps by plane. */
static void sample_planes(struct plan *plan, size_t frequencies[MOST_PLANES])
{
    const struct grundy_table *table = plan->table;
    for (size_t heap = table->count - lesser(table->count, SAMPLE); heap < table->count; heap++) {
        unsigned index = plan_index(plan, heap);
        frequencies[index / 8 % MOST_PLANES] += index != NO_INDEX;
    }
    plan->usual_planes = plan->plane_count;
    while (plan->usual_planes > 1 && frequencies[plan->usual_planes - 1] < SAMPLE / UNUSUAL) {
        plan->usual_planes--;
    }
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
    plan->step = choose_step(table);
    size_t frequencies[MOST_PLANES] = {0};
    sample_planes(plan, frequencies);
    anchor_array anchors = {0};
    if (!take_distant(job, plan, &anchors)) {
        return NULL;
    }
    size_t witnesses_end = lesser(WITNESS_DEPTH, (table->count - (size_t)table->rules->reach) / 2);
    plan->expiry = witnesses_end < WITNESS_DEPTH / 2 ? 4 * table->count : SIZE_MAX;
    witnesses_end = table->intact > 0 ? lesser(witnesses_end, table->intact) : witnesses_end;
    plan->depth = greater(witnesses_end + plan->least_take, anchors.count > 0 ? anchors.items[0].offset : 0);
    plan->beat = plan->depth * plan->plane_count <= PLANE_MEMORY ? find_beat(table) : 0;
    bool made = make_planes(job, plan) && take_bands(job, plan, anchors) &&
                plan_choose_witnesses(job, plan, witnesses_end, frequencies);
    return made ? plan : NULL;
}

bool plan_catch_up(struct plan *plan, uint64_t *live)
{
    const struct grundy_table *table = plan->table;
    if (table->count >= plan->expiry || planes_needed(plan) > plan->plane_count ||
        table->count - plan->origin > plan->stride ||
        table->rare.count - plan->rare_count > MOST_ADDED - plan->added) {
        return false;
    }
    for (; plan->rare_count < table->rare.count; plan->added++) {
        plan->distant[plan->distant_count++] = plan_anchor(plan, table->rare.items[plan->rare_count++].size);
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
