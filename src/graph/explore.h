/* Builds the graph of all that some starting states reach. States are byte strings, numbered breadth first.
 */
#ifndef JOCUS_GRAPH_EXPLORE_H
#define JOCUS_GRAPH_EXPLORE_H

#include "core/interner.h"
#include "graph/graph.h"

/* Zero it, add the starts to `states`, and call explore. */
struct exploration {
    struct interner states;
    struct graph graph; /* labelled; valid once explore has succeeded */
    ARRAY(uint32_t) first, target, label;
    struct key_queue waiting; /* the states that the last few moves lead to */
};

/* Calls explore_move for each move of `state`, which is an aligned copy, borrowed. */
typedef bool (*state_expander)(struct job *job, void *context, struct exploration *exploration,
                               const void *state, size_t size);

/* Fails with JOCUS_LIMIT past `most_states`. */
bool explore(struct job *job, struct exploration *exploration, size_t most_states, state_expander expand,
             void *context);
bool explore_move(struct job *job, struct exploration *exploration, const void *to, size_t size,
                  uint32_t label);
/* Makes `states` hold all that the moves so far lead to. */
bool explore_catch_up(struct job *job, struct exploration *exploration);

#endif
