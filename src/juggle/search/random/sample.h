/* Chooses some of a request's patterns at random, all different. The seed decides them on any machine. */
#ifndef JOCUS_JUGGLE_SEARCH_RANDOM_SAMPLE_H
#define JOCUS_JUGGLE_SEARCH_RANDOM_SAMPLE_H

#include "juggle/search/list.h"

enum { SAMPLE_MOST = 1000000 };

/*
 * Gives `listing->limit` lines, or all that there are. Every pattern is equally likely, unless the set can be
 * neither counted nor quickly listed: then `is_uniform` is false, and the lines may be fewer than could be
 * had.
 */
bool patterns_sample(struct job *job, const struct pattern_request *request, uint64_t seed,
                     struct listing *listing, bool *is_uniform);

#endif
