/* Reads the explaining options, and hands each to its part of src/explain or src/game. */
#include "commands/explaining.h"

const struct parameter EXPLAIN_PARAMETERS[] = {
    {0},
};

bool call_wants_answers(const struct call *call)
{
    return !call_has(call, "play");
}

bool call_explain(struct call *call, const struct solution *solution)
{
    return job_ok(call->job) && solution != NULL;
}
