/* What claims.c makes of a question, and claims_formula.c writes in the rule language. */
#ifndef JOCUS_EXAM_READER_QUESTIONS_CLAIMS_H
#define JOCUS_EXAM_READER_QUESTIONS_CLAIMS_H

#include "exam/reader/problem.h"

enum { MOVES_AHEAD_MOST = 50 };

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
    bool despite; /* "даже после ошибки", "ни при каком ходе": with a negation, no play at all */
    bool any_move;        /* "при любом ходе", of nobody in particular */
    bool sometimes;       /* "при некоторых ходах", which a negation does not make "never" */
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

/* Refuses, and so returns false. */
bool cannot_tell_who(struct problem *problem, struct span span);

/* Gives the claim its `first` and `last`, or refuses it. `before` is NULL for the first claim. */
bool claim_settle(struct problem *problem, struct claim *claim, const struct claim *before);

/* All the claims as one condition, which is NULL if there are none. Refuses claims that clash. */
bool claims_spell(struct claims *claims, const char **condition, struct other_reading *reading);

#endif
