#include "juggle/search/count/layers.h"

enum { MOST_NODES = 4096 };

/* A path that a hop continues: a cell's count for one length. */
struct source_path {
    const struct hop *hop;
    uint64_t set;
    uint32_t length;
    path_count count;
};

typedef ARRAY(struct source_path) source_paths;

bool subsets_may_apply(const struct space *space)
{
    bool has_whole_cycles = space->period == 0 && space->states.count > 1;
    return space->node_count == space->states.count && space->node_count <= MOST_NODES &&
           (space->request->kind == PATTERNS_PRIME || has_whole_cycles);
}

bool subsets_begin(struct job *job, struct subsets *subsets, const struct census *census)
{
    const struct space *space = census->stretch.space;
    struct skeleton *skeleton = &subsets->skeleton;
    bool is_super = space->request->kind == PATTERNS_SUPERPRIME;
    *subsets = (struct subsets){.census = *census};
    if (is_super ? !skeleton_of_shifts(job, skeleton, space, census->banned) ||
                       !skeleton_join_shifts(job, skeleton)
                 : !skeleton_least(job, skeleton, space, census->banned)) {
        return false;
    }
    subsets->group_count = is_super ? space->shift_cycle_count : skeleton->vertex_count;
    subsets->group_of = job_alloc(job, skeleton->vertex_count, sizeof *subsets->group_of);
    for (uint32_t vertex = 0; subsets->group_of && vertex < skeleton->vertex_count; vertex++) {
        subsets->group_of[vertex] = is_super ? space->shift_cycle[skeleton->node_of[vertex]] : vertex;
    }
    return job_ok(job);
}

/* Drawing: the table is built forwards and kept, and a cycle is then traced backwards through it. */

struct drawing {
    const struct subsets *subsets;
    uint32_t start;
    struct layer layers[SUBSETS_MOST_GROUPS + 1];
    source_paths closings; /* one for each set that has any, with a running total for its count */
    source_paths sources;  /* likewise, as find_sources left them */
    uint32_t *cycle;       /* filled from its end */
};

static path_count total_of(const source_paths *paths)
{
    return paths->count > 0 ? paths->items[paths->count - 1].count : 0;
}

/* Lists the paths through `set` that a hop leads on to `vertex`, making `length`; or any, with NO_NUMBER. */
static bool find_sources(struct job *job, struct drawing *drawing, uint64_t set, uint32_t vertex,
                         uint32_t length)
{
    source_paths *sources = &drawing->sources;
    sources->count = 0;
    const struct subsets *subsets = drawing->subsets;
    const struct skeleton *skeleton = &subsets->skeleton;
    const struct layer *layer = &drawing->layers[__builtin_popcountll(set)];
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

static bool add_closing(struct job *job, struct drawing *drawing, uint64_t set)
{
    source_paths *sources = &drawing->sources;
    if (!find_sources(job, drawing, set, drawing->start, NO_NUMBER)) {
        return false;
    }
    struct source_path closing = {.set = set, .count = total_of(sources)};
    return sources->count == 0 || (paths_add(job, &closing.count, total_of(&drawing->closings)) &&
                                   array_push(job, &drawing->closings, closing));
}

static bool build_table(struct job *job, struct drawing *drawing)
{
    bool ok = layer_first(job, drawing->layers, drawing->start);
    for (struct layer *layer = drawing->layers; ok && layer->cells.count > 0; layer++) {
        for (uint32_t number = 0; ok && number < layer->sets.count; number++) {
            ok = add_closing(job, drawing, layer_set(layer, number));
        }
        for (uint32_t grown = 0; ok && grown < layer->sets.count;) {
            ok = layer_grow(job, drawing->subsets, drawing->start, layer, (struct shard){0}, &grown,
                            layer + 1) &&
                 job_poll(job);
        }
    }
    return ok;
}

static bool draw_one(struct job *job, struct drawing *drawing, struct random *random, cycle_taker take,
                     void *context)
{
    const struct subsets *subsets = drawing->subsets;
    uint32_t room = subsets->census.stretch.most;
    uint32_t first = room;
    uint64_t set = pick(&drawing->closings, random).set;
    for (uint32_t vertex = drawing->start, length = NO_NUMBER;
         find_sources(job, drawing, set, vertex, length);) {
        struct source_path path = pick(&drawing->sources, random);
        first -= path.hop->steps;
        hop_edges(&subsets->skeleton, path.hop, drawing->cycle + first);
        if (set == 0) {
            return take(job, context, drawing->cycle + first, room - first);
        }
        vertex = path.hop->from;
        length = path.length;
        set &= ~bit(subsets->group_of[vertex]);
    }
    return false;
}

bool subsets_draw(struct job *job, const struct subsets *subsets, uint32_t start, size_t count,
                  struct random *random, cycle_taker take, void *context)
{
    struct job scratch;
    job_begin_child(&scratch, job);
    struct drawing *drawing = job_alloc(&scratch, 1, sizeof *drawing);
    if (drawing) {
        drawing->subsets = subsets;
        drawing->start = start;
        drawing->cycle = job_alloc(&scratch, subsets->census.stretch.most, sizeof *drawing->cycle);
    }
    for (bool ok = job_ok(&scratch) && build_table(&scratch, drawing); ok && count > 0; count--) {
        ok = draw_one(&scratch, drawing, random, take, context) && job_poll(&scratch);
    }
    return job_join(job, &scratch) && job_ok(job);
}
