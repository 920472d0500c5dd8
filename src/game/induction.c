/*
 * States are decided outward from the ends, in the order of their plies. So the first lost successor that a
 * state meets gives its quickest win, and the last of its won successors its slowest loss.
 */
#include "game/induction.h"

static void decide(struct induction *induction, uint32_t state, enum outcome outcome, uint32_t plies)
{
    induction->outcome[state] = (uint8_t)outcome;
    induction->plies[state] = plies;
    induction->order[induction->decided++] = state;
}

static void tell_predecessors(struct induction *induction, const struct graph *reversed, uint32_t state)
{
    bool is_lost = induction->outcome[state] == OUTCOME_LOSS;
    for (uint32_t move = reversed->first[state]; move < reversed->first[state + 1]; move++) {
        uint32_t earlier = reversed->target[move];
        if (induction->outcome[earlier] == OUTCOME_DRAW && (is_lost || --induction->plies[earlier] == 0)) {
            decide(induction, earlier, is_lost ? OUTCOME_WIN : OUTCOME_LOSS, induction->plies[state] + 1);
        }
    }
}

bool induction_run(struct job *job, const struct graph *graph, const uint8_t *endings,
                   struct induction *induction)
{
    *induction = (struct induction){
        .outcome = job_alloc(job, graph->states, sizeof *induction->outcome),
        .plies = job_alloc(job, graph->states, sizeof *induction->plies),
        .order = job_alloc(job, graph->states, sizeof *induction->order),
    };
    struct graph unlabelled = {graph->states, graph->first, graph->target, NULL};
    struct graph reversed = {0};
    if (!induction->outcome || !induction->plies || !induction->order ||
        !graph_reverse(job, &reversed, &unlabelled)) {
        return false;
    }
    /* Until a state is decided, its `plies` counts its moves that are not yet known to lose. */
    for (uint32_t state = 0; state < graph->states; state++) {
        induction->plies[state] = graph->first[state + 1] - graph->first[state];
        enum outcome ending = endings ? (enum outcome)endings[state] : OUTCOME_LOSS;
        if (induction->plies[state] == 0 && ending != OUTCOME_DRAW) {
            decide(induction, state, ending, 0);
        }
    }
    for (uint32_t next = 0; next < induction->decided; next++) {
        tell_predecessors(induction, &reversed, induction->order[next]);
        if (next % GRAPH_STATES_A_POLL == 0 &&
            !job_progress(job, SAY("backward induction", "обратная индукция"), next, graph->states)) {
            return false;
        }
    }
    graph_free(job, &reversed);
    return true;
}

struct verdict induction_verdict(const struct induction *induction, uint32_t state)
{
    enum outcome outcome = induction->outcome[state];
    bool endless = outcome == OUTCOME_DRAW && induction->plies[state] > 0;
    return (struct verdict){outcome, endless ? PLIES_UNKNOWN : (int64_t)induction->plies[state]};
}
