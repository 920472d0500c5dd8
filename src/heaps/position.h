/* A position is a sum of heaps, in the order in which they were written, each of one of its games. */
#ifndef JOCUS_HEAPS_POSITION_H
#define JOCUS_HEAPS_POSITION_H

#include "core/text.h"
#include "heaps/rules/rules.h"

enum { HEAP_MOST_HEAPS = 100000, HEAP_MOST_GAMES = 64 };

struct heap {
    size_t game; /* an index into the position's games */
    int64_t size;
};

/* A zeroed position is empty. No heap is empty, and no two games have one key. */
struct heap_position {
    ARRAY(struct heap_rules) games;
    ARRAY(struct heap) heaps;
    /* The last a^k of the text that may have been meant the other way, and how it was read. */
    int64_t doubtful_base, doubtful_exponent;
    bool read_as_power;
};

/* Reads the rules that a word of the text names. The library has no files, so its caller does this. */
struct heap_rules_reader {
    bool (*read)(void *context, const struct source *source, struct span word, struct heap_rules *rules);
    void *context;
};

/*
 * Adds heaps as people write them: `6 18`, `6-18`, `6+18`, `1^3 8`, `1e18` or `||.|||`. They belong to the
 * position's first game, until a word names another: `6 18 + nim 5`. Without a `reader`, no word may.
 */
bool heap_position_read(struct job *job, const struct source *source, const struct heap_rules_reader *reader,
                        struct heap_position *position);

/* Saturates at INT64_MAX. */
int64_t heap_position_total(const struct heap_position *position);

/* For qsort: by game, then by size. */
int heap_compare(const void *left, const void *right);

/* A copy of the heaps in that order, and an empty heap after them. Owned by the job; NULL on failure. */
const struct heap *heap_position_sorted(struct job *job, const struct heap_position *position);

/* "6 18", "1^5 8" or "Kayles (0.77): 6 18 + Nim: 5"; a dash if there are no heaps. */
void heap_position_spell(const struct heap_position *position, struct text *text);

#endif
