/* Random plain patterns of any height, made with no graph from the cards of Ehrenborg and Readdy. */
#ifndef JOCUS_JUGGLE_SEARCH_RANDOM_CARDS_H
#define JOCUS_JUGGLE_SEARCH_RANDOM_CARDS_H

#include "juggle/search/random/urn.h"

/* A part is a number of steps after which the pattern is made to repeat. */
bool cards_weigh(struct job *job, const struct urn *urn, struct tally *weights);
bool cards_draw(struct job *job, const struct urn *urn, uint32_t length, const struct drawn *drawn);

#endif
