/* Goes through the periods of a request in stretches, each of which one space serves. */
#ifndef JOCUS_JUGGLE_SEARCH_STRETCH_H
#define JOCUS_JUGGLE_SEARCH_STRETCH_H

#include "juggle/search/space.h"

/* Periods here are in steps. */
struct stretch {
    const struct space *space;
    uint32_t least, most;
};

/* The steps that the request's periods span, with no space. `most` may be SEARCH_ANY, or below `least`. */
struct stretch request_periods(const struct pattern_request *request);

uint32_t request_stretch_count(const struct pattern_request *request);

/* Builds a stretch, owned by the job. Periods too long for a prime are left out, and it may be empty. */
bool stretch_build(struct job *job, const struct pattern_request *request, uint32_t number,
                   struct stretch *stretch);

/* Whether the stretch holds every period that a prime of its space can have. */
bool stretch_is_whole(const struct stretch *stretch);

/* `job` is a child that ends, and the space with it, when the visit does. False, with no error, stops. */
typedef bool (*stretch_visitor)(struct job *job, void *context, const struct stretch *stretch);

/* Visits the stretches that are not empty. */
bool stretches_visit(struct job *job, const struct pattern_request *request, bool backwards,
                     stretch_visitor visit, void *context);

#endif
