/* What moves.c cuts a sentence into, and pieces.c makes moves of. */
#ifndef JOCUS_EXAM_READER_PIECES_H
#define JOCUS_EXAM_READER_PIECES_H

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
    enum allowance allowance;
    int player;
    bool only, has_pronoun, has_stone, any_amount;
    bool among_others; /* its sentence has an "или", or is a list */
    struct span span;
};

/* Adds the moves, or restricts those that were read before. */
bool pieces_apply(struct problem *problem, struct piece *pieces, size_t count);

/* Consumes the words that only explain a "round" token: "(если число нечётно, при делении…)". */
bool rounding_isolate(struct problem *problem, struct clause clause, struct token *round);
/* Gives it to every move that divides and has not been told how. */
bool rounding_apply(struct problem *problem, const struct token *round);

#endif
