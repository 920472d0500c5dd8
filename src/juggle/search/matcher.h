/* The filters that read a pattern as it is spelled: regular expressions, and a partner's throws. */
#ifndef JOCUS_JUGGLE_SEARCH_MATCHER_H
#define JOCUS_JUGGLE_SEARCH_MATCHER_H

#include "juggle/search/spelling.h"

struct matcher;

/* Fails, with the place, unless all the request's expressions can be used. */
bool expressions_check(struct job *job, const struct pattern_request *request);

/* For one thread, and cycles of `steps` steps. Borrows the spelling. It must be ended before its job. */
struct matcher *matcher_new(struct job *job, const struct spelling *spelling, size_t steps);
/* Takes NULL too. */
void matcher_end(struct matcher *matcher);

bool matcher_accepts(struct matcher *matcher, const uint32_t *cycle);

#endif
