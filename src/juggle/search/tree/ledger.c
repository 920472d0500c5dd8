#include "juggle/search/tree/ledger.h"

#include <string.h>

enum { PAGE_BYTES = 16 << 10 };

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

void ledger_end(struct ledger *ledger)
{
    for (size_t i = 0; i < ledger->units.count; i++) {
        job_end(ledger->units.items[i].lines.job);
    }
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

static void put_batch(struct text *value, const struct batch *batch)
{
    keep_put(value, batch->unit);
    keep_put(value, batch->count);
    keep_put(value, batch->lines.size);
    text_add_bytes(value, batch->lines.data, batch->lines.size);
}

void ledger_note(struct ledger *ledger, const struct batch *batch)
{
    ledger->is_too_long |= !keep_affords(ledger->journal.job, ledger->journal.size, ledger->earlier_bytes);
    if (!ledger->is_too_long) {
        put_batch(&ledger->journal, batch);
    }
}

bool ledger_turn_page(struct ledger *ledger)
{
    if (ledger->journal.size < PAGE_BYTES) {
        return false;
    }
    ledger->page++;
    ledger->earlier_bytes += ledger->journal.size;
    text_cut(&ledger->journal, 0);
    return true;
}

struct ledger_keys ledger_keys_of(struct job *job, const char *subject, uint32_t steps)
{
    struct text pages = text_new(job);
    text_format(&pages, "%s; steps %u", subject, (unsigned)steps);
    return (struct ledger_keys){.key = {"pattern-search-2", subject, steps},
                                .pages.key = {"pattern-pages", text_string(&pages), 0}};
}

bool batch_take(jocus_bytes *journal, struct batch *batch)
{
    return keep_take(journal, &batch->unit) && keep_take(journal, &batch->count) &&
           keep_take_bytes(journal, &batch->lines);
}

uint64_t ledger_found_before(const struct ledger *ledger)
{
    uint64_t found = ledger->found;
    jocus_bytes journal = {text_string(&ledger->journal), ledger->journal.size};
    for (struct batch batch; batch_take(&journal, &batch);) {
        found -= batch.count;
    }
    return found;
}

void ledger_save(struct job *job, struct ledger *ledger, struct ledger_keys *keys)
{
    if (!keep_worthwhile(job) || ledger->is_too_long) {
        return;
    }
    struct text value = text_new(job);
    keep_put(&value, ledger->next_unit);
    keep_put(&value, ledger->found);
    keep_put(&value, ledger->is_cut_up);
    keep_put(&value, ledger->open);
    for (size_t i = 0; i < ledger->open; i++) {
        const struct unit *unit = &ledger->units.items[i];
        put_batch(&value, &(struct batch){unit->number, unit->found, {unit->lines.items, unit->lines.count}});
        keep_put(&value, unit->cursor.is_done);
        keep_put(&value, unit->cursor.floor);
        keep_put(&value, unit->cursor.depth);
        for (uint32_t depth = 0; depth <= unit->cursor.depth; depth++) {
            keep_put(&value, unit->cursor.choices[depth]);
        }
    }
    text_add_bytes(&value, text_string(&ledger->journal), ledger->journal.size);
    jocus_bytes bytes = {value.bytes, value.size};
    if (ledger->has_lines) {
        relay_save(job, &keys->pages, ledger->page, bytes, ledger->next_unit + ledger->found);
    } else {
        keep_advance(job, keys->key, bytes, KEEP_BY_FIRST_NUMBER);
    }
    text_free(&value);
    ledger_turn_page(ledger);
}

/* batch_split counts on this. */
static bool has_its_lines(struct batch batch)
{
    uint64_t lines = 0;
    for (size_t i = 0; i < batch.lines.size; i++) {
        lines += batch.lines.data[i] == '\n';
    }
    return lines == batch.count &&
           (lines == 0 ? batch.lines.size == 0 : batch.lines.data[batch.lines.size - 1] == '\n');
}

static bool take_unit(struct job *job, struct ledger *ledger, jocus_bytes *value)
{
    struct unit *unit = open_unit(job, ledger);
    struct batch batch;
    uint32_t is_done = 0;
    if (!unit || !batch_take(value, &batch) || (ledger->has_lines && !has_its_lines(batch)) ||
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

/* Fills a ledger that has only its page. End it even if this fails. */
static bool load_page(struct job *job, struct ledger *stored, struct ledger_keys *keys)
{
    jocus_key key = relay_key(job, &keys->pages, stored->page);
    jocus_bytes value = {0};
    uint32_t is_cut_up = 0;
    uint32_t open = 0;
    bool is_sound = keep_load(job, key.part == 0 ? keys->key : key, &value) &&
                    keep_take(&value, &stored->next_unit) && keep_take(&value, &stored->found) &&
                    keep_take_below(&value, 2, &is_cut_up) && keep_take_below(&value, NO_NUMBER, &open);
    while (is_sound && stored->open < open) {
        is_sound = take_unit(job, stored, &value);
    }
    stored->is_cut_up = is_cut_up;
    text_add_bytes(&stored->journal, value.data, value.size);
    for (struct batch batch; is_sound && value.size > 0;) {
        is_sound = batch_take(&value, &batch) && has_its_lines(batch);
    }
    return is_sound && job_ok(job);
}

bool ledger_load(struct job *job, struct ledger *ledger, struct ledger_keys *keys)
{
    for (unsigned page = ledger->page;; page++) {
        struct ledger stored = {.most_depth = ledger->most_depth,
                                .has_lines = ledger->has_lines,
                                .journal = text_new(job),
                                .page = page,
                                .earlier_bytes = ledger->earlier_bytes};
        bool is_sound =
            load_page(job, &stored, keys) && (page == 0 || ledger_found_before(&stored) <= ledger->found);
        bool is_further = is_sound && stored.next_unit >= ledger->next_unit && stored.found >= ledger->found;
        bool has_sequel = is_sound && stored.journal.size >= PAGE_BYTES;
        struct ledger *spent = is_further ? ledger : &stored;
        ledger_end(spent);
        text_free(&spent->journal);
        if (is_further) {
            *ledger = stored;
        }
        if (is_further || !has_sequel) {
            return is_further;
        }
    }
}
