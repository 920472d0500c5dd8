/*
 * The parts of a game's entry, each true on its own:
 *
 *     0      the preperiod and the period
 *     1      a window: the mask, the tally, and a table whose middle has been dropped. It is
 *            from before any period was proved, so that a run which goes on from it finds that too
 *     2...   the values, a fixed number in each part but the last
 */
#include "heaps/grundy/saved.h"

#include "core/keep.h"
#include "core/number.h"

enum { PERIOD_PART, WINDOW_PART, FIRST_VALUES_PART };

enum {
    PART_VALUES = 1 << 21,
    BLOCK = 1024,
    ONE_BYTE = 0x80,     /* LEB128 takes one byte below this */
    LOADED_PER_KEPT = 16 /* where memory is to stay bounded, so is a helping */
};

static jocus_key key_of(const struct grundy_sequence *sequence, size_t part)
{
    return (jocus_key){"grundy", sequence->table.rules->key, (unsigned)part};
}

/* In the games that reach billions of values nearly all are one byte each, so runs of those go in blocks. */

static void put_values(struct text *bytes, const uint16_t *values, size_t count)
{
    for (size_t size = 0; count > 0; count -= size, values += size) {
        char block[BLOCK];
        unsigned all = 0;
        size = lesser(count, BLOCK);
        for (size_t i = 0; i < size; i++) {
            block[i] = (char)values[i];
            all |= values[i];
        }
        text_add_bytes(bytes, block, all < ONE_BYTE ? size : 0);
        for (size_t i = 0; all >= ONE_BYTE && i < size; i++) {
            keep_put(bytes, values[i]);
        }
    }
}

/* False unless the next `size` numbers are one byte each. */
static bool take_block(jocus_bytes *bytes, uint16_t *values, size_t size)
{
    const unsigned char *block = (const unsigned char *)bytes->data;
    unsigned all = 0;
    for (size_t i = 0; i < size; i++) {
        all |= block[i];
    }
    if (all >= ONE_BYTE) {
        return false;
    }
    for (size_t i = 0; i < size; i++) {
        values[i] = block[i];
    }
    *bytes = (jocus_bytes){bytes->data + size, bytes->size - size};
    return true;
}

/* Returns how many there were, up to `most`. */
static size_t take_values(jocus_bytes *bytes, uint16_t *values, size_t most)
{
    size_t count = 0;
    while (count < most && bytes->size > 0) {
        size_t end = count + lesser(lesser(most - count, bytes->size), BLOCK);
        if (take_block(bytes, values + count, end - count)) {
            count = end;
        }
        for (uint32_t value = 0; count < end; count++) {
            if (!keep_take_below(bytes, GRUNDY_VALUE_LIMIT, &value)) {
                return count;
            }
            values[count] = (uint16_t)value;
        }
    }
    return count;
}

static void save_part(const struct grundy_sequence *sequence, size_t part, struct text *bytes)
{
    if (job_ok(bytes->job)) {
        keep_advance(bytes->job, key_of(sequence, part), (jocus_bytes){bytes->bytes, bytes->size},
                     part < FIRST_VALUES_PART ? KEEP_BY_FIRST_NUMBER : KEEP_BY_SIZE);
    }
    text_cut(bytes, 0);
}

/* The numbers that open a window. */
enum {
    LAST,
    INTACT,
    COUNT,
    MASK,
    BY_PARITY,
    TAKE_PARITY,
    GREATEST,
    GREATEST_AT,
    LAST_ZERO,
    ZEROS,
    COUNTS,
    FIELDS
};

static void save_window(const struct grundy_sequence *sequence, struct text *bytes)
{
    const struct grundy_table *table = &sequence->table;
    const struct grundy_tally *tally = &sequence->tally;
    size_t latest = 2 * table->intact + (table->count - table->intact) % 2;
    int64_t fields[FIELDS] = {[LAST] = tally->last,
                              [INTACT] = (int64_t)table->intact,
                              [COUNT] = (int64_t)(table->intact + latest),
                              [MASK] = table->space.mask,
                              [BY_PARITY] = table->space.by_parity,
                              [TAKE_PARITY] = table->space.take_parity,
                              [GREATEST] = tally->greatest,
                              [GREATEST_AT] = tally->greatest_at,
                              [LAST_ZERO] = tally->last_zero,
                              [ZEROS] = (int64_t)tally->zeros_listed,
                              [COUNTS] = (int64_t)tally->counts.count};
    keep_put_numbers(bytes, fields, FIELDS);
    keep_put_numbers(bytes, tally->zeros, tally->zeros_listed);
    keep_put_numbers(bytes, tally->counts.items, tally->counts.count);
    put_values(bytes, table->values, table->intact);
    put_values(bytes, table->values + table->count - latest, latest);
    save_part(sequence, WINDOW_PART, bytes);
}

static bool window_is_sound(const int64_t *fields, size_t size)
{
    int64_t counts = fields[COUNTS];
    return fields[INTACT] > 0 && fields[COUNT] >= 3 * fields[INTACT] && fields[COUNT] <= (int64_t)size &&
           fields[COUNT] <= fields[LAST] + 1 && fields[ZEROS] <= TALLY_ZEROS &&
           2 * fields[GREATEST] + 1 < counts && counts <= 2 * (int64_t)GRUNDY_VALUE_LIMIT &&
           (counts & (counts - 1)) == 0 && fields[MASK] > 0 && fields[MASK] < counts / 2;
}

static bool load_window(struct job *job, int64_t last, struct grundy_sequence *sequence,
                        struct grundy_saving *saving)
{
    jocus_bytes bytes;
    int64_t fields[FIELDS];
    if (!keep_load(job, key_of(sequence, WINDOW_PART), &bytes) ||
        !keep_take_numbers(&bytes, fields, FIELDS, HEAP_MOST) || !window_is_sound(fields, bytes.size)) {
        return false;
    }
    /* A window that this run has met before leads only to the heap that needed what was dropped. */
    bool is_new = fields[LAST] > saving->window;
    saving->window = greatest_of(saving->window, fields[LAST]);
    if (!is_new || fields[LAST] > last || fields[LAST] <= sequence->tally.last) {
        return false;
    }
    struct grundy_tally tally = {.last = fields[LAST],
                                 .greatest = fields[GREATEST],
                                 .greatest_at = fields[GREATEST_AT],
                                 .zeros_listed = (size_t)fields[ZEROS],
                                 .last_zero = fields[LAST_ZERO]};
    struct grundy_table table = {
        .rules = sequence->table.rules,
        .count = (size_t)fields[COUNT],
        .ceiling = 1,
        .space = {(unsigned)fields[MASK], fields[BY_PARITY] != 0, fields[TAKE_PARITY] != 0},
        .intact = (size_t)fields[INTACT]};
    if (!array_reserve(job, &tally.counts, (size_t)fields[COUNTS]) ||
        !grundy_make_room(job, &table, table.count)) {
        return false;
    }
    tally.counts.count = (size_t)fields[COUNTS];
    if (!keep_take_numbers(&bytes, tally.zeros, tally.zeros_listed, HEAP_MOST) ||
        !keep_take_numbers(&bytes, tally.counts.items, tally.counts.count, HEAP_MOST) ||
        take_values(&bytes, table.values, table.count) < table.count) {
        return false;
    }
    job_free(job, sequence->table.values);
    *sequence =
        (struct grundy_sequence){.table = table, .dropped = tally.last + 1 - fields[COUNT], .tally = tally};
    return true;
}

static bool load_values(struct job *job, size_t wanted, struct grundy_sequence *sequence,
                        struct grundy_saving *saving)
{
    struct grundy_table *table = &sequence->table;
    jocus_bytes bytes;
    while (saving->values < wanted && saving->values % PART_VALUES == 0 &&
           keep_load(job, key_of(sequence, FIRST_VALUES_PART + saving->values / PART_VALUES), &bytes)) {
        size_t most = (size_t)least_of(PART_VALUES, (int64_t)(wanted - saving->values));
        if (saving->values + most > table->count && !grundy_make_room(job, table, saving->values + most)) {
            return false;
        }
        /* The run's own values stay, since it has counted them and built on them. */
        size_t taken = 0;
        for (uint64_t value = 0;
             taken < most && saving->values + taken < table->count && keep_take(&bytes, &value);) {
            taken++;
        }
        taken += take_values(&bytes, table->values + saving->values + taken, most - taken);
        saving->values += taken;
        table->count = saving->values > table->count ? saving->values : table->count;
        if (taken == 0) {
            break;
        }
    }
    saving->has_more = saving->values == wanted;
    return true;
}

bool grundy_load(struct job *job, const struct grundy_request *request, struct grundy_sequence *sequence,
                 struct grundy_saving *saving)
{
    saving->looked = true;
    int64_t wanted = least_of(request->last + 1, GRUNDY_MOST_KEPT);
    if (request->forget > 0) {
        if (load_window(job, request->last, sequence, saving) || sequence->dropped > 0) {
            return job_ok(job);
        }
        wanted = least_of(wanted, 2 * (int64_t)saving->values +
                                      greatest_of(LOADED_PER_KEPT * (int64_t)request->forget, PART_VALUES));
    }
    if (!job_ok(job) || !load_values(job, (size_t)wanted, sequence, saving)) {
        return false;
    }
    jocus_bytes bytes;
    int64_t period[2];
    saving->period = keep_load(job, key_of(sequence, PERIOD_PART), &bytes) &&
                     keep_take_numbers(&bytes, period, 2, HEAP_MOST);
    if (saving->period && period[0] + period[1] <= (int64_t)sequence->table.count) {
        sequence->period = (struct heap_period){period[0], period[1]};
    }
    return job_ok(job);
}

static void save_values(const struct grundy_sequence *sequence, struct grundy_saving *saving,
                        struct text *bytes)
{
    struct heap_period period = sequence->period;
    int64_t needed = period.period > 0 ? period.preperiod + period.period : (int64_t)sequence->table.count;
    size_t end = (size_t)needed;
    while (!saving->has_more && saving->values < end) {
        size_t part = saving->values / PART_VALUES;
        saving->values = (size_t)least_of((int64_t)end, (int64_t)(part + 1) * PART_VALUES);
        put_values(bytes, sequence->table.values + part * PART_VALUES, saving->values - part * PART_VALUES);
        save_part(sequence, FIRST_VALUES_PART + part, bytes);
    }
}

void grundy_save(struct job *job, const struct grundy_sequence *sequence, struct grundy_saving *saving)
{
    /* A job of its own, since the caller's may have been interrupted. */
    struct job child;
    job_begin_child(&child, job);
    struct text bytes = text_new(&child);
    if (sequence->dropped == 0) {
        save_values(sequence, saving, &bytes);
    } else if (sequence->period.period == 0 && sequence->tally.last > saving->window &&
               sequence->tally.last + 1 == (int64_t)sequence->table.count + sequence->dropped) {
        save_window(sequence, &bytes);
        saving->window = sequence->tally.last;
    }
    if (sequence->period.period > 0 && !saving->period) {
        keep_put_numbers(&bytes, (int64_t[]){sequence->period.preperiod, sequence->period.period}, 2);
        save_part(sequence, PERIOD_PART, &bytes);
        saving->period = true;
    }
    job_end(&child);
}
