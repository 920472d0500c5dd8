/*
 * Each layer has a journal. A part of it is how many sets of the layer before had been grown, and then the
 * cells since the last part: each a set, a vertex, the shortest length, the number of lengths, and a count
 * for each. A count is its low and its high 64 bits.
 *
 * Every run makes the same cells in the same order, so any may add to a journal that another began.
 *
 * A strand's share of the head is its hops, the number of cells in that layer, and its closed counts.
 */
#include "juggle/search/count/strand.h"

enum { CELL_OPENING = 4 }; /* the numbers before its counts */

static jocus_key layer_key(struct strand *strand, const char *subject, uint32_t hops)
{
    struct text name = text_new(&strand->job);
    text_format(&name, "%s; by period %d, from %u, hop %u", subject, strand->subsets->census.by_period,
                (unsigned)strand->start, (unsigned)hops);
    return (jocus_key){"pattern-layer", text_string(&name), 0};
}

static void put_counts(struct text *records, const path_count *counts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        keep_put(records, (uint64_t)counts[i]);
        keep_put(records, (uint64_t)(counts[i] >> 64));
    }
}

static bool take_counts(jocus_bytes *records, path_count *counts, size_t count)
{
    bool is_whole = true;
    for (size_t i = 0; is_whole && i < count; i++) {
        uint64_t low = 0;
        uint64_t high = 0;
        is_whole = keep_take(records, &low) && keep_take(records, &high);
        counts[i] = (path_count)high << 64 | low;
    }
    return is_whole;
}

/* A cell does not know its set, so the new ones are found from the sets, whose chains have the newest first.
 */
static void put_cells(struct job *job, const struct layer *layer, size_t first, struct text *records)
{
    uint32_t *sets = job_alloc(job, layer->cells.count - first, sizeof *sets);
    for (uint32_t set = 0; sets && set < layer->sets.count; set++) {
        for (uint32_t i = layer->first_cell.items[set]; i != NO_NUMBER && i >= first;
             i = layer->cells.items[i].next) {
            sets[i - first] = set;
        }
    }
    for (size_t i = first; sets && i < layer->cells.count; i++) {
        const struct cell *cell = &layer->cells.items[i];
        keep_put(records, layer_set(layer, sets[i - first]));
        keep_put(records, cell->vertex);
        keep_put(records, cell->shortest);
        keep_put(records, cell->lengths);
        put_counts(records, layer->counts.items + cell->first, cell->lengths);
    }
    job_free(job, sets);
}

static size_t count_cells(jocus_bytes part)
{
    size_t cells = 0;
    uint64_t number = 0;
    for (keep_take(&part, &number); part.size > 0; cells++) {
        for (int i = 0; i < CELL_OPENING; i++) {
            keep_take(&part, &number);
        }
        for (uint64_t halves = 2 * number; halves > 0 && keep_take(&part, &number);) {
            halves--;
        }
    }
    return cells;
}

static void put_layer(struct strand *strand, const char *subject, struct kept_layer *kept)
{
    bool is_next = kept == &strand->next;
    if (!kept->journal.is_read && kept->layer.cells.count > 0) {
        kept->journal =
            journal_new(&strand->job, layer_key(strand, subject, strand->hops + is_next), JOURNAL_CHAINED);
        for (jocus_bytes part; journal_read(&kept->journal, &part);) {
            kept->saved_cells += count_cells(part);
        }
    }
    if (kept->saved_cells >= kept->layer.cells.count) {
        return;
    }
    keep_put(&kept->journal.unsaved, is_next ? strand->grown : UINT32_MAX);
    put_cells(&strand->job, &kept->layer, kept->saved_cells, &kept->journal.unsaved);
    if (job_ok(&strand->job)) {
        journal_save(&kept->journal);
    }
    text_free(&kept->journal.unsaved);
    kept->saved_cells = kept->layer.cells.count;
}

void strand_put(struct strand *strand, const char *subject, struct text *head)
{
    put_layer(strand, subject, &strand->now);
    put_layer(strand, subject, &strand->next);
    keep_put(head, strand->hops);
    keep_put(head, strand->now.layer.cells.count);
    put_counts(head, strand->closed, strand_lengths(strand->subsets));
}

static bool take_cell(struct strand *strand, jocus_bytes *records, struct layer *layer)
{
    size_t lengths = strand_lengths(strand->subsets);
    uint64_t set = 0;
    struct cell cell = {0};
    return keep_take(records, &set) &&
           keep_take_below(records, strand->subsets->skeleton.vertex_count, &cell.vertex) &&
           keep_take_below(records, lengths, &cell.shortest) &&
           keep_take_below(records, lengths - cell.shortest + 1, &cell.lengths) &&
           layer_add_cell(&strand->job, layer, set, &cell) &&
           take_counts(records, layer->counts.items + cell.first, cell.lengths);
}

static bool take_layer(struct strand *strand, jocus_key key, struct kept_layer *kept)
{
    kept->journal = journal_new(&strand->job, key, JOURNAL_CHAINED);
    bool is_sound = true;
    strand->grown = 0;
    for (jocus_bytes records; is_sound && journal_read(&kept->journal, &records);) {
        is_sound = keep_take_below(&records, UINT64_MAX, &strand->grown) && job_poll(&strand->job);
        while (is_sound && records.size > 0) {
            is_sound = take_cell(strand, &records, &kept->layer);
        }
    }
    kept->saved_cells = kept->layer.cells.count;
    return is_sound;
}

bool strand_take(struct strand *strand, const char *subject, jocus_bytes *head)
{
    uint32_t cells = 0;
    strand->closed = job_alloc(&strand->job, strand_lengths(strand->subsets), sizeof *strand->closed);
    bool is_whole = strand->closed && keep_take_below(head, SUBSETS_MOST_GROUPS, &strand->hops) &&
                    keep_take_below(head, UINT32_MAX, &cells) &&
                    take_counts(head, strand->closed, strand_lengths(strand->subsets));
    strand->is_stored = true;
    strand->saved_hops = strand->hops;
    if (is_whole && take_layer(strand, layer_key(strand, subject, strand->hops), &strand->now) &&
        strand->now.saved_cells == cells &&
        take_layer(strand, layer_key(strand, subject, strand->hops + 1), &strand->next)) {
        strand->grown =
            strand->grown < strand->now.layer.sets.count ? strand->grown : strand->now.layer.sets.count;
    } else {
        job_end(&strand->job);
        *strand = (struct strand){strand->job, strand->subsets, strand->start};
    }
    return is_whole;
}

bool strand_pass(const struct subsets *subsets, jocus_bytes *head, uint32_t *hops)
{
    uint64_t number = 0;
    bool is_whole = keep_take_below(head, SUBSETS_MOST_GROUPS, hops);
    for (size_t i = 0; is_whole && i < 1 + 2 * strand_lengths(subsets); i++) {
        is_whole = keep_take(head, &number);
    }
    return is_whole;
}

void strand_tidy(struct strand *strand, const char *subject)
{
    uint32_t end = strand_is_done(strand) ? UINT32_MAX : strand->hops;
    for (uint32_t hops = strand->saved_hops;
         strand->is_stored && hops <= strand->saved_hops + 1 && hops < end; hops++) {
        relay_forget(&strand->job, layer_key(strand, subject, hops));
    }
    strand->is_stored = strand->closed && !strand_is_done(strand);
    strand->saved_hops = strand->hops;
}
