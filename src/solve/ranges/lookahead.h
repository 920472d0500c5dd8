/* Claims about all the positions of a stretch at once. */
#ifndef JOCUS_SOLVE_RANGES_LOOKAHEAD_H
#define JOCUS_SOLVE_RANGES_LOOKAHEAD_H

#include "game/game.h"
#include "solve/ranges/evaluate.h"

/* Deeper claims are MAYBE. This bounds the recursion too. */
enum { LOOKAHEAD_MOST_PLIES = 25 };

/* All borrowed. */
struct lookahead {
    struct job *job;
    const struct rules *rules;
    struct stretch *stretch;
    int64_t *effort; /* each position takes 1; at 0, or when the job fails, the answers are MAYBE */
};

/* `position` is unfinished. */
enum truth lookahead_claim(const struct lookahead *lookahead, const struct estimate *position,
                           const struct expression *claim);

/* Whether the player to move is sure of this outcome within `plies`. `position` may be finished. */
enum truth lookahead_settles(const struct lookahead *lookahead, const struct estimate *position,
                             enum outcome outcome, int64_t plies);

#endif
