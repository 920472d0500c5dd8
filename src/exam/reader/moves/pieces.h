/* What moves.c cuts a sentence into, and pieces.c makes moves of. */
#ifndef JOCUS_EXAM_READER_MOVES_PIECES_H
#define JOCUS_EXAM_READER_MOVES_PIECES_H

#include "exam/reader/problem.h"

/* Any token may be NULL. */
struct piece {
    struct token *verb, *operand, *heap;
    struct token *target; /* the heap that stones are moved to */
    struct token *ban;    /* "нельзя" */
    struct token *limit;  /* "кроме единицы", "в сторону 42" */
    struct token *round;
    struct token *running; /* "два раза подряд" */
    struct token *joined;  /* the "и" that makes the next piece a part of the same move */
    const char *range;     /* what is said of the amount, as @ or by its name */
    struct guard guard;
    enum subject meant_heap; /* by a pronoun */
    enum allowance allowance;
    int player;
    bool only, has_pronoun, has_stone, any_amount;
    bool excludes;     /* "если…, игрок должен": no other move may then be made */
    bool is_apiece;    /* "по два камня" */
    bool heap_is_goal; /* "в меньшую кучу…" before any verb */
    bool heap_leads; /* "с первой кучей можно: …", so the pieces that follow have this heap */
    bool restates;     /* "+1 (добавить камень)" */
    bool then_moves;   /* "…, после чего ходит по обычному правилу" */
    bool among_others; /* its sentence has an "или", or is a list */
    struct span span;
};

/* Adds the moves, or restricts those that were read before. */
bool pieces_apply(struct problem *problem, struct piece *pieces, size_t count);

bool refuse_piece(struct problem *problem, const struct piece *piece);

/* NULL if the piece names no amount. A bare "камень" is one. */
static inline const char *piece_amount(const struct piece *piece)
{
    return piece->operand ? piece->operand->value : piece->has_stone ? "1" : NULL;
}

/* references.c */

/* Gives the sentence's first heap to the pieces before it. */
bool pieces_share_heap(struct problem *problem, struct piece *pieces, size_t count);
/* Its neighbours may be NULL. Those before it must have been applied. */
bool piece_complete(struct problem *problem, struct piece *piece, const struct piece *before,
                    const struct piece *next);

/* mentions.c */

/* Restricts the moves that the piece names. If there are none to restrict, it `is_new`. */
bool mention_apply(struct problem *problem, const struct piece *piece, bool *is_new);
/* "Если кучи равны". */
bool guard_is_tie(const struct guard *guard);

/* amounts.c. These fail without refusing: the caller refuses the whole piece. */

/* Sets the move's action by the piece's verb and one of its amounts, which is NULL if it has none. */
bool piece_mean(struct problem *problem, const struct piece *piece, const char *amount,
                struct stone_move *move);
/* Whether the player chooses the amount: a range, a divisor, or a variable that the sentence says more of. */
bool piece_is_free(const struct piece *piece);
/* That amount, as a formula of k. */
const char *piece_free_amount(struct problem *problem, const struct piece *piece);
/* Gives the move the range of its k. */
bool piece_bound_amount(struct problem *problem, const struct piece *piece, struct stone_move *move);
bool move_add_guard(struct problem *problem, struct stone_move *move, struct guard guard);
bool move_add_test(struct problem *problem, struct stone_move *move, const char *test);

/* rounding.c */

/* Consumes the words that only explain a "round" token: "(если число нечётно, при делении…)". */
bool rounding_isolate(struct problem *problem, struct clause clause, struct token *round);
/* Gives it to every move that divides and has not been told how. */
bool rounding_apply(struct problem *problem, const struct token *round);
/* A whole sentence on rounding. */
bool rounding_read(struct problem *problem, struct clause clause);

#endif
