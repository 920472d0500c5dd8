/* Grundy values of a finite graph's states, in linear time. */
#ifndef JOCUS_GAME_GRAPH_VALUES_H
#define JOCUS_GAME_GRAPH_VALUES_H

#include "graph/graph.h"

#define NO_GRUNDY_VALUE UINT32_MAX

/* Owned by the job. A state from which a cycle can be reached has NO_GRUNDY_VALUE. */
uint32_t *graph_grundy_values(struct job *job, const struct graph *graph);

#endif
