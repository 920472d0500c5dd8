/* Players count their own moves, and the solver counts plies. This turns one into the other. */
#ifndef JOCUS_SOLVE_COUNTING_H
#define JOCUS_SOLVE_COUNTING_H

#include "game/game.h"
#include "rules/rules.h"

/* The k of a win's class Wk or a loss's class Lk: the winner's own moves, as these rules count them. */
int64_t rules_winner_moves(const struct rules *rules, struct verdict verdict);
/* The last ply by which the game must end for first(k), if `outcome` is a win, or else for second(k). */
int64_t rules_last_ply(const struct rules *rules, enum outcome outcome, int64_t moves);
/* "W2" or "В2", "L1" or "П1", "draw", or "end" for a finished position, in the text's language. */
void class_spell(struct text *text, const struct rules *rules, struct verdict verdict);

/* The ply at which the play of first_may(k) or second_may(k) ends. */
static inline int64_t possible_win_ply(const struct expression *claim)
{
    return 2 * claim->value - claim_is_of_first(claim->operation);
}

/* What a claim other than winning_moves asks of a position. Any length is INT64_MAX plies. */
struct demand {
    enum outcome outcome; /* for the player to move */
    int64_t plies;        /* the last by which it must be forced, or the very one at which some play ends */
    int64_t not_by;       /* it must not be forced by this ply, which may be negative */
    bool by_any_play;
};

struct demand claim_demand(const struct rules *rules, const struct expression *claim);

#endif
