#include "heaps/grundy/pace.h"

static const double LAP_SECONDS = 0.001;
static const double FIRST_TRIAL_SECONDS = 0.012; /* quick work never starts a thread */
static const double WAIT_AFTER_LOSS = 60;        /* times what the trial lost, so trials cost little */

void pace_run(struct job *job, const struct pace *pace, size_t units, unit_work work, void *context)
{
    if (pace_together(job, pace)) {
        threads_run(job, units, work, context);
        return;
    }
    for (size_t unit = 0; unit < units; unit++) {
        work(job, context, unit, 0);
    }
}

void pace_resume(struct job *job, struct pace *pace)
{
    pace->lap_began = job_seconds(job);
    pace->lap_heaps = 0;
}

static void end_lap(struct pace *pace, double now)
{
    /* The lap in which the threads are made says nothing of their speed. */
    if (pace->together && !pace->has_threads) {
        pace->has_threads = true;
        return;
    }
    double cost = (now - pace->lap_began) / pace->lap_heaps;
    if (pace->on_trial) {
        double lost = (cost - pace->cost) * pace->lap_heaps;
        double gap = lost > 0 ? lost : -lost;
        pace->together ^= lost > 0;
        pace->cost = lost > 0 ? pace->cost : cost;
        pace->next_trial =
            now + 4 * LAP_SECONDS + WAIT_AFTER_LOSS * (gap < LAP_SECONDS || lost > 0 ? gap : 0);
        pace->on_trial = false;
        return;
    }
    bool stalled = pace->together && cost > 3 * pace->cost;
    pace->cost = cost;
    if (stalled || (now >= pace->next_trial && now >= FIRST_TRIAL_SECONDS)) {
        pace->together = !pace->together;
        pace->on_trial = true;
    }
}

bool pace_count(struct job *job, struct pace *pace, size_t heaps)
{
    double now = job_seconds(job);
    pace->lap_heaps += (double)heaps;
    if (now - pace->lap_began < LAP_SECONDS) {
        return false;
    }
    if (pace->threading == THREADS_IF_FASTER && job_threads(job) > 1) {
        end_lap(pace, now);
    }
    pace->lap_began = now;
    pace->lap_heaps = 0;
    return true;
}
