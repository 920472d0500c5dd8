/*
 * Asks the solver about lines (explain/line.h) with one unknown, and finds the inequalities behind what it
 * says. A failure stays in the job, and makes every later set empty and every reason NULL.
 */
#ifndef JOCUS_EXPLAIN_DERIVATION_SURVEY_H
#define JOCUS_EXPLAIN_DERIVATION_SURVEY_H

#include "explain/line.h"

struct survey {
    struct job *job;
    const struct rules *rules;
    struct solver *solver;
    const char *unknown;
    struct value_run known; /* the bounds of the unknown that go without saying */
    /*
     * On a range with no end, a move may be allowed at every other value for ever. Such a set is worked out
     * up to here, and holds all that lies beyond; so nothing can be said of a move that does its part out
     * there.
     */
    int64_t horizon;
};

/* A move from a line, and the values of the unknown at which each thing happens. */
struct surveyed_move {
    struct branch branch;
    run_array allowed;
    run_array wins, blocks, loses, goes_on; /* these divide `allowed`; a move blocks if it leaves no move */
};

typedef ARRAY(struct surveyed_move) surveyed_array;

/* Empty if the line's moves cannot be written out. */
surveyed_array survey_moves(const struct survey *survey, const struct starts *line);

/* Where the condition (or NULL) holds, among the positions of a line that have a move. */
run_array survey_where(const struct survey *survey, const struct starts *line,
                       const struct expression *condition);
run_array survey_claim(const struct survey *survey, const struct starts *line, enum operation claim,
                       int64_t moves);

/* The position that a move leads to, as a formula. Owned by the job. */
const char *survey_target_words(const struct survey *survey, const struct surveyed_move *move);

/*
 * Each reason below completes "the move leads to that class if ...". It holds at exactly the values `leads`
 * among `domain`; where no such reason is found the result is NULL.
 */

/* For a move that stays on `line`, where the class is `members`: "3S ≥ 75". */
const char *reason_on_line(const struct survey *survey, const struct starts *line, run_array members,
                           const struct surveyed_move *move, run_array domain, run_array leads);
/* For W1: "the reply b×2 wins: 2S + 9 ≥ 77". */
const char *reason_of_reply(const struct survey *survey, const struct surveyed_move *move, run_array domain,
                            run_array leads);
/* For L1: the position has no win at once, and even its most careful move gives one away. */
const char *reason_of_defence(const struct survey *survey, const struct surveyed_move *move);

/* For first(k): "b×2 when S = 17; b+1 when S = 33", the replies that win at the values `leads`. */
const char *winning_replies_words(const struct survey *survey, const struct surveyed_move *move,
                                  int64_t moves, run_array leads);

#endif
