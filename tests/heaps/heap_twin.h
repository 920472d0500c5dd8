/* The slow, obvious twin of the Grundy engines, and random games for it. */
#ifndef JOCUS_TESTS_HEAP_TWIN_H
#define JOCUS_TESTS_HEAP_TWIN_H

#include "heaps/position.h"
#include "support/testing.h"

/* Fails the test if the word names no game. */
struct heap_rules twin_rules(struct job *job, const char *word);
/* A code with this many digits after the point; one in four begins with 4. */
struct heap_rules twin_random_code(struct job *job, struct random *random, int digits);

/* The values of heaps 0 to `last`, each the mex of all its options. They are below 4096. */
const uint16_t *twin_values(struct job *job, const struct heap_rules *rules, int64_t last);

#endif
