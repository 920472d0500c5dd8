/*
 * The paths through a set that end at a vertex all come from one smaller set: the same without that vertex.
 * So a set's cells are extended together, and each new cell is complete as soon as it is made.
 */
#include "juggle/search/count/layers.h"

enum { SETS_A_STEP = 4096 };

/* The cells that one set gives rise to, by vertex. */
struct growth {
    const struct subsets *subsets;
    const struct layer *layer;
    struct layer *next;
    struct shard shard;
    uint64_t set, closed; /* `closed` adds the start's group and those before it */
    struct cell *cells;   /* `lengths` is 0 between sets */
    uint32_t *reached;
    uint32_t reached_count;
};

bool paths_add(struct job *job, path_count *sum, path_count term)
{
    return !__builtin_add_overflow(*sum, term, sum) ||
           job_fail(job, JOCUS_LIMIT,
                    SAY("A part of this count is above 2^128", "Часть этого подсчёта превышает 2^128"));
}

bool layer_add_cell(struct job *job, struct layer *layer, uint64_t set, struct cell *cell)
{
    uint32_t number = 0;
    if (!interner_add(job, &layer->sets, &set, sizeof set, &number) ||
        (number == layer->first_cell.count && !array_push(job, &layer->first_cell, NO_NUMBER)) ||
        !array_reserve(job, &layer->counts, cell->lengths)) {
        return false;
    }
    cell->next = layer->first_cell.items[number];
    cell->first = layer->counts.count;
    layer->first_cell.items[number] = (uint32_t)layer->cells.count;
    for (uint32_t i = 0; i < cell->lengths; i++) {
        layer->counts.items[layer->counts.count++] = 0;
    }
    return array_push(job, &layer->cells, *cell);
}

bool layer_first(struct job *job, struct layer *layer, uint32_t start)
{
    if (!layer_add_cell(job, layer, 0, &(struct cell){.vertex = start, .lengths = 1})) {
        return false;
    }
    layer->counts.items[0] = 1;
    return true;
}

/* How many of the cell's lengths may take the hop and still leave a step to close. */
static uint32_t lengths_that_fit(const struct growth *growth, const struct cell *cell, const struct hop *hop)
{
    uint32_t most = growth->subsets->census.stretch.most;
    uint32_t shortest = cell->shortest + hop_length(growth->subsets, hop);
    if (growth->closed >> growth->subsets->group_of[hop->to] & 1 || shortest >= most) {
        return 0;
    }
    return cell->lengths < most - shortest ? cell->lengths : most - shortest;
}

static void widen_cells(struct growth *growth, const struct cell *cell)
{
    const struct skeleton *skeleton = &growth->subsets->skeleton;
    for (uint32_t i = skeleton->first_hop[cell->vertex]; i < skeleton->first_hop[cell->vertex + 1]; i++) {
        const struct hop *hop = &skeleton->hops.items[i];
        struct cell *target = &growth->cells[hop->to];
        uint32_t shortest = cell->shortest + hop_length(growth->subsets, hop);
        uint32_t end = shortest + lengths_that_fit(growth, cell, hop);
        if (end == shortest) {
            continue;
        }
        if (target->lengths == 0) {
            growth->reached[growth->reached_count++] = hop->to;
        } else {
            end = end > target->shortest + target->lengths ? end : target->shortest + target->lengths;
            shortest = shortest < target->shortest ? shortest : target->shortest;
        }
        *target = (struct cell){.vertex = hop->to, .shortest = shortest, .lengths = end - shortest};
    }
}

static bool pour_cell(struct job *job, const struct growth *growth, const struct cell *cell)
{
    const struct skeleton *skeleton = &growth->subsets->skeleton;
    const path_count *terms = growth->layer->counts.items + cell->first;
    for (uint32_t i = skeleton->first_hop[cell->vertex]; i < skeleton->first_hop[cell->vertex + 1]; i++) {
        const struct hop *hop = &skeleton->hops.items[i];
        const struct cell *target = &growth->cells[hop->to];
        uint32_t lengths = target->lengths > 0 ? lengths_that_fit(growth, cell, hop) : 0;
        size_t first = target->first + cell->shortest + hop_length(growth->subsets, hop) - target->shortest;
        for (uint32_t length = 0; length < lengths; length++) {
            if (!paths_add(job, &growth->next->counts.items[first + length], terms[length])) {
                return false;
            }
        }
    }
    return true;
}

static bool grow_set(struct job *job, struct growth *growth, uint32_t first_cell)
{
    const struct cell *cells = growth->layer->cells.items;
    for (uint32_t i = first_cell; i != NO_NUMBER; i = cells[i].next) {
        widen_cells(growth, &cells[i]);
    }
    for (uint32_t i = 0; i < growth->reached_count; i++) {
        struct cell *cell = &growth->cells[growth->reached[i]];
        uint64_t set = growth->set | bit(growth->subsets->group_of[cell->vertex]);
        if (!shard_owns(growth->shard, random_next(&(struct random){set}))) {
            cell->lengths = 0;
        } else if (!layer_add_cell(job, growth->next, set, cell)) {
            return false;
        }
    }
    for (uint32_t i = first_cell; i != NO_NUMBER; i = cells[i].next) {
        if (!pour_cell(job, growth, &cells[i])) {
            return false;
        }
    }
    while (growth->reached_count > 0) {
        growth->cells[growth->reached[--growth->reached_count]].lengths = 0;
    }
    return true;
}

bool layer_grow(struct job *job, const struct subsets *subsets, uint32_t start, const struct layer *layer,
                struct shard shard, uint32_t *grown, struct layer *next)
{
    uint32_t vertices = subsets->skeleton.vertex_count;
    struct growth growth = {.subsets = subsets,
                            .layer = layer,
                            .next = next,
                            .shard = shard,
                            .cells = job_alloc(job, vertices, sizeof *growth.cells),
                            .reached = job_alloc(job, vertices, sizeof *growth.reached)};
    bool ok = job_ok(job);
    for (int i = 0; ok && i < SETS_A_STEP && *grown < layer->sets.count; i++) {
        uint32_t number = (*grown)++;
        growth.set = layer_set(layer, number);
        growth.closed = growth.set | ((UINT64_C(2) << subsets->group_of[start]) - 1);
        ok = grow_set(job, &growth, layer->first_cell.items[number]);
    }
    job_free(job, growth.cells);
    job_free(job, growth.reached);
    return ok;
}

void layer_free(struct job *job, struct layer *layer)
{
    interner_free(job, &layer->sets);
    job_free(job, layer->first_cell.items);
    job_free(job, layer->cells.items);
    job_free(job, layer->counts.items);
    *layer = (struct layer){0};
}
