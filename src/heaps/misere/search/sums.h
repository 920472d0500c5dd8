/* Positions as sums of pieces, numbered as they are met, for the searches that visit them one by one. */
#ifndef JOCUS_HEAPS_MISERE_SEARCH_SUMS_H
#define JOCUS_HEAPS_MISERE_SEARCH_SUMS_H

#include "core/text.h"
#include "heaps/misere/pieces.h"

/* A sum is a list of these, the greatest piece first. It leaves out PIECE_NOTHING and pairs of stars. */
struct term {
    uint32_t piece, copies;
};

/* Borrowed until a sum is added. */
struct terms {
    const struct term *items;
    size_t count;
};

/* Zeroed, it is empty. A sum is put together in the draft, and then looked at or numbered. */
struct sums {
    struct pieces pieces;
    struct interner keys;
    ARRAY(struct term) draft;
};

/* A place in the list of a sum's moves. Zeroed but for the sum, it is before the first. */
struct move_cursor {
    uint32_t sum, term, option;
};

/* One of `piece` becomes `option`. */
struct piece_move {
    uint32_t piece;
    struct piece_option option;
};

struct terms sums_terms(const struct sums *sums, uint32_t sum);
/* In normal play. */
uint32_t sums_nim_value(const struct sums *sums, struct terms terms);

/* False after the last move. Moves in greater pieces come first. */
bool sums_next_move(const struct sums *sums, struct move_cursor *cursor, struct piece_move *move);

/* Each of these replaces the draft. */
bool sums_draft_piece(struct job *job, struct sums *sums, uint32_t piece);
bool sums_draft_both(struct job *job, struct sums *sums, uint32_t one, uint32_t other);
bool sums_draft_move(struct job *job, struct sums *sums, uint32_t sum, struct piece_move move);

static inline struct terms sums_draft(const struct sums *sums)
{
    return (struct terms){sums->draft.items, sums->draft.count};
}

/* The sum is new exactly when `keys.count` grows. */
bool sums_number_draft(struct job *job, struct sums *sums, uint32_t *sum);

/* In the store a sum is its count of terms, and the piece and the copies of each. */
void sums_put(const struct sums *sums, uint32_t sum, struct text *records);
/* Replaces the draft, which may then have pieces that are not tabled yet. False if it is cut short. */
bool sums_take_draft(struct job *job, struct sums *sums, jocus_bytes *records);

static inline uint32_t greatest_piece(struct terms terms)
{
    return terms.count > 0 ? terms.items[0].piece : PIECE_NOTHING;
}

#endif
