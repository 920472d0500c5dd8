/* What claims.c makes of a question, and claims_formula.c writes in the rule language. */
#ifndef JOCUS_EXAM_READER_QUESTIONS_CLAIMS_H
#define JOCUS_EXAM_READER_QUESTIONS_CLAIMS_H

#include "exam/reader/problem.h"

struct claim {
    int player;
    int rival;                           /* the player whose play `forced` or `helped` speaks of */
    struct token *win, *turn, *negation; /* `win` is NULL once another claim says as much */
    struct token *manner;                /* "при любом ходе Пети" */
    int64_t first, last;                 /* the moves by which the win comes; `last` is -1 for any */
    bool exact;                          /* one move is named, not a bound */
    bool forced;      /* "стратегия", "гарантированно", "при любой игре" */
    bool helped;      /* "после неудачного хода" */
    bool only_helped; /* "только после ошибки" */
    bool sometimes;   /* "при некоторых ходах", which a negation does not make "never" */
    bool past, able, may; /* "выиграл"; "мог выиграть"; "может выиграть" */
    bool optional; /* "Петя может выбрать, каким ходом выиграет Ваня" */
    bool borrows_verb; /* "…, но не первым" */
    bool denied_last;  /* the negation ends the claim, and so is of all of it */
    bool needs_turn;   /* the other player errs later than at once */
    bool at_once;      /* "сразу", "после любого хода" */
};

struct claims {
    struct problem *problem;
    ARRAY(struct claim) all;
    bool picks_end; /* the least or the greatest start is wanted */
};

/* All the claims as one condition, which is NULL if there are none. Refuses claims that clash. */
bool claims_spell(struct claims *claims, const char **condition, struct other_reading *reading);

#endif
