/*
 * States and labelled moves between them, as adjacency arrays. Owned by a job.
 *
 * States are numbered from 0. The moves of state s are first[s] to first[s + 1] - 1, in the order in which
 * they were added. What a state or a label means is the caller's business.
 */
#ifndef JOCUS_GRAPH_GRAPH_H
#define JOCUS_GRAPH_GRAPH_H

#include "core/array.h"

struct graph {
    uint32_t states;
    uint32_t *first; /* states + 1 entries */
    uint32_t *target;
    uint32_t *label; /* NULL if the moves have none */
};

/* How often a loop over states calls job_poll. */
enum { GRAPH_STATES_A_POLL = 4096 };

struct edge {
    uint32_t from, to, label;
};

typedef ARRAY(struct edge) edge_array;

static inline uint32_t graph_move_count(const struct graph *graph)
{
    return graph->first[graph->states];
}

/* From edges in any order, in linear time. */
bool graph_build(struct job *job, struct graph *graph, uint32_t states, const edge_array *edges,
                 bool labelled);
/* Turns every move round. */
bool graph_reverse(struct job *job, struct graph *reversed, const struct graph *graph);
void graph_free(struct job *job, struct graph *graph);

#endif
