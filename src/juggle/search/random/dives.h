/* Samples by wandering, or by diving into the search at random places. That favours some patterns. */
#ifndef JOCUS_JUGGLE_SEARCH_RANDOM_DIVES_H
#define JOCUS_JUGGLE_SEARCH_RANDOM_DIVES_H

#include "juggle/search/random/lottery.h"

/* Adds winners until there are enough, or no new one has turned up for long. */
bool dives_make(struct lottery *lottery);

#endif
