/*
 * Heaps as abstract games. A piece is a set of options, and an option is a pair of smaller pieces.
 *
 * Heaps that no misère sum can tell apart often share a piece: in 0.07, heaps 2 and 3 do, and so do heaps
 * 0, 1 and 5. Everything costly is then done once a piece and not once a heap.
 */
#ifndef JOCUS_HEAPS_MISERE_PIECES_H
#define JOCUS_HEAPS_MISERE_PIECES_H

#include "core/interner.h"
#include "heaps/misere/mex.h"
#include "heaps/rules/rules.h"

enum {
    PIECE_NOTHING = 0, /* has no move */
    PIECE_STAR = 1     /* has one move, to nothing; two of these cancel */
};

struct piece_option {
    uint32_t left, right; /* left <= right */
};

/* Borrowed until a piece is added. */
struct piece_options {
    const struct piece_option *items;
    size_t count;
};

/* Zeroed, it is empty. Pieces are numbered as they arrive, so the same heaps give the same numbers. */
struct pieces {
    struct interner lists;      /* each piece's options, ascending */
    ARRAY(uint32_t) nim_values; /* in normal play */
    ARRAY(int64_t) first_heaps; /* the heap that brought each piece */
    heap_option_array moves;    /* this and the rest are scratch */
    ARRAY(struct piece_option) draft;
    mex_flags reached;
};

/* The pieces of one game's heaps 0, 1, 2... */
typedef ARRAY(uint32_t) piece_array;

/* Appends the piece of the game's next heap to `heaps`. */
bool pieces_add_heap(struct job *job, struct pieces *pieces, const struct heap_rules *rules,
                     piece_array *heaps);

static inline struct piece_options pieces_options(const struct pieces *pieces, uint32_t piece)
{
    size_t size = 0;
    const struct piece_option *items = interner_key(&pieces->lists, piece, &size);
    return (struct piece_options){items, size / sizeof *items};
}

#endif
