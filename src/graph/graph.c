#include "graph/graph.h"

static bool allocate(struct job *job, struct graph *graph, uint32_t states, size_t moves, bool labelled)
{
    if (moves >= UINT32_MAX) {
        return job_fail(job, JOCUS_LIMIT,
                        SAY("There are more than four billion moves.", "Ходов больше четырёх миллиардов."));
    }
    *graph = (struct graph){
        .states = states,
        .first = job_alloc(job, (size_t)states + 2, sizeof *graph->first),
        .target = job_alloc(job, moves, sizeof *graph->target),
        .label = labelled ? job_alloc(job, moves, sizeof *graph->label) : NULL,
    };
    return graph->first && graph->target && (graph->label || !labelled);
}

/*
 * A counting sort. The moves of state s are counted in first[s + 2]; these sums make first[s + 1] the place
 * of its next move; and once all are placed, that is where the moves of s + 1 begin.
 */
static void sum_counts(struct graph *graph)
{
    for (size_t state = 0; state < graph->states; state++) {
        graph->first[state + 2] += graph->first[state + 1];
    }
}

static void place(struct graph *graph, struct edge edge)
{
    uint32_t move = graph->first[edge.from + 1]++;
    graph->target[move] = edge.to;
    if (graph->label) {
        graph->label[move] = edge.label;
    }
}

bool graph_build(struct job *job, struct graph *graph, uint32_t states, const edge_array *edges,
                 bool labelled)
{
    if (!allocate(job, graph, states, edges->count, labelled)) {
        return false;
    }
    for (size_t i = 0; i < edges->count; i++) {
        graph->first[edges->items[i].from + 2]++;
    }
    sum_counts(graph);
    for (size_t i = 0; i < edges->count; i++) {
        place(graph, edges->items[i]);
    }
    return true;
}

bool graph_reverse(struct job *job, struct graph *reversed, const struct graph *graph)
{
    if (!allocate(job, reversed, graph->states, graph_move_count(graph), graph->label != NULL)) {
        return false;
    }
    for (uint32_t move = 0; move < graph_move_count(graph); move++) {
        reversed->first[graph->target[move] + 2]++;
    }
    sum_counts(reversed);
    for (uint32_t state = 0; state < graph->states; state++) {
        for (uint32_t move = graph->first[state]; move < graph->first[state + 1]; move++) {
            place(reversed, (struct edge){graph->target[move], state, graph->label ? graph->label[move] : 0});
        }
        if (state % GRAPH_STATES_A_POLL == 0 && !job_poll(job)) {
            return false;
        }
    }
    return true;
}

void graph_free(struct job *job, struct graph *graph)
{
    job_free(job, graph->first);
    job_free(job, graph->target);
    job_free(job, graph->label);
    *graph = (struct graph){0};
}
