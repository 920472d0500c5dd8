/*
 * A genus follows from those of the options. Exponent k is the least number that is not exponent k of an
 * option, nor what a move in a *2 gives: exponent k - 1, or that with its last bit flipped.
 *
 * The genus of a sum does not follow from those of its parts, unless all of them are tame. So the search
 * goes through every position below a heap that has a wild piece in it.
 *
 * The store gets a journal of those positions: each is its sum, the length of its symbol, and the symbol.
 */
#include "heaps/misere/search/genus.h"

#include "core/journal.h"
#include "heaps/misere/search/sums.h"

enum { UNKNOWN = UINT32_MAX, POLLED_MOVES = 1 << 13, SHORTEST_SYMBOL = 3 };

struct frame {
    struct move_cursor cursor;
    size_t first_option; /* in `options` */
};

/* A symbol is the number of a list: the nim value, then the exponents. */
struct genus_table {
    struct job *job;
    const struct heap_rules *rules;
    struct sums sums;
    piece_array heaps;
    struct interner symbols;
    ARRAY(uint32_t) sum_symbols;
    ARRAY(bool) fickle; /* for each piece below the first wild one: whether it is like heaps of one token */
    ARRAY(struct frame) stack;
    ARRAY(uint32_t) options; /* the symbols of the moves tried so far, frame after frame */
    ARRAY(uint32_t) draft;
    mex_flags reached;
    uint64_t moves;
    struct journal journal;
};

uint32_t genus_exponent(struct genus genus, size_t index)
{
    return genus.exponents[index < genus.count ? index : genus.count - 2 + (index - genus.count) % 2];
}

/* The genus of Nim with heaps of one token only: 0^120 or 1^031. */
static bool is_fickle(struct genus genus)
{
    uint32_t value = genus.nim_value;
    return value < 2 && genus.count == 3 && genus.exponents[0] == (value ^ 1) &&
           genus.exponents[1] == (value ^ 2) && genus.exponents[2] == value;
}

bool genus_is_tame(struct genus genus)
{
    return is_fickle(genus) || (genus.count == 2 && genus.exponents[0] == genus.nim_value &&
                                genus.exponents[1] == (genus.nim_value ^ 2));
}

void genus_spell(struct genus genus, struct text *text)
{
    text_add_number(text, genus.nim_value);
    text_add_char(text, '^');
    for (size_t i = 0; i < genus.count; i++) {
        text_format(text, genus.exponents[i] > 9 ? "(%u)" : "%u", (unsigned)genus.exponents[i]);
    }
}

static struct genus genus_of(const struct genus_table *table, uint32_t symbol)
{
    size_t size = 0;
    const uint32_t *list = interner_key(&table->symbols, symbol, &size);
    return (struct genus){list[0], list + 1, size / sizeof *list - 1};
}

/* The symbol of the drafted sum, all of whose pieces are tame. The empty sum is fickle. */
static bool tame_symbol(struct genus_table *table, uint32_t *symbol)
{
    struct terms terms = sums_draft(&table->sums);
    uint32_t value = sums_nim_value(&table->sums, terms);
    bool fickle = true;
    for (size_t i = 0; i < terms.count; i++) {
        fickle = fickle && table->fickle.items[terms.items[i].piece];
    }
    uint32_t list[] = {value, value ^ fickle, value ^ 2, value};
    return interner_add(table->job, &table->symbols, list, sizeof list - (fickle ? 0 : sizeof *list), symbol);
}

/* Appends the next exponent to the draft. `options` has `count` symbols. */
static bool add_exponent(struct genus_table *table, const uint32_t *options, size_t count)
{
    size_t index = table->draft.count - 1;
    if (!mex_begin(table->job, &table->reached, count + 2)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        mex_add(&table->reached, genus_exponent(genus_of(table, options[i]), index));
    }
    if (index > 0) {
        mex_add(&table->reached, table->draft.items[index]);
        mex_add(&table->reached, table->draft.items[index] ^ 1);
    }
    return array_push(table->job, &table->draft, mex_of(&table->reached));
}

static bool symbol_from_options(struct genus_table *table, struct frame frame, uint32_t *symbol)
{
    const uint32_t *options = table->options.items + frame.first_option;
    size_t count = table->options.count - frame.first_option;
    size_t settled = 0; /* from this many exponents on, all the options alternate */
    for (size_t i = 0; i < count; i++) {
        size_t length = genus_of(table, options[i]).count;
        settled = length > settled ? length : settled;
    }
    table->draft.count = 0;
    uint32_t nim_value = sums_nim_value(&table->sums, sums_terms(&table->sums, frame.cursor.sum));
    bool going = array_push(table->job, &table->draft, nim_value);
    size_t last = 0;
    while (going && (last <= settled || table->draft.items[last] != table->draft.items[last - 2])) {
        going = add_exponent(table, options, count);
        last++;
    }
    while (going && last > 2 && table->draft.items[last] == table->draft.items[last - 2]) {
        last--;
    }
    return going && interner_add(table->job, &table->symbols, table->draft.items,
                                 (last + 1) * sizeof(uint32_t), symbol);
}

/* Gives the frame on top an option. Few symbols occur, so a scan keeps its list short. */
static bool add_option(struct genus_table *table, uint32_t symbol)
{
    size_t first = table->stack.count > 0 ? table->stack.items[table->stack.count - 1].first_option : 0;
    for (size_t i = first; i < table->options.count; i++) {
        if (table->options.items[i] == symbol) {
            return true;
        }
    }
    return array_push(table->job, &table->options, symbol);
}

static bool number_draft(struct genus_table *table, uint32_t *sum)
{
    return sums_number_draft(table->job, &table->sums, sum) &&
           (*sum < table->sum_symbols.count || array_push(table->job, &table->sum_symbols, UNKNOWN));
}

static void put_position(const struct genus_table *table, uint32_t sum, struct text *records)
{
    struct genus genus = genus_of(table, table->sum_symbols.items[sum]);
    sums_put(&table->sums, sum, records);
    keep_put(records, genus.count + 1);
    keep_put(records, genus.nim_value);
    for (size_t i = 0; i < genus.count; i++) {
        keep_put(records, genus.exponents[i]);
    }
}

/* False at the end of the records, or at anything that is not a position. */
static bool take_position(struct genus_table *table, jocus_bytes *records)
{
    uint32_t length = 0;
    uint32_t sum = 0;
    bool is_whole = sums_take_draft(table->job, &table->sums, records) &&
                    keep_take_below(records, records->size, &length) && length >= SHORTEST_SYMBOL;
    for (table->draft.count = 0; is_whole && table->draft.count < length;) {
        uint32_t number = 0;
        is_whole =
            keep_take_below(records, UINT32_MAX, &number) && array_push(table->job, &table->draft, number);
    }
    return is_whole && number_draft(table, &sum) &&
           interner_add(table->job, &table->symbols, table->draft.items, length * sizeof(uint32_t),
                        &table->sum_symbols.items[sum]);
}

/* Reads on in the journal, or adds to it. False once the job has failed. */
static bool look_round(struct genus_table *table)
{
    jocus_bytes records;
    if (job_poll(table->job) && journal_read_if_worthwhile(&table->journal, &records)) {
        while (take_position(table, &records)) {
        }
    }
    if (journal_due(&table->journal)) {
        genus_table_save(table);
    }
    return job_ok(table->job);
}

void genus_table_save(struct genus_table *table)
{
    journal_save(&table->journal);
}

/* Adds the drafted sum's symbol to the options if it is known, and else opens a frame to find it. */
static bool visit_draft(struct genus_table *table)
{
    uint32_t symbol = 0;
    if (greatest_piece(sums_draft(&table->sums)) < table->fickle.count) {
        return tame_symbol(table, &symbol) && add_option(table, symbol);
    }
    uint32_t sum = 0;
    if (!number_draft(table, &sum)) {
        return false;
    }
    symbol = table->sum_symbols.items[sum];
    return symbol != UNKNOWN
               ? add_option(table, symbol)
               : array_push(table->job, &table->stack, (struct frame){{sum}, table->options.count});
}

static bool advance(struct genus_table *table)
{
    struct frame *frame = &table->stack.items[table->stack.count - 1];
    struct piece_move move = {0};
    if (sums_next_move(&table->sums, &frame->cursor, &move)) {
        return sums_draft_move(table->job, &table->sums, frame->cursor.sum, move) && visit_draft(table);
    }
    uint32_t *symbol = &table->sum_symbols.items[frame->cursor.sum];
    if (!symbol_from_options(table, *frame, symbol)) {
        return false;
    }
    struct text *records = journal_records(&table->journal);
    if (records) {
        put_position(table, frame->cursor.sum, records);
    }
    table->options.count = frame->first_option;
    table->stack.count--;
    return add_option(table, *symbol);
}

struct genus_table *genus_table_new(struct job *job, const struct heap_rules *rules)
{
    struct genus_table *table = job_alloc(job, 1, sizeof *table);
    if (!table) {
        return NULL;
    }
    *table = (struct genus_table){
        .job = job,
        .rules = rules,
        .journal = journal_new(job, (jocus_key){"misere-genera", rules->key, 0}, JOURNAL_ANY_ORDER)};
    return array_push(job, &table->fickle, true) ? table : NULL;
}

bool genus_next_heap(struct genus_table *table, struct genus *genus)
{
    struct job *job = table->job;
    if (!job_poll(job) || !pieces_add_heap(job, &table->sums.pieces, table->rules, &table->heaps)) {
        return false;
    }
    uint32_t piece = table->heaps.items[table->heaps.count - 1];
    table->options.count = 0;
    bool going = sums_draft_piece(job, &table->sums, piece) && visit_draft(table);
    while (going && table->stack.count > 0) {
        going = advance(table) && (++table->moves % POLLED_MOVES != 0 || look_round(table));
    }
    if (!going) {
        return false;
    }
    *genus = genus_of(table, table->options.items[0]);
    return piece != table->fickle.count || !genus_is_tame(*genus) ||
           array_push(job, &table->fickle, is_fickle(*genus));
}
