/* Claims about all the positions of a stretch at once. */
#ifndef JOCUS_SOLVE_RANGES_LOOKAHEAD_H
#define JOCUS_SOLVE_RANGES_LOOKAHEAD_H

#include "core/interner.h"
#include "game/game.h"
#include "solve/ranges/evaluate.h"

/* Deeper claims are mostly MAYBE. This bounds the recursion too. */
enum { LOOKAHEAD_MOST_PLIES = 25 };

/* Set the first three members, which are borrowed, and zero the rest. */
struct lookahead {
    struct job *job;
    const struct rules *rules;
    int64_t *effort; /* each move takes 1; at 0, or when the job fails, the answers are MAYBE */
    struct stretch *stretch;
    bool was_too_deep; /* some claim on this stretch was MAYBE for its depth alone */
    /* Different orders of moves meet, so deep searches remember their answers. */
    struct interner asked;
    ARRAY(uint8_t) answers;
};

/* Turns to a new stretch, of which nothing is known yet. */
void lookahead_begin(struct lookahead *lookahead, struct stretch *stretch);

/* `position` is unfinished. */
enum truth lookahead_claim(struct lookahead *lookahead, const struct estimate *position,
                           const struct expression *claim);

/*
 * Whether the player to move is sure of this outcome within `plies`. `position` may be finished. `plies` is
 * within the limit.
 */
enum truth lookahead_settles(struct lookahead *lookahead, const struct estimate *position,
                             enum outcome outcome, int64_t plies);

#endif
