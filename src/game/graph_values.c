/* Depth first, with a stack of its own. A state on the stack has no value yet, which is how a cycle shows. */
#include "game/graph_values.h"

struct frame {
    uint32_t state, move;
};

/* `seen[v] == state + 1` marks value v as reached, so the marks never need clearing. */
static uint32_t least_unreached(const struct graph *graph, const uint32_t *values, uint32_t *seen,
                                uint32_t state)
{
    for (uint32_t move = graph->first[state]; move < graph->first[state + 1]; move++) {
        uint32_t value = values[graph->target[move]];
        if (value == NO_GRUNDY_VALUE) {
            return NO_GRUNDY_VALUE;
        }
        seen[value] = state + 1;
    }
    uint32_t value = 0;
    while (seen[value] == state + 1) {
        value++;
    }
    return value;
}

uint32_t *graph_grundy_values(struct job *job, const struct graph *graph)
{
    uint32_t *values = job_alloc(job, graph->states, sizeof *values);
    uint32_t *seen = job_alloc(job, (size_t)graph->states + 1, sizeof *seen);
    bool *entered = job_alloc(job, graph->states, sizeof *entered);
    struct frame *stack = job_alloc(job, graph->states, sizeof *stack);
    size_t depth = 0;
    uint32_t finished = 0;
    for (uint32_t root = 0; job_ok(job) && (root < graph->states || depth > 0);) {
        struct frame *top = depth > 0 ? &stack[depth - 1] : NULL;
        if (top && top->move == graph->first[top->state + 1]) {
            values[top->state] = least_unreached(graph, values, seen, top->state);
            depth--;
            if (++finished % GRAPH_STATES_A_POLL == 0) {
                job_progress(job, SAY("Grundy values", "числа Гранди"), finished, graph->states);
            }
            continue;
        }
        uint32_t next = top ? graph->target[top->move++] : root++;
        if (!entered[next]) {
            entered[next] = true;
            values[next] = NO_GRUNDY_VALUE;
            stack[depth++] = (struct frame){next, graph->first[next]};
        }
    }
    job_free(job, seen);
    job_free(job, entered);
    job_free(job, stack);
    return job_ok(job) ? values : NULL;
}
