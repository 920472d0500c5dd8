/* Decides whether a whole cycle belongs in the answer. */
#ifndef JOCUS_JUGGLE_SEARCH_JUDGE_H
#define JOCUS_JUGGLE_SEARCH_JUDGE_H

#include "juggle/search/matcher.h"

/* For one thread. Its memory is a job's, but it must be ended before that job. */
struct judge {
    const struct space *space;
    size_t steps;
    struct matcher *matcher; /* each of these three is NULL if the request has no use for it */
    uint32_t *roles, *trades;
    uint8_t *traders; /* for each order of the jugglers but the first */
    unsigned trade_count;
    uint32_t *traded, *rotated;
    bool *seen; /* by state or shift cycle; all false between calls */
};

/* Whether the request has a filter that cannot be told from the features of a cycle's edges. */
bool request_needs_judge(const struct pattern_request *request);

/* Borrows the spelling. End it even if this fails. */
bool judge_begin(struct job *job, struct judge *judge, const struct spelling *spelling, size_t steps);
void judge_end(struct judge *judge);

/* Whether a cycle that starts at its least state is of the kind that was asked for. */
bool judge_kind(struct judge *judge, const uint32_t *cycle);

/*
 * Whether a cycle of that kind, in its least rotation, passes the filters. Of those that differ only in who
 * is who and would all pass, only the least does.
 */
bool judge_admits(struct judge *judge, const uint32_t *cycle);

#endif
