/* The second stage of building a space: every move from every node, with its features. */
#ifndef JOCUS_JUGGLE_SEARCH_EDGES_H
#define JOCUS_JUGGLE_SEARCH_EDGES_H

#include "juggle/search/space.h"

/* Fills `moves`, `edges` and `first_edge` in a space that has its nodes. */
bool space_find_edges(struct job *job, struct space *space);

#endif
