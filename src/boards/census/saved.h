/* A census in the store: a finished one, or the last layer that an unfinished one had solved. */
#ifndef JOCUS_BOARDS_CENSUS_SAVED_H
#define JOCUS_BOARDS_CENSUS_SAVED_H

#include "boards/census/layers.h"

/* All but the `total`. Putting it removes the layer. */
void saved_census_put(struct job *job, const struct board *board, const struct census *census);
bool saved_census_take(struct job *job, const struct board *board, struct census *census);

/* The current layer, which is solved, and the census so far. */
void saved_layer_put(struct job *job, const struct layers *layers, const struct census *census);
/* Opens and fills the stored layer. False if there is none, or on failure. */
bool saved_layer_take(struct job *job, struct layers *layers, struct census *census);

#endif
