/*
 * The genus of a game G: its nim value, and the misère nim values of G, G + *2, G + *2 + *2 and so on.
 * A misère nim value is the size of the one Nim heap that makes the sum a loss.
 */
#ifndef JOCUS_HEAPS_MISERE_SEARCH_GENUS_H
#define JOCUS_HEAPS_MISERE_SEARCH_GENUS_H

#include "core/text.h"
#include "heaps/rules/rules.h"

enum { GENUS_MOST_HEAP = 100000 };

/* Borrowed until the next heap is added. */
struct genus {
    uint32_t nim_value;
    const uint32_t *exponents; /* the last two repeat for ever */
    size_t count;              /* the least that says so, and at least 2 */
};

struct genus_table;

/* Owned by the job, and NULL on failure. It borrows the rules. */
struct genus_table *genus_table_new(struct job *job, const struct heap_rules *rules);
/* The genus of heap 0, then of heap 1, and so on. */
bool genus_next_heap(struct genus_table *table, struct genus *genus);
/* Sends to the store what it has found since the last time. */
void genus_table_save(struct genus_table *table);

uint32_t genus_exponent(struct genus genus, size_t index);
/* Whether some position of Nim has this genus. A game is tame if that is true of all its positions. */
bool genus_is_tame(struct genus genus);
/* "4^146"; an exponent above 9 is in brackets: "8^8(10)". */
void genus_spell(struct genus genus, struct text *text);

#endif
