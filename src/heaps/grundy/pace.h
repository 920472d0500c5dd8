/*
 * Decides whether short steps are worth sharing among threads. A step lasts some tens of microseconds, so
 * threads pay only while each has a core to itself; on a busy machine they would wait for each other for
 * whole time slices. The pace times both ways, keeps to the faster, and tries the other now and then.
 */
#ifndef JOCUS_HEAPS_GRUNDY_PACE_H
#define JOCUS_HEAPS_GRUNDY_PACE_H

#include "core/threads.h"

enum threading {
    THREADS_IF_FASTER,
    THREADS_NEVER, /* the caller has other work for them */
    THREADS_ALWAYS /* for tests, which must not depend on the clock */
};

/* A zeroed pace begins alone. */
struct pace {
    enum threading threading;
    bool together, on_trial, has_threads;
    double cost; /* seconds a heap, lately, the way that is not on trial */
    double lap_began, lap_heaps, next_trial;
};

static inline bool pace_together(const struct job *job, const struct pace *pace)
{
    return job_threads(job) > 1 && (pace->together || pace->threading == THREADS_ALWAYS);
}

/* Does the units of one step, in order if alone. Their work cannot fail. */
void pace_run(struct job *job, const struct pace *pace, size_t units, unit_work work, void *context);
/* Starts timing afresh, after work of another kind. */
void pace_resume(struct job *job, struct pace *pace);
/* Counts the heaps of a step. True about every millisecond, when it is time to poll the job. */
bool pace_count(struct job *job, struct pace *pace, size_t heaps);

#endif
