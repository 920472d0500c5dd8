/* Makes valid patterns of those that are not: by filling in blanks, or by changing a few throws. */
#ifndef JOCUS_JUGGLE_ANALYSIS_REPAIR_H
#define JOCUS_JUGGLE_ANALYSIS_REPAIR_H

#include "juggle/analysis/pattern_list.h"

enum { ANY_BALLS = -1, FILL_MOST_BLANKS = 100 };

struct fill_limits {
    unsigned height;
    int64_t balls; /* or ANY_BALLS */
    size_t most;
};

/* Every valid way to give each blank a throw or a 0. The copies that `*` and `^` made of one stay alike. */
bool pattern_fill(struct job *job, const struct pattern *pattern, struct fill_limits limits,
                  struct pattern_list *filled);

/*
 * A few valid patterns that differ from an invalid one in the fewest throws: first those that keep its
 * average, if that is whole, and then those whose throws change least. None, if very many throws collide.
 * `source` is its text.
 */
bool pattern_suggest(struct job *job, const struct pattern *pattern, const struct source *source,
                     struct pattern_list *nearest);

#endif
