#include "juggle/search/stretch.h"

#include "core/number.h"

struct stretch request_periods(const struct pattern_request *request)
{
    unsigned pace = request_pace(request);
    return (struct stretch){.least = (request->least_period + pace - 1) / pace,
                            .most = request->most_period == SEARCH_ANY ? SEARCH_ANY
                                                                       : request->most_period / pace};
}

/* If the longest period needs every state, the others are sought among those too. If not, each has its own.
 */
uint32_t request_stretch_count(const struct pattern_request *request)
{
    struct stretch periods = request_periods(request);
    if (periods.least > periods.most) {
        return 0;
    }
    return periods.most >= request->height / request_pace(request) ? 1 : periods.most - periods.least + 1;
}

bool stretch_build(struct job *job, const struct pattern_request *request, uint32_t number,
                   struct stretch *stretch)
{
    *stretch = request_periods(request);
    if (request_stretch_count(request) > 1) {
        stretch->most = stretch->least += number;
    }
    struct space *space = job_alloc(job, 1, sizeof *space);
    if (!space || !space_build(job, space, request, stretch->most)) {
        return false;
    }
    stretch->space = space;
    if (request_is_prime(request)) {
        stretch->most = (uint32_t)least_of(stretch->most, space_longest_prime(space));
    }
    return true;
}

bool stretch_is_whole(const struct stretch *stretch)
{
    return stretch->least == 1 && stretch->space->period == 0 &&
           stretch->most >= space_longest_prime(stretch->space);
}

bool stretches_visit(struct job *job, const struct pattern_request *request, bool backwards,
                     stretch_visitor visit, void *context)
{
    uint32_t count = request_stretch_count(request);
    bool goes_on = true;
    for (uint32_t i = 0; goes_on && i < count; i++) {
        struct job child;
        struct stretch stretch;
        job_begin_child(&child, job);
        goes_on = stretch_build(&child, request, backwards ? count - 1 - i : i, &stretch) &&
                  (stretch.least > stretch.most || visit(&child, context, &stretch));
        goes_on = job_join(job, &child) && goes_on;
    }
    return job_ok(job);
}
