#include "juggle/search/random/trace.h"

/* A path that a hop continues: a cell's count for one length. */
struct source_path {
    const struct hop *hop;
    uint64_t set;
    uint32_t length;
    path_count count;
};

static path_count total_of(const source_paths *paths)
{
    return paths->count > 0 ? paths->items[paths->count - 1].count : 0;
}

/* Lists the paths through `set` that a hop leads on to `vertex`, making `length`; or any, with NO_NUMBER. */
static bool find_sources(struct job *job, const struct path_table *table, uint64_t set, uint32_t vertex,
                         uint32_t length, source_paths *sources)
{
    sources->count = 0;
    const struct subsets *subsets = table->subsets;
    const struct skeleton *skeleton = &subsets->skeleton;
    const struct layer *layer = &table->layers[__builtin_popcountll(set)];
    uint32_t number = 0;
    interner_find(&layer->sets, &set, sizeof set, &number);
    for (uint32_t at = layer->first_cell.items[number]; at != NO_NUMBER; at = layer->cells.items[at].next) {
        const struct cell *cell = &layer->cells.items[at];
        for (uint32_t i = skeleton->first_hop[cell->vertex]; i < skeleton->first_hop[cell->vertex + 1]; i++) {
            const struct hop *hop = &skeleton->hops.items[i];
            for (uint32_t extra = 0; hop->to == vertex && extra < cell->lengths; extra++) {
                struct source_path path = {hop, set, cell->shortest + extra,
                                           layer->counts.items[cell->first + extra]};
                uint32_t made = path.length + hop_length(subsets, hop);
                if ((length == NO_NUMBER ? length_is_wanted(subsets, made) : made == length) &&
                    !(paths_add(job, &path.count, total_of(sources)) && array_push(job, sources, path))) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* Each as often as it has paths. A rank from the uneven remainder of 2^128 is drawn again. */
static struct source_path pick(const source_paths *sources, struct random *random)
{
    path_count total = total_of(sources);
    path_count rank = 0;
    do {
        rank = (path_count)random_next(random) << 64;
        rank |= random_next(random);
    } while (rank < (0 - total) % total);
    rank %= total;
    size_t low = 0;
    for (size_t high = sources->count - 1; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (sources->items[middle].count > rank) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return sources->items[low];
}

static bool add_closing(struct job *job, struct path_table *table, uint64_t set, source_paths *sources)
{
    if (!find_sources(job, table, set, table->start, NO_NUMBER, sources)) {
        return false;
    }
    struct source_path closing = {.set = set, .count = total_of(sources)};
    return sources->count == 0 || (paths_add(job, &closing.count, total_of(&table->closings)) &&
                                   array_push(job, &table->closings, closing));
}

const struct path_table *path_table_new(struct job *job, const struct subsets *subsets, uint32_t start)
{
    struct path_table *table = job_alloc(job, 1, sizeof *table);
    if (!table) {
        return NULL;
    }
    table->subsets = subsets;
    table->start = start;
    source_paths sources = {0};
    bool ok = layer_first(job, table->layers, start);
    for (struct layer *layer = table->layers; ok && layer->cells.count > 0; layer++) {
        for (uint32_t number = 0; ok && number < layer->sets.count; number++) {
            ok = add_closing(job, table, layer_set(layer, number), &sources);
        }
        for (uint32_t grown = 0; ok && grown < layer->sets.count;) {
            ok =
                layer_grow(job, subsets, start, layer, (struct shard){0}, &grown, layer + 1) && job_poll(job);
        }
    }
    return ok && total_of(&table->closings) > 0 ? table : NULL;
}

uint32_t path_table_draw(struct job *job, const struct path_table *table, struct random *random,
                         source_paths *sources, uint32_t *room)
{
    const struct subsets *subsets = table->subsets;
    uint32_t steps = 0;
    uint64_t set = pick(&table->closings, random).set;
    for (uint32_t vertex = table->start, length = NO_NUMBER;
         find_sources(job, table, set, vertex, length, sources);) {
        struct source_path path = pick(sources, random);
        steps += path.hop->steps;
        hop_edges(&subsets->skeleton, path.hop, room + subsets->census.stretch.most - steps);
        if (set == 0) {
            return steps;
        }
        vertex = path.hop->from;
        length = path.length;
        set &= ~bit(subsets->group_of[vertex]);
    }
    return 0;
}
