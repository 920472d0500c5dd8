/* A job's beginning, its clock and its progress. Its memory is in memory.c and its errors in error.c. */
#include "core/job.h"

#include "core/kernel.h"
#include "core/threads.h"

#include <time.h>

static const double POLL_SECONDS = 0.05;

static double now(void)
{
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void budget_begin(struct budget *budget, const jocus_host *host)
{
    static const jocus_host no_host = {0};
    *budget = (struct budget){
        .host = host ? host : &no_host,
        .memory_limit = (size_t)(sizeof(size_t) > 4 ? UINT64_C(4) << 30 : UINT64_C(1) << 30),
        .started = now(),
        .save_interval = 2,
        .threads = threads_available(),
        .cpu = best_cpu(),
        .in_host = ATOMIC_FLAG_INIT,
        .share = -1,
    };
}

void job_begin(struct job *job, struct budget *budget, enum language language)
{
    *job = (struct job){.budget = budget, .language = language};
}

void job_begin_child(struct job *child, const struct job *parent)
{
    job_begin(child, parent->budget, parent->language);
}

bool job_join(struct job *parent, struct job *child)
{
    job_end(child);
    return job_ok(child) || job_fail_with(parent, &child->error);
}

double budget_seconds(const struct budget *budget)
{
    return now() - budget->started;
}

/* A thread that finds another in the host does not wait: it will be back within a millisecond. */
static void tell_host(struct job *job, double seconds, const struct message *stage, double share)
{
    struct budget *budget = job->budget;
    if (!budget->host->progress || atomic_flag_test_and_set(&budget->in_host)) {
        return;
    }
    if (stage) {
        message_copy(budget->stage, sizeof budget->stage, stage, job->language);
        budget->share = share;
    }
    if (seconds - budget->polled >= POLL_SECONDS) {
        budget->polled = seconds;
        if (!budget->host->progress(budget->host->context, budget->stage, budget->share)) {
            budget->cancelled = true;
        }
    }
    atomic_flag_clear(&budget->in_host);
}

bool job_progress(struct job *job, const struct message *stage, double done, double total)
{
    double seconds = job_seconds(job);
    tell_host(job, seconds, stage, total > 0 ? done / total : -1);
    if (job->budget->cancelled) {
        return job_fail(job, JOCUS_INTERRUPTED, SAY("Interrupted.", "Прервано."));
    }
    if (job->budget->time_limit > 0 && seconds > job->budget->time_limit) {
        return job_fail(job, JOCUS_LIMIT,
                        SAY("The time allowed ran out; --time raises the limit.",
                            "Отведённое время истекло; предел можно поднять параметром --time."));
    }
    return job_ok(job);
}

bool job_poll(struct job *job)
{
    return job_progress(job, NULL, 0, 0);
}
