/*
 * Backward induction on a finite graph, in linear time. A state from which play can go on for ever is a draw.
 */
#ifndef JOCUS_GAME_INDUCTION_H
#define JOCUS_GAME_INDUCTION_H

#include "game/game.h"
#include "graph/graph.h"

/* Owned by the job. */
struct induction {
    uint8_t *outcome; /* enum outcome */
    uint32_t *plies;
    uint32_t *order; /* the decided states, by their plies */
    uint32_t decided;
};

/*
 * `endings`, if not NULL, holds the enum outcome of each state that has no moves (its other entries are
 * ignored); without it, a player with no move has lost. A state that ends in a draw also serves as an
 * unexplored frontier: every win and loss found is then still certain.
 */
bool induction_run(struct job *job, const struct graph *graph, const uint8_t *endings,
                   struct induction *induction);
/*
 * The same on top of earlier results: a state with no moves may stand for one that is already solved, with
 * its distance, below 2^31, in `ending_plies`. Such states are left out of `order`.
 */
bool induction_resume(struct job *job, const struct graph *graph, const uint8_t *endings,
                      const uint32_t *ending_plies, struct induction *induction);
/*
 * The same from the reversed graph alone. The caller supplies `plies`, holding each state's number of moves,
 * and `outcome`, holding the endings.
 */
bool induction_spread(struct job *job, const struct graph *reversed, const uint32_t *ending_plies,
                      struct induction *induction);
struct verdict induction_verdict(const struct induction *induction, uint32_t state);

#endif
