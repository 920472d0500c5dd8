#include "explain/trial.h"

enum { TRIAL_BYTES = 32 << 20, TRIAL_SECONDS = 3 };

static bool parent_goes_on(void *parent, const char *stage, double share)
{
    (void)stage;
    (void)share;
    return job_poll(parent);
}

void trial_begin(struct trial *trial, struct job *parent)
{
    size_t left = job_memory_left(parent);
    trial->host = (jocus_host){.context = parent, .progress = parent_goes_on};
    budget_begin(&trial->budget, &trial->host);
    trial->budget.memory_limit = left < TRIAL_BYTES ? left : TRIAL_BYTES;
    trial->budget.time_limit = TRIAL_SECONDS;
    trial->budget.threads = 1;
    trial->budget.cpu = parent->budget->cpu;
    job_begin(&trial->job, &trial->budget, parent->language);
}
