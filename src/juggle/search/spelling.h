/*
 * Spells cycles as pattern_spell would, many times faster: each juggler's part of each move is spelled once,
 * and a pattern is put together from those pieces.
 *
 * A cycle is an array of a space's edges, one for each step of a pattern.
 */
#ifndef JOCUS_JUGGLE_SEARCH_SPELLING_H
#define JOCUS_JUGGLE_SEARCH_SPELLING_H

#include "juggle/search/space.h"

/* Owned by a job. */
struct spelling {
    const struct space *space;
    size_t stride;   /* room for the longest piece, in whole blocks */
    char *pieces;    /* by juggler, then move */
    uint16_t *sizes; /* the same */
};

bool spelling_begin(struct job *job, struct spelling *spelling, const struct space *space);

/* The bytes that spelling this many steps may touch. */
static inline size_t spelling_room(const struct spelling *spelling, size_t steps)
{
    return steps * spelling->space->request->jugglers * spelling->stride + 1;
}

/* Each writes no NUL, and returns the end of what it wrote. */
char *spell_cycle(const struct spelling *spelling, const uint32_t *cycle, size_t steps, char *out);
char *spell_part(const struct spelling *spelling, const uint32_t *cycle, size_t steps, unsigned juggler,
                 char *out);

/* The cycle as the rest of the library has patterns. Owned by the job. */
bool cycle_to_pattern(struct job *job, const struct space *space, const uint32_t *cycle, size_t steps,
                      struct pattern *pattern);

/* Rotates a cycle to the place where a listing starts it. `rotated` is not `cycle`. */
void cycle_rotate_least(const uint32_t *cycle, size_t steps, uint32_t *rotated);

/* The steps after which a cycle first repeats. */
size_t cycle_period(const uint32_t *cycle, size_t steps);

#endif
