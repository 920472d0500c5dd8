#define _GNU_SOURCE /* for sched_getcpu */
#include "core/threads.h"

#ifdef _OPENMP
#include <omp.h>
#include <sched.h>
#endif

struct crew {
    struct job *job;
    size_t count;
    unit_work work;
    void *context;
    atomic_size_t next_unit;
    atomic_bool failed;
};

/* The calling thread begins with unit 0, and the others with what is next. */
static void take_units(struct crew *crew, int thread)
{
    struct job child;
    job_begin_child(&child, crew->job);
    for (size_t unit = thread == 0 ? 0 : crew->next_unit++; unit < crew->count && !crew->failed;
         unit = crew->next_unit++) {
        bool done = crew->work(&child, crew->context, unit, thread) && job_poll(&child);
        if (!done && !atomic_exchange(&crew->failed, true)) {
            job_fail_with(crew->job, &child.error);
        }
    }
    job_end(&child);
}

#ifdef _OPENMP
/*
 * Linux may start a thread on its parent's processor and leave both there for most of a second, while another
 * idles. This moves the thread off without binding it, which would crowd several processes onto the same
 * processors.
 */
static void leave_processor(int processor)
{
    cpu_set_t allowed;
    if (processor < 0 || sched_getcpu() != processor || sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        return;
    }
    cpu_set_t others = allowed;
    CPU_CLR(processor, &others);
    if (sched_setaffinity(0, sizeof others, &others) == 0) {
        sched_setaffinity(0, sizeof allowed, &allowed);
    }
}
#endif

bool threads_run(struct job *job, size_t count, unit_work work, void *context)
{
    struct crew crew = {.job = job, .count = count, .work = work, .context = context, .next_unit = 1};
#ifdef _OPENMP
    if (count > 1 && job_threads(job) > 1) {
        int home = sched_getcpu();
#pragma omp parallel num_threads(count < (size_t)job_threads(job) ? (int)count : job_threads(job))
        {
            int thread = omp_get_thread_num();
            if (thread > 0) {
                leave_processor(home);
            }
            take_units(&crew, thread);
        }
        return !crew.failed;
    }
#endif
    take_units(&crew, 0);
    return !crew.failed;
}

int threads_available(void)
{
#ifdef _OPENMP
    return omp_get_max_threads();
#else
    return 1;
#endif
}
