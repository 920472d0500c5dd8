/*
 * A position wins as soon as one move to a losing one is found, so the order of moves decides the cost. Most
 * misère losers have nim-sum 0, and those moves are tried first; the nim-sum decides nothing else.
 *
 * The store gets a journal of the solved positions, each as its outcome and its sum.
 */
#include "heaps/misere/search/search.h"

#include "core/journal.h"
#include "core/number.h"
#include "heaps/misere/search/sums.h"

enum { STEP_WORK = 1 << 20, MOVE_WORK = 150 };

enum outcome { UNKNOWN, LOSES, WINS };

struct frame {
    struct move_cursor cursor;
    uint32_t nim_value;
    bool second_round; /* the moves to other nim-sums than 0 */
    bool exhaustive;   /* go on after a winning move */
    bool wins;
};

struct game_pieces {
    const struct heap_rules *rules;
    int64_t largest;
    piece_array heaps;
};

struct search {
    struct job *job;
    const struct quotient *quotient;
    ARRAY(struct game_pieces) games;
    size_t tabled_games;
    ARRAY(struct heap) start;
    bool started;

    struct sums sums;
    ARRAY(uint8_t) outcomes; /* enum outcome, by sum */
    ARRAY(struct frame) stack;
    uint64_t work;

    struct journal journal;
};

static bool number_draft(struct search *search, uint32_t *sum)
{
    return sums_number_draft(search->job, &search->sums, sum) &&
           (*sum < search->outcomes.count || array_push(search->job, &search->outcomes, UNKNOWN));
}

/* False at the end of the records, or at anything that is not a position. */
static bool take_position(struct search *search, jocus_bytes *records)
{
    uint32_t outcome = 0;
    uint32_t sum = 0;
    if (!keep_take_below(records, WINS + 1, &outcome) || outcome == UNKNOWN ||
        !sums_take_draft(search->job, &search->sums, records)) {
        return false;
    }
    if (greatest_piece(sums_draft(&search->sums)) >= search->sums.pieces.lists.count) {
        return true;
    }
    if (!number_draft(search, &sum)) {
        return false;
    }
    search->outcomes.items[sum] = (uint8_t)outcome;
    return true;
}

void search_save(struct search *search)
{
    journal_save(&search->journal);
}

/* Pieces are numbered in the order of their first heaps, so a quotient covers those up to some number. */
static enum outcome outcome_by_quotient(const struct search *search, struct terms terms)
{
    const struct quotient *quotient = search->quotient;
    const int64_t *heaps = search->sums.pieces.first_heaps.items;
    if (!quotient || !quotient_covers(quotient, heaps[greatest_piece(terms)])) {
        return UNKNOWN;
    }
    uint16_t value = MONOID_ONE;
    for (size_t i = 0; i < terms.count; i++) {
        uint16_t power = quotient_value(quotient, heaps[terms.items[i].piece]);
        for (uint32_t copies = terms.items[i].copies; copies > 0; copies /= 2) {
            value = copies % 2 ? monoid_product(&quotient->monoid, value, power) : value;
            power = copies > 1 ? monoid_product(&quotient->monoid, power, power) : power;
        }
    }
    return quotient->monoid.elements.items[value].loses ? LOSES : WINS;
}

static bool open_frame(struct search *search, uint32_t sum, bool exhaustive)
{
    uint32_t nim_value = sums_nim_value(&search->sums, sums_terms(&search->sums, sum));
    return array_push(search->job, &search->stack,
                      (struct frame){.cursor.sum = sum, .nim_value = nim_value, .exhaustive = exhaustive});
}

static bool close_frame(struct search *search)
{
    struct frame frame = search->stack.items[--search->stack.count];
    search->outcomes.items[frame.cursor.sum] = frame.wins ? WINS : LOSES;
    if (search->stack.count > 0 && !frame.wins) {
        search->stack.items[search->stack.count - 1].wins = true;
    }
    struct text *records = journal_records(&search->journal);
    if (records) {
        keep_put(records, frame.wins ? WINS : LOSES);
        sums_put(&search->sums, frame.cursor.sum, records);
    }
    return job_ok(search->job);
}

static bool next_move(struct search *search, struct frame *frame, struct piece_move *move)
{
    const uint32_t *values = search->sums.pieces.nim_values.items;
    for (;;) {
        search->work += 10;
        if (sums_next_move(&search->sums, &frame->cursor, move)) {
            uint32_t change = values[move->piece] ^ values[move->option.left] ^ values[move->option.right];
            if ((change != frame->nim_value) == frame->second_round) {
                return true;
            }
        } else if (frame->second_round) {
            return false;
        } else {
            frame->second_round = true;
            frame->cursor.term = 0;
        }
    }
}

/* Tries one more move of the position on top of the stack. */
static bool advance(struct search *search)
{
    struct frame *frame = &search->stack.items[search->stack.count - 1];
    struct piece_move move = {0};
    if ((frame->wins && !frame->exhaustive) || !next_move(search, frame, &move)) {
        return close_frame(search);
    }
    if (!sums_draft_move(search->job, &search->sums, frame->cursor.sum, move)) {
        return false;
    }
    search->work += MOVE_WORK + 4 * (uint64_t)search->sums.draft.count;
    enum outcome outcome = outcome_by_quotient(search, sums_draft(&search->sums));
    if (outcome == UNKNOWN) {
        uint32_t sum = 0;
        if (!number_draft(search, &sum)) {
            return false;
        }
        outcome = search->outcomes.items[sum];
        if (outcome == UNKNOWN) {
            return open_frame(search, sum, false);
        }
    }
    frame->wins = frame->wins || outcome == LOSES;
    return true;
}

static bool open_start(struct search *search)
{
    uint32_t sum = 0;
    if (!sums_draft_piece(search->job, &search->sums, PIECE_NOTHING) || !number_draft(search, &sum)) {
        return false;
    }
    search->outcomes.items[SEARCH_EMPTY] = WINS;
    for (size_t i = 0; i < search->start.count; i++) {
        uint32_t heap = 0;
        if (!search_heap(search, search->start.items[i], &heap) || !search_join(search, sum, heap, &sum)) {
            return false;
        }
    }
    search->started = true;
    return sum == SEARCH_EMPTY || open_frame(search, sum, true);
}

/* The steps before the search itself: a piece for each heap, then the first position. */
static bool prepare(struct search *search)
{
    if (search->tabled_games == search->games.count) {
        return open_start(search);
    }
    struct game_pieces *game = &search->games.items[search->tabled_games];
    if (!pieces_add_heap(search->job, &search->sums.pieces, game->rules, &game->heaps)) {
        return false;
    }
    search->tabled_games += (int64_t)game->heaps.count > game->largest;
    search->work += MOVE_WORK * (1 + (uint64_t)search->sums.pieces.moves.count);
    return true;
}

bool search_is_done(const struct search *search)
{
    return search->started && search->stack.count == 0;
}

bool search_step(struct search *search, uint64_t *work)
{
    jocus_bytes records;
    if (search->started && journal_read_if_worthwhile(&search->journal, &records)) {
        while (take_position(search, &records)) {
        }
    }
    search->work = 0;
    bool going = job_ok(search->job);
    while (going && search->work < STEP_WORK && !search_is_done(search)) {
        going = search->started ? advance(search) : prepare(search);
    }
    *work += search->work;
    return going;
}

/* The numbers of a game's pieces depend on how many heaps of the earlier games were tabled. */
static jocus_key key_of(const struct search *search)
{
    struct text subject = text_new(search->job);
    for (size_t i = 0; i < search->games.count; i++) {
        text_add(&subject, search->games.items[i].rules->key);
        if (i + 1 < search->games.count) {
            text_add(&subject, " to ");
            text_add_number(&subject, search->games.items[i].largest);
            text_add(&subject, " + ");
        }
    }
    return (jocus_key){"misere-positions", text_string(&subject), 0};
}

struct search *search_new(struct job *job, const struct heap_position *position,
                          const struct quotient *quotient)
{
    struct search *search = job_alloc(job, 1, sizeof *search);
    if (!search) {
        return NULL;
    }
    *search = (struct search){.job = job, .quotient = quotient};
    for (size_t i = 0; i < position->games.count; i++) {
        if (!array_push(job, &search->games, (struct game_pieces){.rules = &position->games.items[i]})) {
            return NULL;
        }
    }
    for (size_t i = 0; i < position->heaps.count; i++) {
        struct heap heap = position->heaps.items[i];
        struct game_pieces *game = &search->games.items[heap.game];
        game->largest = greatest_of(game->largest, heap.size);
        if (!array_push(job, &search->start, heap)) {
            return NULL;
        }
    }
    search->journal = journal_new(job, key_of(search), JOURNAL_ANY_ORDER);
    return job_ok(job) ? search : NULL;
}

bool search_heap(struct search *search, struct heap heap, uint32_t *position)
{
    uint32_t piece = search->games.items[heap.game].heaps.items[heap.size];
    return sums_draft_piece(search->job, &search->sums, piece) && number_draft(search, position);
}

bool search_join(struct search *search, uint32_t one, uint32_t other, uint32_t *position)
{
    return sums_draft_both(search->job, &search->sums, one, other) && number_draft(search, position);
}

bool search_loses(struct search *search, uint32_t position, bool *loses)
{
    uint8_t outcome = search->outcomes.items[position];
    if (outcome == UNKNOWN) {
        outcome = (uint8_t)outcome_by_quotient(search, sums_terms(&search->sums, position));
    }
    if (outcome == UNKNOWN) {
        uint64_t work = 0;
        bool going = open_frame(search, position, false);
        while (going && !search_is_done(search)) {
            going = search_step(search, &work) && job_poll(search->job);
            if (!going || journal_due(&search->journal)) {
                search_save(search);
            }
        }
        if (!going) {
            return false;
        }
        outcome = search->outcomes.items[position];
    }
    *loses = outcome == LOSES;
    return true;
}
