/* Valid patterns to offer a user, as text. */
#ifndef JOCUS_JUGGLE_ANALYSIS_PATTERN_LIST_H
#define JOCUS_JUGGLE_ANALYSIS_PATTERN_LIST_H

#include "core/interner.h"
#include "juggle/pattern.h"

struct spelled_pattern {
    const char *text;
    uint32_t balls;
};

/* Distinct patterns, in order. Zero it to begin with. Owned by the job. */
struct pattern_list {
    ARRAY(struct spelled_pattern) patterns;
    struct interner seen;
    bool more; /* the list was cut */
};

/* Adds a valid pattern unless it is there already, or the list holds `most`. */
bool pattern_list_add(struct job *job, struct pattern_list *list, const struct pattern *pattern, size_t most);

#endif
