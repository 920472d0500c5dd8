/*
 * Who wins at any length: backward induction on the positions that a start reaches.
 *
 * The game is explored breadth first, in growing rounds, with what lies beyond taken as unknown. A win or a
 * loss that is found that way is certain. Its length is exact once the round has looked that deep, and a draw
 * is certain once play that keeps it cannot reach the unknown. A large game goes to a table if it fits one.
 */
#ifndef JOCUS_SOLVE_ORACLE_H
#define JOCUS_SOLVE_ORACLE_H

#include "core/interner.h"
#include "solve/folding.h"
#include "solve/table/table.h"

enum { ORACLE_MOST_POSITIONS = 1 << 23, ORACLE_MOST_MOVES = 1 << 26 };

/* Set the first three members and zero the rest. Owned by the job. */
struct oracle {
    struct job *job;
    const struct rules *rules;
    struct folding folding; /* every position that it explores or remembers is folded */

    struct interner solved;
    ARRAY(int32_t) scores; /* of the solved positions */
    struct table table;
    bool has_given_up;        /* then the game is likely infinite, and later explorations stop sooner */
    int64_t tried_cells[2];   /* the largest table that has been wished for, without cycles and with them */
    int64_t positions, moves; /* explored so far */
    bool has_sought_longest_win;
    int64_t longest_win; /* in plies, of any position at all; -1 if it is not known */
    uint64_t work;       /* moves tried so far */
};

/* Besides a number of plies, past which the caller does not care. */
enum { NEED_OUTCOME = -1, NEED_LENGTH = -2 };

/*
 * What was not needed may come back as PLIES_UNKNOWN, or as a draw. If the limits are reached first, the job
 * goes on, and `unproved` (otherwise zeroed) holds the error to tell.
 */
bool oracle_judge(struct oracle *oracle, const int64_t *numbers, int64_t need, struct verdict *verdict,
                  struct error *unproved);
void oracle_forget(struct oracle *oracle);

#endif
