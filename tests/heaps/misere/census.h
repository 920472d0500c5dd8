/* The slow twin of misère play: every position of up to so many tokens, solved from the definition. */
#ifndef JOCUS_TESTS_MISERE_CENSUS_H
#define JOCUS_TESTS_MISERE_CENSUS_H

#include "core/random.h"
#include "heaps/misere/valuation.h"
#include "heaps/position.h"

enum { CENSUS_MOST_TOKENS = 64 };

typedef void (*census_visitor)(void *context, const struct heap_position *position, bool loses);

/* Visits the positions by ascending total. Their heaps descend. */
void census_take(struct job *job, const struct heap_rules *rules, int most_tokens, census_visitor visit,
                 void *context);

struct heap_rules census_rules(struct job *job, const char *word);
/* An octal code of up to four places, sometimes with `4.` in front. */
struct heap_rules census_random_rules(struct job *job, struct random *random);

/* Fails the test if the valuation does not cover the position. */
bool position_loses(const struct valuation *valuation, const struct heap_position *position);

#endif
