#include "graph/explore.h"

#include <string.h>

enum { STATES_A_POLL = 256 };

bool explore_catch_up(struct job *job, struct exploration *exploration)
{
    size_t count = exploration->waiting.count;
    return count == 0 || interner_add_queue(job, &exploration->states, &exploration->waiting,
                                            exploration->target.items + exploration->target.count - count);
}

bool explore_move(struct job *job, struct exploration *exploration, const void *to, size_t size,
                  uint32_t label)
{
    return array_push(job, &exploration->target, 0) && array_push(job, &exploration->label, label) &&
           key_queue_push(job, &exploration->waiting, to, size) &&
           (exploration->waiting.count < INTERNER_BATCH || explore_catch_up(job, exploration));
}

bool explore(struct job *job, struct exploration *exploration, size_t most_states, state_expander expand,
             void *context)
{
    ARRAY(char) copy = {0};
    for (uint32_t state = 0; state < exploration->states.count; state++) {
        if (exploration->states.count > most_states || exploration->target.count > INT32_MAX) {
            return job_fail(job, JOCUS_LIMIT,
                            SAY("There are more than {0} {0|state|states}, which is the limit here.",
                                "Состояний больше {0}, а это здесь предел.",
                                NUMBER(exploration->states.count > most_states ? most_states : state)));
        }
        size_t size = 0;
        const void *key = interner_key(&exploration->states, state, &size);
        if (!array_reserve(job, &copy, size + 1) ||
            !array_push(job, &exploration->first, (uint32_t)exploration->target.count) ||
            !expand(job, context, exploration, memcpy(copy.items, key, size), size) ||
            (state + 1 == exploration->states.count && !explore_catch_up(job, exploration))) {
            return false;
        }
        if (state % STATES_A_POLL == 0 &&
            !job_progress(job,
                          SAY("{0} {0|state|states}", "{0} {0|состояние|состояния|состояний}", NUMBER(state)),
                          0, 0)) {
            return false;
        }
    }
    job_free(job, copy.items);
    if (!array_push(job, &exploration->first, (uint32_t)exploration->target.count)) {
        return false;
    }
    exploration->graph = (struct graph){exploration->states.count, exploration->first.items,
                                        exploration->target.items, exploration->label.items};
    return true;
}
