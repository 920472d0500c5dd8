/* Patterns that a valid pattern gives rise to. Each is owned by the job. */
#ifndef JOCUS_JUGGLE_ANALYSIS_RELATIVES_H
#define JOCUS_JUGGLE_ANALYSIS_RELATIVES_H

#include "juggle/pattern.h"

/* The film run backwards: every catch becomes a throw. 603 gives 306. */
bool pattern_reverse(struct job *job, struct pattern *reversed, const struct pattern *pattern);

/*
 * The pattern that the gaps in its states juggle, backwards: each throw is taken from `height`, in the
 * opposite order. For a plain pattern with no throw above `height`.
 */
bool pattern_dual(struct job *job, struct pattern *dual, const struct pattern *pattern, unsigned height);

/*
 * The throws 0 and `height` only rotate a state, round its shift cycle; the others are links. The inverse
 * takes each link from `height`, and goes round each cycle by the states that the pattern missed, read
 * backwards. It exists when a plain pattern visits several shift cycles, each once.
 */
bool pattern_inverse(struct job *job, struct pattern *inverse, const struct pattern *pattern, unsigned height,
                     bool *exists);

/* Between two people, a four-handed 1 or 3 would have to arrive almost as it leaves. */
static const unsigned HURRIED_PASSES[] = {1, 3};

/* A solo pattern of alternating hands, shared by two jugglers who throw in turn: 7 becomes <3.5p|3.5p>. */
bool pattern_four_handed(struct job *job, struct pattern *shared, const struct pattern *pattern);

#endif
