/* Looks a bounded number of plies ahead from single positions, and remembers what it saw. */
#ifndef JOCUS_SOLVE_SEARCH_H
#define JOCUS_SOLVE_SEARCH_H

#include "core/interner.h"
#include "rules/moves.h"

/* This bounds the recursion. */
enum { SEARCH_MOST_PLIES = 120 };

/* Set the first two members and zero the rest. Owned by the job. */
struct search {
    struct job *job;
    const struct rules *rules;
    struct interner positions;
    ARRAY(struct search_node) nodes;
    ARRAY(uint32_t) targets;
    ARRAY(uint32_t) wave;
    struct move_list moves;
    uint32_t waves;
};

/* Whether the player to move is sure of this outcome within `plies`. */
bool search_forces(struct search *search, const int64_t *position, enum outcome outcome, int64_t plies,
                   bool *forces);
/* As solver_may_end. `ply` has no limit but time. */
bool search_may_end(struct search *search, const int64_t *position, int64_t ply, bool *may);
void search_forget(struct search *search);

#endif
