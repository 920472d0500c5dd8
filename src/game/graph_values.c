/*
 * Depth first, with a stack of its own. A state on the stack has no value yet, which is how a cycle shows.
 * Then every state on the stack reaches that cycle, so the stack is dropped and they stay without values.
 */
#include "game/graph_values.h"

enum { STEPS_A_POLL = 1 << 16 };

static const uint32_t UNVISITED = NO_GRUNDY_VALUE - 1;

struct frame {
    uint32_t state, move;
};

/* `seen[v] == state + 1` marks value v as reached, so the marks never need clearing. */
static uint32_t least_unreached(const struct graph *graph, const uint32_t *values, uint32_t *seen,
                                uint32_t state)
{
    for (uint32_t move = graph->first[state]; move < graph->first[state + 1]; move++) {
        seen[values[graph->target[move]]] = state + 1;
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
    struct frame *stack = job_alloc(job, graph->states, sizeof *stack);
    for (uint32_t state = 0; values && state < graph->states; state++) {
        values[state] = UNVISITED;
    }
    size_t depth = 0;
    for (uint32_t root = 0, steps = 1; job_ok(job) && (root < graph->states || depth > 0); steps++) {
        struct frame *top = depth > 0 ? &stack[depth - 1] : NULL;
        if (top && top->move == graph->first[top->state + 1]) {
            values[top->state] = least_unreached(graph, values, seen, top->state);
            depth--;
        } else {
            uint32_t next = top ? graph->target[top->move++] : root++;
            if (values[next] == UNVISITED) {
                values[next] = NO_GRUNDY_VALUE;
                stack[depth++] = (struct frame){next, graph->first[next]};
            } else if (values[next] == NO_GRUNDY_VALUE) {
                depth = 0;
            }
        }
        if (steps % STEPS_A_POLL == 0) {
            job_progress(job, SAY("Grundy values", "числа Гранди"), root, graph->states);
        }
    }
    job_free(job, seen);
    job_free(job, stack);
    return job_ok(job) ? values : NULL;
}
