#include "explain/trial.h"

enum { TRIAL_BYTES = 32 << 20, TRIAL_SECONDS = 3, TRIALS_IN_TIME_LIMIT = 8 };

static bool parent_goes_on(void *parent, const char *stage, double share)
{
    (void)stage;
    (void)share;
    return job_poll(parent);
}

/* A small share of what the user allows, since there may be many trials. */
static double seconds_for_a_trial(const struct job *parent)
{
    double share = parent->budget->time_limit / TRIALS_IN_TIME_LIMIT;
    return share > 0 && share < TRIAL_SECONDS ? share : TRIAL_SECONDS;
}

void trial_begin(struct trial *trial, struct job *parent)
{
    size_t left = job_memory_left(parent);
    trial->host = (jocus_host){.context = parent, .progress = parent_goes_on};
    budget_begin(&trial->budget, &trial->host);
    trial->budget.memory_limit = left < TRIAL_BYTES ? left : TRIAL_BYTES;
    trial->budget.time_limit = seconds_for_a_trial(parent);
    trial->budget.threads = 1;
    trial->budget.cpu = parent->budget->cpu;
    job_begin(&trial->job, &trial->budget, parent->language);
}
