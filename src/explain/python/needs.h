/* What a generated program needs besides the rules: which functions, and how far it must search. */
#ifndef JOCUS_EXPLAIN_PYTHON_NEEDS_H
#define JOCUS_EXPLAIN_PYTHON_NEEDS_H

#include "solve/answer.h"

enum { PYTHON_MOST_MOVES = 2000, PYTHON_MOST_STARTS = 100000000 };

struct python_needs {
    bool too_large;  /* for Python's stack or its speed; then the rest means nothing */
    bool bounded;    /* first(k) and its kin */
    bool possible;   /* first_may(k), second_may(k) */
    bool any_length; /* first(), second(), winning moves */
    bool winning_moves;
    bool winner, counts_winners_moves;
    bool prime, gcd, product;
    bool skips_starts; /* some range holds positions that are finished */
    bool always_ends;  /* no play from a start of an any-length question can go on for ever */
    /*
     * In a long game of one number: the positions to solve first, from the end, to keep the recursion
     * shallow.
     */
    bool warms_up;
    struct value_run warm_up;
    int64_t longest;    /* the most moves that any win in question takes */
    int64_t *open_ends; /* for each question, where to stop a range that has no end; owned by the job */
};

bool python_needs_find(const struct solution *solution, struct python_needs *needs);

#endif
