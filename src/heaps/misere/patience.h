/* Nothing tells an infinite quotient from a large one, so misère work has a time limit even if none is given.
 */
#ifndef JOCUS_HEAPS_MISERE_PATIENCE_H
#define JOCUS_HEAPS_MISERE_PATIENCE_H

#include "core/job.h"

enum { MISERE_DEFAULT_SECONDS = 10 };

static inline void misere_limit_time(struct job *job)
{
    if (job->budget->time_limit == 0) {
        job->budget->time_limit = job_seconds(job) + MISERE_DEFAULT_SECONDS;
    }
}

#endif
