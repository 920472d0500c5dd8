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

/*
 * Makes a graph with no list of its edges: begin, add every edge, turn, and add them all again.
 *
 * It is a counting sort. The moves of state s are counted in first[s + 2]; the turn makes first[s + 1] the
 * place of its next move; and once all are placed, that is where the moves of s + 1 begin.
 */
struct graph_builder {
    struct graph graph;
    uint64_t counted;
};

bool graph_builder_begin(struct job *job, struct graph_builder *builder, uint32_t states);
bool graph_builder_turn(struct job *job, struct graph_builder *builder, bool labelled);

static inline void graph_builder_add(struct graph_builder *builder, struct edge edge)
{
    struct graph *graph = &builder->graph;
    if (!graph->target) {
        graph->first[edge.from + 2]++;
        builder->counted++;
        return;
    }
    uint32_t move = graph->first[edge.from + 1]++;
    graph->target[move] = edge.to;
    if (graph->label) {
        graph->label[move] = edge.label;
    }
}

/* From edges in any order, in linear time. */
bool graph_build(struct job *job, struct graph *graph, uint32_t states, const edge_array *edges,
                 bool labelled);
/* Turns every move round. */
bool graph_reverse(struct job *job, struct graph *reversed, const struct graph *graph);
void graph_free(struct job *job, struct graph *graph);

#endif
