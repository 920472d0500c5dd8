/* Spaces to search and count in. All are owned by the job. */
#ifndef JOCUS_TESTS_SPACES_H
#define JOCUS_TESTS_SPACES_H

#include "juggle/search/count/tally.h"
#include "juggle/search/stretch.h"

struct pattern_request *any_period(struct job *job, unsigned balls, unsigned height, enum pattern_kind kind);
struct stretch space_for(struct job *job, const struct pattern_request *request);
struct stretch whole_space(struct job *job, unsigned balls, unsigned height, enum pattern_kind kind);

/* 0 past its end. */
uint64_t tally_at(const struct tally *tally, size_t place);

#endif
