/*
 * An exact, memoised search for the winner of a misère position, of one game or of several. It stops at
 * positions that a quotient covers, and what it finds is kept in the store.
 */
#ifndef JOCUS_HEAPS_MISERE_SEARCH_SEARCH_H
#define JOCUS_HEAPS_MISERE_SEARCH_SEARCH_H

#include "heaps/misere/quotient/quotient.h"
#include "heaps/position.h"

/* Every smaller heap is tabled first. */
enum { SEARCH_MOST_HEAP = 1000000 };

struct search;

/*
 * Begins on a position, and serves those with no larger heaps. Owned by the job, and NULL on failure. It
 * copies what it needs of the position but for the rules. It borrows `quotient`, which may be NULL and may
 * grow between steps.
 */
struct search *search_new(struct job *job, const struct heap_position *position,
                          const struct quotient *quotient);

/* Works on the first position for about a millisecond, and adds what it did to `work`. */
bool search_step(struct search *search, uint64_t *work);
/* Whether the first position and all its moves are solved. Only then may the rest be used. */
bool search_is_done(const struct search *search);

/* Positions have numbers. */
enum { SEARCH_EMPTY = 0 };
bool search_heap(struct search *search, struct heap heap, uint32_t *position);
bool search_join(struct search *search, uint32_t one, uint32_t other, uint32_t *position);
/* Searches for as long as it takes. */
bool search_loses(struct search *search, uint32_t position, bool *loses);

/* Sends to the store what it has found since the last time. */
void search_save(struct search *search);

#endif
