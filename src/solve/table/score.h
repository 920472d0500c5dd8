/*
 * A verdict in four bytes, such that the player to move prefers the greater:
 *
 *     won in p plies     SCORE_TOP - p
 *     drawn              0
 *     lost in p plies    p - SCORE_TOP
 *
 * So a position's score comes from the least score that its moves reach: negate it, and go one towards zero.
 */
#ifndef JOCUS_SOLVE_TABLE_SCORE_H
#define JOCUS_SOLVE_TABLE_SCORE_H

#include "game/game.h"

/* SCORE_NO_MOVE is the least of no scores at all: it leads to a loss in 0 plies. */
enum { SCORE_TOP = INT32_MAX - 1, SCORE_NO_MOVE = INT32_MAX };

/* `least` is not a draw. */
static inline int32_t score_before(int32_t least)
{
    return least > 0 ? 1 - least : -1 - least;
}

static inline int32_t verdict_score(struct verdict verdict)
{
    int32_t size = verdict.outcome == OUTCOME_DRAW ? 0 : (int32_t)(SCORE_TOP - verdict.plies);
    return verdict.outcome == OUTCOME_LOSS ? -size : size;
}

static inline struct verdict score_verdict(int32_t score)
{
    if (score == 0) {
        return (struct verdict){OUTCOME_DRAW, PLIES_UNKNOWN};
    }
    return (struct verdict){score > 0 ? OUTCOME_WIN : OUTCOME_LOSS, SCORE_TOP - (score > 0 ? score : -score)};
}

#endif
