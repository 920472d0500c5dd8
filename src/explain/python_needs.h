/* What a generated program needs besides the rules: which functions, and how far it must search. */
#ifndef JOCUS_EXPLAIN_PYTHON_NEEDS_H
#define JOCUS_EXPLAIN_PYTHON_NEEDS_H

#include "solve/answer.h"

struct python_needs {
    bool bounded;    /* first(k) and its kin */
    bool possible;   /* first_may(k), second_may(k) */
    bool any_length; /* first(), second(), winning moves */
    bool winner;
    bool prime, gcd, product;
    bool skips_starts;  /* some range holds positions that are finished */
    bool always_ends;   /* no play from a start of an any-length question can go on for ever */
    int64_t longest;    /* the most moves that any win in question takes */
    int64_t *open_ends; /* for each question, where to stop a range that has no end; owned by the job */
};

bool python_needs_find(const struct solution *solution, struct python_needs *needs);

#endif
