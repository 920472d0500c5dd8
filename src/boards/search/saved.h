/* A search in the store: the scores that it was asked for, and the costlier bounds that it proved on its way.
 */
#ifndef JOCUS_BOARDS_SEARCH_SAVED_H
#define JOCUS_BOARDS_SEARCH_SAVED_H

#include "boards/search/bounds.h"
#include "core/journal.h"

void saved_score_put(struct job *job, const struct board *board, struct position_key position, int score);
/* Puts the score in the table. False if the store has none, or on failure. */
bool saved_score_take(struct job *job, const struct board *board, struct position_key position,
                      struct bounds_table *table);

/* One journal serves every position of a board. */
struct journal saved_bounds_begin(struct job *job, const struct board *board);
/* Passes over bounds that are cheaper to prove again than to keep. */
void saved_bounds_put(struct journal *journal, struct bounds bounds);
/* Puts those of the journal's next part, if any, in the table. */
bool saved_bounds_take(struct job *job, struct journal *journal, struct bounds_table *table);

#endif
