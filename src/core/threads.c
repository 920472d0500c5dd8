#define _GNU_SOURCE /* for sched_getcpu */
#include "core/threads.h"

#ifdef _OPENMP
#include <omp.h>
#include <sched.h>
#endif

struct crew {
    struct job *job;
    size_t count;
    double until; /* 0 if there is no hurry */
    unit_work work;
    void *context;
    atomic_size_t next_unit;
    atomic_bool failed;
    atomic_bool has_gap; /* a unit was taken and not done */
};

static size_t take_next(struct crew *crew)
{
    bool is_late = crew->until > 0 && job_seconds(crew->job) > crew->until;
    return is_late || crew->failed ? crew->count : crew->next_unit++;
}

/* The calling thread begins with unit 0, and the others with what is next. */
static void take_units(struct crew *crew, int thread)
{
    struct job child;
    job_begin_child(&child, crew->job);
    for (size_t unit = thread == 0 ? 0 : crew->next_unit++; unit < crew->count; unit = take_next(crew)) {
        bool done = crew->work(&child, crew->context, unit, thread);
        if (!done) {
            crew->has_gap = true;
        }
        if (!(done && job_poll(&child)) && !atomic_exchange(&crew->failed, true)) {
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

static bool run_crew(struct crew *crew)
{
#ifdef _OPENMP
    if (crew->count > 1 && job_threads(crew->job) > 1) {
        int home = sched_getcpu();
#pragma omp parallel num_threads(crew->count < (size_t)job_threads(crew->job) ? (int)crew->count             \
                                                                              : job_threads(crew->job))
        {
            int thread = omp_get_thread_num();
            if (thread > 0) {
                leave_processor(home);
            }
            take_units(crew, thread);
        }
        return !crew->failed;
    }
#endif
    take_units(crew, 0);
    return !crew->failed;
}

bool threads_run_until(struct job *job, size_t count, double until, unit_work work, void *context,
                       size_t *done)
{
    struct crew crew = {
        .job = job, .count = count, .until = until, .work = work, .context = context, .next_unit = 1};
    bool succeeded = run_crew(&crew);
    *done = crew.has_gap ? 0 : crew.next_unit < count ? crew.next_unit : count;
    return succeeded;
}

bool threads_run(struct job *job, size_t count, unit_work work, void *context)
{
    size_t done = 0;
    return threads_run_until(job, count, 0, work, context, &done);
}

int threads_available(void)
{
#ifdef _OPENMP
    return omp_get_max_threads();
#else
    return 1;
#endif
}
