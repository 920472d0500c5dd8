/* Counts of plain patterns of any height that need no graph at all. */
#ifndef JOCUS_JUGGLE_SEARCH_COUNT_FORMULA_H
#define JOCUS_JUGGLE_SEARCH_COUNT_FORMULA_H

#include "juggle/search/count/tally.h"
#include "juggle/search/request.h"

/* Whether the patterns are plain and their height never binds. */
bool request_is_unbounded(const struct pattern_request *request);

/* Fills an empty tally with the closed walks of each length up to `most`: (b + 1)^n - b^n. */
bool formula_walks(struct job *job, unsigned balls, uint32_t most, struct tally *walks);

bool formula_applies(const struct pattern_request *request);
/* Adds the count of each period to the tally. */
bool formula_count(struct job *job, const struct pattern_request *request, struct tally *tally);

#endif
