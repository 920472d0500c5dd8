/* A finite game given by its named positions and moves. A position is one number: its state. */
#ifndef JOCUS_GAME_GRAPH_GAME_H
#define JOCUS_GAME_GRAPH_GAME_H

#include "core/interner.h"
#include "game/induction.h"

/* Zero it, add the moves, then solve. Owned by a job. */
struct graph_game {
    struct interner names; /* each with its NUL */
    edge_array edges;
    struct graph graph;
    struct induction induction;
};

/* Finds the state of this name, or adds it. */
bool graph_game_state(struct job *job, struct graph_game *game, const char *name, uint32_t *state);
bool graph_game_move(struct job *job, struct graph_game *game, const char *from, const char *to);
/* A move given twice counts once. A player with no move loses, or in misère play wins. */
bool graph_game_solve(struct job *job, struct graph_game *game, bool misere);

const char *graph_game_name(const struct graph_game *game, uint32_t state);
/* The solved game behind the interface, which borrows it. */
struct game graph_game_interface(struct graph_game *game);

#endif
