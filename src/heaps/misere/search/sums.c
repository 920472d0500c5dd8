#include "heaps/misere/search/sums.h"

#include "core/keep.h"

struct terms sums_terms(const struct sums *sums, uint32_t sum)
{
    size_t size = 0;
    const struct term *items = interner_key(&sums->keys, sum, &size);
    return (struct terms){items, size / sizeof *items};
}

uint32_t sums_nim_value(const struct sums *sums, struct terms terms)
{
    uint32_t value = 0;
    for (size_t i = 0; i < terms.count; i++) {
        value ^= terms.items[i].copies % 2 * sums->pieces.nim_values.items[terms.items[i].piece];
    }
    return value;
}

bool sums_next_move(const struct sums *sums, struct move_cursor *cursor, struct piece_move *move)
{
    struct terms terms = sums_terms(sums, cursor->sum);
    for (; cursor->term < terms.count; cursor->term++, cursor->option = 0) {
        move->piece = terms.items[cursor->term].piece;
        struct piece_options options = pieces_options(&sums->pieces, move->piece);
        if (cursor->option < options.count) {
            move->option = options.items[cursor->option++];
            return true;
        }
    }
    return false;
}

/* Drafts the sum of two lists, less one of the piece `taken`. The second list may name a piece twice. */
static bool draft(struct job *job, struct sums *sums, struct terms one, struct terms other, uint32_t taken)
{
    sums->draft.count = 0;
    if (!array_reserve(job, &sums->draft, one.count + other.count + 1)) {
        return false;
    }
    for (size_t i = 0, j = 0; i < one.count || j < other.count;) {
        bool from_one = j == other.count || (i < one.count && one.items[i].piece >= other.items[j].piece);
        struct term term = from_one ? one.items[i++] : other.items[j++];
        while (j < other.count && other.items[j].piece == term.piece) {
            term.copies += other.items[j++].copies;
        }
        term.copies -= term.piece == taken;
        term.copies = term.piece == PIECE_STAR ? term.copies % 2 : term.copies;
        if (term.piece != PIECE_NOTHING && term.copies > 0) {
            sums->draft.items[sums->draft.count++] = term;
        }
    }
    return true;
}

bool sums_draft_piece(struct job *job, struct sums *sums, uint32_t piece)
{
    return draft(job, sums, (struct terms){&(struct term){piece, 1}, 1}, (struct terms){0}, PIECE_NOTHING);
}

bool sums_draft_both(struct job *job, struct sums *sums, uint32_t one, uint32_t other)
{
    return draft(job, sums, sums_terms(sums, one), sums_terms(sums, other), PIECE_NOTHING);
}

bool sums_draft_move(struct job *job, struct sums *sums, uint32_t sum, struct piece_move move)
{
    struct term left[] = {{move.option.right, 1}, {move.option.left, 1}};
    return draft(job, sums, sums_terms(sums, sum), (struct terms){left, COUNT_OF(left)}, move.piece);
}

bool sums_number_draft(struct job *job, struct sums *sums, uint32_t *sum)
{
    return interner_add(job, &sums->keys, sums->draft.items, sums->draft.count * sizeof(struct term), sum);
}

void sums_put(const struct sums *sums, uint32_t sum, struct text *records)
{
    struct terms terms = sums_terms(sums, sum);
    keep_put(records, terms.count);
    for (size_t i = 0; i < terms.count; i++) {
        keep_put(records, terms.items[i].piece);
        keep_put(records, terms.items[i].copies);
    }
}

bool sums_take_draft(struct job *job, struct sums *sums, jocus_bytes *records)
{
    uint32_t count = 0;
    sums->draft.count = 0;
    bool is_whole =
        keep_take_below(records, records->size, &count) && array_reserve(job, &sums->draft, count);
    while (is_whole && sums->draft.count < count) {
        struct term *term = &sums->draft.items[sums->draft.count++];
        is_whole = keep_take_below(records, UINT32_MAX, &term->piece) &&
                   keep_take_below(records, UINT32_MAX, &term->copies);
    }
    return is_whole;
}
