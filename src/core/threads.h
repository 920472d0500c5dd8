/* Numbered units of work, shared out among the budget's threads. */
#ifndef JOCUS_CORE_THREADS_H
#define JOCUS_CORE_THREADS_H

#include "core/job.h"

/* `job` is this thread's child job, which ends with threads_run. `thread` is below job_threads. */
typedef bool (*unit_work)(struct job *job, void *context, size_t unit, int thread);

static inline int job_threads(const struct job *job)
{
    return job->budget->threads;
}

/*
 * Does units 0 to count - 1, handed out in order. Unit 0 stays with the calling thread and its cache. The
 * first failure stops the rest and goes to `job`.
 */
bool threads_run(struct job *job, size_t count, unit_work work, void *context);

/*
 * The same, but once job_seconds is past `until`, no thread takes a second unit. `done` gets how many units
 * were done, even if the job is interrupted; but 0 if one of them failed.
 */
bool threads_run_until(struct job *job, size_t count, double until, unit_work work, void *context,
                       size_t *done);

/* 1 in a build without OpenMP. */
int threads_available(void);

#endif
