#include "explain/trial.h"

enum { TRIAL_BYTES = 32 << 20, TRIALS_IN_TIME_LIMIT = 8 };

static bool parent_goes_on(void *parent, const char *stage, double share)
{
    (void)stage;
    (void)share;
    return job_poll(parent);
}

void trial_limit(struct trial *trial, size_t bytes)
{
    size_t limit = trial->budget.memory_used + bytes;
    trial->budget.memory_limit = limit < trial->budget.memory_limit ? limit : trial->budget.memory_limit;
}

void trial_begin(struct trial *trial, struct job *parent)
{

    trial->host = (jocus_host){.context = parent, .progress = parent_goes_on};
    budget_begin(&trial->budget, &trial->host);
    trial->budget.memory_limit = job_memory_left(parent);
    trial_limit(trial, TRIAL_BYTES);
    /* No clock decides what is said, unless the user has set one. */
    trial->budget.time_limit = parent->budget->time_limit / TRIALS_IN_TIME_LIMIT;
    trial->budget.threads = 1;
    trial->budget.cpu = parent->budget->cpu;
    job_begin(&trial->job, &trial->budget, parent->language);
}
