/*
 *     board-census   the games; then for 0 to 20 marks, the wins, draws, losses and distinct positions
 *     board-layer    the same so far; then the layer's marks, and its entries as layers.c lays them out
 */
#include "boards/census/saved.h"

#include "core/keep.h"

static jocus_key census_key(struct job *job, const struct board *board)
{
    return (jocus_key){"board-census", board_name(job, board), 0};
}

static jocus_key layer_key(struct job *job, const struct board *board)
{
    return (jocus_key){"board-layer", board_name(job, board), 0};
}

static void put_counts(struct text *value, const struct census *census)
{
    keep_put(value, census->games);
    for (int marks = 0; marks <= CENSUS_MOST_CELLS; marks++) {
        keep_put(value, census->by_marks[marks].wins);
        keep_put(value, census->by_marks[marks].draws);
        keep_put(value, census->by_marks[marks].losses);
        keep_put(value, census->by_marks[marks].distinct);
    }
}

static bool take_counts(jocus_bytes *value, struct census *census)
{
    bool is_whole = keep_take(value, &census->games);
    for (int marks = 0; marks <= CENSUS_MOST_CELLS && is_whole; marks++) {
        struct census_tally *tally = &census->by_marks[marks];
        is_whole = keep_take(value, &tally->wins) && keep_take(value, &tally->draws) &&
                   keep_take(value, &tally->losses) && keep_take(value, &tally->distinct);
    }
    return is_whole;
}

void saved_census_put(struct job *job, const struct board *board, const struct census *census)
{
    struct text value = text_new(job);
    put_counts(&value, census);
    keep_save(job, census_key(job, board), (jocus_bytes){value.bytes, value.size});
    keep_forget(job, layer_key(job, board));
}

bool saved_census_take(struct job *job, const struct board *board, struct census *census)
{
    jocus_bytes value;
    return keep_load(job, census_key(job, board), &value) && take_counts(&value, census);
}

void saved_layer_put(struct job *job, const struct layers *layers, const struct census *census)
{
    const struct layer *layer = &layers->current;
    size_t count = layer->shape_count * layer->row_length;
    /* Saving must not be what exhausts the memory. */
    if (job_memory_left(job) / sizeof *layer->entries < count) {
        return;
    }
    struct text value = text_new(job);
    put_counts(&value, census);
    keep_put(&value, (uint64_t)layer->marks);
    for (size_t i = 0; i < count; i++) {
        keep_put(&value, layer->entries[i]);
    }
    keep_save(job, layer_key(job, layers->board), (jocus_bytes){value.bytes, value.size});
    text_free(&value);
}

bool saved_layer_take(struct job *job, struct layers *layers, struct census *census)
{
    const struct layer *layer = &layers->current;
    jocus_bytes value;
    uint32_t marks = 0;
    bool is_whole = keep_load(job, layer_key(job, layers->board), &value) && take_counts(&value, census) &&
                    keep_take_below(&value, (uint64_t)layers->board->cells + 1, &marks) &&
                    layers_open(job, layers, (int)marks);
    for (size_t i = 0; is_whole && i < layer->shape_count * layer->row_length; i++) {
        is_whole = keep_take(&value, &layer->entries[i]);
    }
    return is_whole;
}
