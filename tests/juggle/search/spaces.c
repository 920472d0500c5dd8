#include "juggle/search/spaces.h"

#include "support/testing.h"

struct pattern_request *any_period(struct job *job, unsigned balls, unsigned height, enum pattern_kind kind)
{
    struct pattern_request *request = job_alloc(job, 1, sizeof *request);
    assert_non_null(request);
    *request = (struct pattern_request){.balls = balls,
                                        .height = height,
                                        .least_period = 1,
                                        .most_period = SEARCH_ANY,
                                        .jugglers = 1,
                                        .multiplex = 1,
                                        .kind = kind,
                                        .question = ""};
    return request;
}

struct stretch space_for(struct job *job, const struct pattern_request *request)
{
    struct stretch stretch;
    assert_job(job, stretch_build(job, request, 0, &stretch));
    return stretch;
}

struct stretch whole_space(struct job *job, unsigned balls, unsigned height, enum pattern_kind kind)
{
    return space_for(job, any_period(job, balls, height, kind));
}

uint64_t tally_at(const struct tally *tally, size_t place)
{
    return place < tally->size ? mp_get_u64(&tally->counts[place]) : 0;
}
