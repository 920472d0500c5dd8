/* What a piece leaves out, because a neighbour has said it: its verb, its heap or its condition. */
#include "exam/reader/moves/pieces.h"

/* A piece has the verb of the one before it; and its heap too, if it says "в неё" or has no verb. */
static bool inherit(struct problem *problem, struct piece *piece, const struct piece *before)
{
    enum subject heap = subject_of(before->heap);
    piece->heap_leads |= before->heap_leads && !piece->heap;
    bool refers_back = piece->has_pronoun || !piece->verb || token_means(piece->heap, "heap=same") ||
                       piece->heap_leads || piece->restates;
    /* "Добавить три камня или на два больше" compares with the three. */
    if (!piece->verb && token_means(piece->operand, "shorthand") &&
        token_means(before->verb, "verb=add|verb=take") &&
        (has_beginning(problem, piece->operand, "на") ||
         (has_ending(problem, piece->operand, "больше") &&
          token_means(piece->operand - 1 - token_means(piece->operand - 1, "in"), "or|comma")))) {
        return refuse_piece(problem, piece);
    }
    if (!piece->verb && !token_means(piece->operand, "shorthand")) {
        piece->verb = before->verb;
        piece->ban = piece->ban ? piece->ban : before->ban;
    }
    if (piece->heap && !token_means(piece->heap, "heap=same")) {
        return true;
    }
    piece->heap = refers_back ? before->heap : NULL;
    bool is_open = !heap || heap == SUBJECT_ANY || refers_back || piece->ban ||
                   token_means(piece->verb, "verb=skip|verb=swap");
    return is_open || refuse_heap(problem, piece->span);
}

/* In "удвоить или утроить меньшую кучу" the heap is of both verbs; after a fuller move that is in doubt. */
static bool share_heap(struct problem *problem, struct piece *piece, const struct piece *next)
{
    enum subject heap = subject_of(next->heap);
    if (piece->heap || piece->has_pronoun || piece->joined || !heap || heap == SUBJECT_ANY || next->only ||
        next->ban || token_means(piece->verb, "verb=skip|verb=swap|verb=level")) {
        return true;
    }
    piece->heap = next->heap;
    return (piece->verb && token_means(piece->verb + 1, "or|comma")) || refuse_heap(problem, piece->span);
}

/* "Её", with no heap in its own sentence, is the heap of its condition, or else of the move before. */
static void bind_pronoun(const struct problem *problem, struct piece *piece)
{
    enum subject *tested =
        piece->guard.condition.count == 1 ? &piece->guard.condition.parts[0].subject : NULL;
    if (problem->heaps < 2 || subject_of(piece->heap) ||
        !(piece->has_pronoun || token_means(piece->heap, "heap=same"))) {
        return;
    }
    if (tested && *tested == SUBJECT_ANY) {
        *tested = SUBJECT_PLAIN;
    } else if (tested && *tested && *tested <= SUBJECT_SMALLER && *tested != SUBJECT_EACH) {
        piece->meant_heap = *tested;
    } else if (!tested && problem->moves.count) {
        piece->meant_heap = problem->moves.items[problem->moves.count - 1].heap;
    }
}

bool pieces_share_heap(struct problem *problem, struct piece *pieces, size_t count)
{
    size_t named = 0;
    while (named < count && !pieces[named].heap) {
        named++;
    }
    for (size_t i = 0; named < count && i < named; i++) {
        if (!share_heap(problem, &pieces[i], &pieces[named])) {
            return false;
        }
    }
    return true;
}

bool piece_complete(struct problem *problem, struct piece *piece, const struct piece *before,
                    const struct piece *next)
{
    if (before && next && !piece->heap && subject_of(before->heap) == subject_of(next->heap)) {
        piece->heap = next->heap;
    }
    /* "Удвоить или утроить кучу, если…". */
    if (next && piece->verb && !piece->operand && token_means(piece->verb + 1, "or") &&
        !piece->guard.condition.count) {
        piece->guard = next->guard;
    }
    if (before && !inherit(problem, piece, before)) {
        return false;
    }
    bind_pronoun(problem, piece);
    return true;
}
