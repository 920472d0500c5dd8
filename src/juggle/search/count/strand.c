#include "juggle/search/count/strand.h"

/* Late enough to have sets for many shards, and early enough to cost nothing. */
enum { SHARDED_LAYER = 5 };

/* Adds the paths that one more hop closes to `closed`, by length. */
static bool close_paths(struct job *job, const struct subsets *subsets, uint32_t start,
                        const struct layer *layer, path_count *closed)
{
    const struct skeleton *skeleton = &subsets->skeleton;
    bool ok = true;
    for (size_t number = 0; ok && number < layer->cells.count; number++) {
        const struct cell *cell = &layer->cells.items[number];
        for (uint32_t i = skeleton->first_hop[cell->vertex]; i < skeleton->first_hop[cell->vertex + 1]; i++) {
            const struct hop *hop = &skeleton->hops.items[i];
            for (uint32_t extra = 0; ok && hop->to == start && extra < cell->lengths; extra++) {
                uint32_t length = cell->shortest + extra + hop_length(subsets, hop);
                ok = !length_is_wanted(subsets, length) ||
                     paths_add(job, &closed[length], layer->counts.items[cell->first + extra]);
            }
        }
    }
    return ok;
}

static bool close_layer(struct strand *strand)
{
    bool is_ours = strand->hops >= SHARDED_LAYER || shard_owns(strand->subsets->census.shard, strand->start);
    return !is_ours ||
           close_paths(&strand->job, strand->subsets, strand->start, &strand->now.layer, strand->closed);
}

static bool step(struct strand *strand)
{
    struct shard shard =
        strand->hops + 1 == SHARDED_LAYER ? strand->subsets->census.shard : (struct shard){0};
    if (!layer_grow(&strand->job, strand->subsets, strand->start, &strand->now.layer, shard, &strand->grown,
                    &strand->next.layer)) {
        return false;
    }
    if (strand->grown < strand->now.layer.sets.count) {
        return true;
    }
    layer_free(&strand->job, &strand->now.layer);
    strand->now = strand->next;
    strand->next = (struct kept_layer){0};
    strand->grown = 0;
    strand->hops++;
    return close_layer(strand);
}

bool strand_advance(struct strand *strand, double until)
{
    struct job *job = &strand->job;
    if (!strand->closed) {
        strand->closed = job_alloc(job, strand_lengths(strand->subsets), sizeof *strand->closed);
        if (!strand->closed || !layer_first(job, &strand->now.layer, strand->start) || !close_layer(strand)) {
            return false;
        }
    }
    while (!strand_is_done(strand) && step(strand) && job_seconds(job) <= until) {
    }
    return job_ok(job);
}
