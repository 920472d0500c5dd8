#include "graph/graph.h"

bool graph_builder_begin(struct job *job, struct graph_builder *builder, uint32_t states)
{
    *builder = (struct graph_builder){{states, job_alloc(job, (size_t)states + 2, sizeof(uint32_t))}};
    return builder->graph.first != NULL;
}

bool graph_builder_turn(struct job *job, struct graph_builder *builder, bool labelled)
{
    struct graph *graph = &builder->graph;
    if (builder->counted >= UINT32_MAX) {
        return job_fail(job, JOCUS_LIMIT,
                        SAY("There are more than four billion moves.", "Ходов больше четырёх миллиардов."));
    }
    for (size_t state = 0; state < graph->states; state++) {
        graph->first[state + 2] += graph->first[state + 1];
    }
    graph->target = job_alloc(job, (size_t)builder->counted, sizeof *graph->target);
    graph->label = labelled ? job_alloc(job, (size_t)builder->counted, sizeof *graph->label) : NULL;
    return graph->target && (graph->label || !labelled);
}

static bool add_edges(struct graph_builder *builder, const edge_array *edges)
{
    for (size_t i = 0; i < edges->count; i++) {
        graph_builder_add(builder, edges->items[i]);
    }
    return true;
}

bool graph_build(struct job *job, struct graph *graph, uint32_t states, const edge_array *edges,
                 bool labelled)
{
    struct graph_builder builder;
    bool ok = graph_builder_begin(job, &builder, states) && add_edges(&builder, edges) &&
              graph_builder_turn(job, &builder, labelled) && add_edges(&builder, edges);
    *graph = builder.graph;
    return ok;
}

static bool add_reversed(struct job *job, struct graph_builder *builder, const struct graph *graph)
{
    for (uint32_t state = 0; state < graph->states; state++) {
        for (uint32_t move = graph->first[state]; move < graph->first[state + 1]; move++) {
            graph_builder_add(
                builder, (struct edge){graph->target[move], state, graph->label ? graph->label[move] : 0});
        }
        if (state % GRAPH_STATES_A_POLL == 0 && !job_poll(job)) {
            return false;
        }
    }
    return true;
}

bool graph_reverse(struct job *job, struct graph *reversed, const struct graph *graph)
{
    struct graph_builder builder;
    bool ok = graph_builder_begin(job, &builder, graph->states) && add_reversed(job, &builder, graph) &&
              graph_builder_turn(job, &builder, graph->label != NULL) && add_reversed(job, &builder, graph);
    *reversed = builder.graph;
    return ok;
}

void graph_free(struct job *job, struct graph *graph)
{
    job_free(job, graph->first);
    job_free(job, graph->target);
    job_free(job, graph->label);
    *graph = (struct graph){0};
}
