/*
 * States are decided outward from the ends, in the order of their plies. So the first lost successor that a
 * state meets gives its quickest win, and the last of its won successors its slowest loss.
 */
#include "game/induction.h"

#include "core/number.h"

#include <stdlib.h>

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

/* `solved` holds the states that were solved beforehand, each with its plies in the upper half. */
static bool spread(struct job *job, struct induction *induction, const struct graph *reversed,
                   number_array *solved)
{
    if (solved->count > 1) {
        qsort(solved->items, solved->count, sizeof *solved->items, number_compare);
    }
    for (uint32_t next = 0, told = 0; next < induction->decided || told < solved->count;) {
        bool solved_is_nearer =
            told < solved->count && (next == induction->decided ||
                                     solved->items[told] >> 32 < induction->plies[induction->order[next]]);
        tell_predecessors(induction, reversed,
                          solved_is_nearer ? (uint32_t)solved->items[told++] : induction->order[next++]);
        if ((next + told) % GRAPH_STATES_A_POLL == 0 &&
            !job_progress(job, SAY("backward induction", "обратная индукция"), next, reversed->states)) {
            return false;
        }
    }
    return true;
}

bool induction_run(struct job *job, const struct graph *graph, const uint8_t *endings,
                   struct induction *induction)
{
    return induction_resume(job, graph, endings, NULL, induction);
}

bool induction_resume(struct job *job, const struct graph *graph, const uint8_t *endings,
                      const uint32_t *ending_plies, struct induction *induction)
{
    *induction = (struct induction){
        .outcome = job_alloc(job, graph->states, sizeof *induction->outcome),
        .plies = job_alloc(job, graph->states, sizeof *induction->plies),
    };
    struct graph unlabelled = {graph->states, graph->first, graph->target, NULL};
    struct graph reversed = {0};
    if (!induction->outcome || !induction->plies || !graph_reverse(job, &reversed, &unlabelled)) {
        return false;
    }
    for (uint32_t state = 0; state < graph->states; state++) {
        induction->plies[state] = graph->first[state + 1] - graph->first[state];
        induction->outcome[state] = endings ? endings[state] : OUTCOME_LOSS;
    }
    bool ok = induction_spread(job, &reversed, ending_plies, induction);
    graph_free(job, &reversed);
    return ok;
}

bool induction_spread(struct job *job, const struct graph *reversed, const uint32_t *ending_plies,
                      struct induction *induction)
{
    induction->order = job_alloc(job, reversed->states, sizeof *induction->order);
    if (!induction->order) {
        return false;
    }
    number_array solved = {0};
    /* Until a state is decided, its `plies` counts its moves that are not yet known to lose. */
    for (uint32_t state = 0; state < reversed->states; state++) {
        if (induction->plies[state] > 0 || induction->outcome[state] == OUTCOME_DRAW) {
            induction->outcome[state] = OUTCOME_DRAW;
        } else if (!ending_plies || ending_plies[state] == 0) {
            decide(induction, state, (enum outcome)induction->outcome[state], 0);
        } else {
            induction->plies[state] = ending_plies[state];
            if (!array_push(job, &solved, (int64_t)ending_plies[state] << 32 | state)) {
                return false;
            }
        }
    }
    bool ok = spread(job, induction, reversed, &solved);
    job_free(job, solved.items);
    return ok;
}

struct verdict induction_verdict(const struct induction *induction, uint32_t state)
{
    enum outcome outcome = induction->outcome[state];
    bool endless = outcome == OUTCOME_DRAW && induction->plies[state] > 0;
    return (struct verdict){outcome, endless ? PLIES_UNKNOWN : (int64_t)induction->plies[state]};
}
