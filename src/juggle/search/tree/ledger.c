#include "juggle/search/tree/ledger.h"

#include "core/keep.h"

#include <string.h>

void unit_take_cursor(struct unit *unit, const struct cursor *cursor)
{
    uint32_t *choices = unit->cursor.choices;
    memcpy(choices, cursor->choices, ((size_t)cursor->depth + 1) * sizeof *choices);
    unit->cursor = *cursor;
    unit->cursor.choices = choices;
}

static struct unit *open_unit(struct job *job, struct ledger *ledger)
{
    if (ledger->open == ledger->units.count) {
        struct unit fresh = {.cursor.choices =
                                 job_alloc(job, (size_t)ledger->most_depth + 1, sizeof(uint32_t)),
                             .lines.job = job_alloc(job, 1, sizeof *job)};
        if (!fresh.cursor.choices || !fresh.lines.job || !array_push(job, &ledger->units, fresh)) {
            return NULL;
        }
        job_begin_child(fresh.lines.job, job);
    }
    return &ledger->units.items[ledger->open++];
}

void ledger_end(struct job *job, struct ledger *ledger)
{
    for (size_t i = 0; i < ledger->units.count; i++) {
        job_end(ledger->units.items[i].lines.job);
        job_free(job, ledger->units.items[i].lines.job);
        job_free(job, ledger->units.items[i].cursor.choices);
    }
    job_free(job, ledger->units.items);
}

struct unit *ledger_open(struct job *job, struct ledger *ledger, uint64_t number, const struct cursor *cursor)
{
    struct unit *unit = open_unit(job, ledger);
    if (unit) {
        unit->number = number;
        unit_take_cursor(unit, cursor);
    }
    return unit;
}

void batch_put(struct text *value, const struct batch *batch)
{
    keep_put(value, batch->unit);
    keep_put(value, batch->count);
    keep_put(value, batch->lines.size);
    text_add_bytes(value, batch->lines.data, batch->lines.size);
}

bool batch_take(jocus_bytes *value, struct batch *batch)
{
    return keep_take(value, &batch->unit) && keep_take(value, &batch->count) &&
           keep_take_bytes(value, &batch->lines);
}

/* In blocks whose count fits a byte, so that the compiler can compare a whole vector of bytes at once. */
bool batch_has_its_lines(struct batch batch)
{
    enum { BLOCK = 224 };
    uint64_t lines = 0;
    for (size_t begin = 0; begin < batch.lines.size; begin += BLOCK) {
        size_t end = begin + BLOCK < batch.lines.size ? begin + BLOCK : batch.lines.size;
        uint8_t breaks = 0;
        for (size_t i = begin; i < end; i++) {
            breaks += batch.lines.data[i] == '\n';
        }
        lines += breaks;
    }
    return lines == batch.count &&
           (lines == 0 ? batch.lines.size == 0 : batch.lines.data[batch.lines.size - 1] == '\n');
}

size_t ledger_waiting_bytes(const struct ledger *ledger)
{
    size_t bytes = 0;
    for (size_t i = 0; i < ledger->open; i++) {
        bytes += ledger->units.items[i].lines.count;
    }
    return bytes;
}

void ledger_put(struct text *value, const struct ledger *ledger)
{
    keep_put(value, ledger->next_unit);
    keep_put(value, ledger->found);
    keep_put(value, ledger->is_cut_up);
    keep_put(value, ledger->open);
    for (size_t i = 0; i < ledger->open; i++) {
        const struct unit *unit = &ledger->units.items[i];
        batch_put(value, &(struct batch){unit->number, unit->found, {unit->lines.items, unit->lines.count}});
        keep_put(value, unit->cursor.is_done);
        keep_put(value, unit->cursor.floor);
        keep_put(value, unit->cursor.depth);
        for (uint32_t depth = 0; depth <= unit->cursor.depth; depth++) {
            keep_put(value, unit->cursor.choices[depth]);
        }
    }
}

static bool take_unit(struct job *job, struct ledger *ledger, jocus_bytes *value)
{
    struct unit *unit = open_unit(job, ledger);
    struct batch batch;
    uint32_t is_done = 0;
    if (!unit || !batch_take(value, &batch) || (ledger->has_lines && !batch_has_its_lines(batch)) ||
        !array_reserve(unit->lines.job, &unit->lines, batch.lines.size + 1) ||
        !keep_take_below(value, 2, &is_done) ||
        !keep_take_below(value, ledger->most_depth, &unit->cursor.floor) ||
        !keep_take_below(value, (uint64_t)ledger->most_depth + 1, &unit->cursor.depth)) {
        return false;
    }
    unit->number = batch.unit;
    unit->found = batch.count;
    unit->cursor.is_done = is_done;
    unit->lines.count = batch.lines.size;
    memcpy(unit->lines.items, batch.lines.data, batch.lines.size);
    for (uint32_t depth = 0; depth <= unit->cursor.depth; depth++) {
        if (!keep_take_below(value, NO_NUMBER, &unit->cursor.choices[depth])) {
            return false;
        }
    }
    return unit->cursor.floor <= unit->cursor.depth;
}

bool ledger_take(struct job *job, struct ledger *ledger, jocus_bytes *value)
{
    uint32_t is_cut_up = 0;
    uint32_t open = 0;
    bool is_sound = keep_take(value, &ledger->next_unit) && keep_take(value, &ledger->found) &&
                    keep_take_below(value, 2, &is_cut_up) && keep_take_below(value, NO_NUMBER, &open);
    while (is_sound && ledger->open < open) {
        is_sound = take_unit(job, ledger, value);
    }
    ledger->is_cut_up = is_cut_up;
    return is_sound;
}
