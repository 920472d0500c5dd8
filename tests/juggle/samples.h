/* Patterns for the juggling tests: read from text, or made at random. */
#ifndef JOCUS_TESTS_JUGGLE_SAMPLES_H
#define JOCUS_TESTS_JUGGLE_SAMPLES_H

#include "juggle/notation/read.h"
#include "juggle/notation/spell.h"
#include "support/testing.h"

enum sample_rhythm { SAMPLE_ASYNC, SAMPLE_SYNC, SAMPLE_MIXED, SAMPLE_STAGGERED };

struct sample_kind {
    enum sample_rhythm rhythm;
    unsigned jugglers, multiplex;
    unsigned period; /* at most */
};

/* Fails the test unless the text is a valid pattern. */
struct pattern sample_read(struct job *job, const char *text);
/* Valid, because its tosses are a random permutation of the balls that its slots throw. */
struct pattern sample_of_kind(struct job *job, struct random *random, struct sample_kind kind);
struct pattern sample_any(struct job *job, struct random *random);

bool sample_is_valid(struct job *job, const struct pattern *pattern);
/* Whether the same hands make the same throws at the same times, however they are written. */
bool sample_same(struct job *job, const struct pattern *one, const struct pattern *other);

#endif
