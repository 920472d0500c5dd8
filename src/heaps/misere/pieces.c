/*
 * Three facts let heaps share a piece, and each holds in every misère sum: games with equal options are
 * equal; two stars cancel; and a move that can be reversed changes nothing (Grundy and Smith).
 */
#include "heaps/misere/pieces.h"

#include <stdlib.h>

static int compare_options(const void *left, const void *right)
{
    const struct piece_option *a = left;
    const struct piece_option *b = right;
    if (a->right != b->right) {
        return a->right < b->right ? -1 : 1;
    }
    return (a->left > b->left) - (a->left < b->left);
}

static struct piece_option option_of(uint32_t one, uint32_t other)
{
    if (one == PIECE_STAR && other == PIECE_STAR) {
        return (struct piece_option){PIECE_NOTHING, PIECE_NOTHING};
    }
    return one <= other ? (struct piece_option){one, other} : (struct piece_option){other, one};
}

static bool draft_options(struct job *job, struct pieces *pieces, const struct heap_rules *rules,
                          const piece_array *heaps)
{
    pieces->draft.count = 0;
    if (!heap_options(job, rules, (int64_t)heaps->count, &pieces->moves) ||
        !array_reserve(job, &pieces->draft, pieces->moves.count + 1)) {
        return false;
    }
    struct piece_option *draft = pieces->draft.items;
    for (size_t i = 0; i < pieces->moves.count; i++) {
        struct heap_option move = pieces->moves.items[i];
        draft[i] = option_of(heaps->items[move.left], heaps->items[move.right]);
    }
    qsort(draft, pieces->moves.count, sizeof *draft, compare_options);
    for (size_t i = 0; i < pieces->moves.count; i++) {
        if (i == 0 || compare_options(&draft[i], &draft[pieces->draft.count - 1]) != 0) {
            draft[pieces->draft.count++] = draft[i];
        }
    }
    return true;
}

static bool leads_to(struct piece_options options, uint32_t piece)
{
    struct piece_option wanted = {PIECE_NOTHING, piece};
    return options.count > 0 &&
           bsearch(&wanted, options.items, options.count, sizeof wanted, compare_options) != NULL;
}

/* Whether `options` are those of `simpler`, and others from each of which one can move back to it. */
static bool reverses_to(const struct pieces *pieces, struct piece_options options, uint32_t simpler)
{
    struct piece_options kept = pieces_options(pieces, simpler);
    size_t matched = 0;
    for (size_t i = 0; i < options.count; i++) {
        struct piece_option option = options.items[i];
        if (matched < kept.count && compare_options(&option, &kept.items[matched]) == 0) {
            matched++;
        } else if (option.left != PIECE_NOTHING || !leads_to(pieces_options(pieces, option.right), simpler)) {
            return false;
        }
    }
    /* The mover wins with nothing on the table, so a game that equals nothing needs a winning move. */
    return matched == kept.count && (simpler != PIECE_NOTHING || leads_to(options, PIECE_STAR));
}

/* The greatest option is always one of the reversible ones, so the simpler game is among its options. */
static bool find_simpler(const struct pieces *pieces, struct piece_options options, uint32_t *simpler)
{
    if (options.count == 0) {
        return false;
    }
    struct piece_options candidates = pieces_options(pieces, options.items[options.count - 1].right);
    for (size_t i = 0; i < candidates.count; i++) {
        *simpler = candidates.items[i].right;
        if (candidates.items[i].left == PIECE_NOTHING && !leads_to(options, *simpler) &&
            reverses_to(pieces, options, *simpler)) {
            return true;
        }
    }
    return false;
}

static bool add_nim_value(struct job *job, struct pieces *pieces, struct piece_options options)
{
    if (!mex_begin(job, &pieces->reached, options.count)) {
        return false;
    }
    const uint32_t *values = pieces->nim_values.items;
    for (size_t i = 0; i < options.count; i++) {
        mex_add(&pieces->reached, values[options.items[i].left] ^ values[options.items[i].right]);
    }
    return array_push(job, &pieces->nim_values, mex_of(&pieces->reached));
}

bool pieces_add_heap(struct job *job, struct pieces *pieces, const struct heap_rules *rules,
                     piece_array *heaps)
{
    if (!draft_options(job, pieces, rules, heaps)) {
        return false;
    }
    struct piece_options options = {pieces->draft.items, pieces->draft.count};
    uint32_t piece = 0;
    if (!find_simpler(pieces, options, &piece) &&
        !interner_add(job, &pieces->lists, options.items, options.count * sizeof *options.items, &piece)) {
        return false;
    }
    if (piece == pieces->nim_values.count &&
        !(add_nim_value(job, pieces, options) &&
          array_push(job, &pieces->first_heaps, (int64_t)heaps->count))) {
        return false;
    }
    return array_push(job, heaps, piece);
}
