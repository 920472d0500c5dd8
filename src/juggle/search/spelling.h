/*
 * Spells cycles as pattern_spell would, many times faster: each juggler's part of each move is spelled once,
 * and a pattern is put together from those pieces.
 *
 * A cycle is an array of a space's edges, one for each step of a pattern.
 */
#ifndef JOCUS_JUGGLE_SEARCH_SPELLING_H
#define JOCUS_JUGGLE_SEARCH_SPELLING_H

#include "core/text.h"
#include "juggle/search/space.h"

#include <string.h>

enum { SHORT_COPY = 32 };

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

/* Both sides have room for SHORT_COPY bytes, and a copy of a fixed size needs no call. */
static inline char *copy_short(char *out, const char *bytes, size_t size)
{
    memcpy(out, bytes, SHORT_COPY);
    if (size > SHORT_COPY) {
        memcpy(out, bytes, size);
    }
    return out + size;
}

/* The first juggler's part of an edge, as it stands after another. It may be given to copy_short. */
static inline const char *spelling_piece(const struct spelling *spelling, uint32_t edge, size_t *size)
{
    uint32_t move = spelling->space->edges.items[edge].move;
    *size = spelling->sizes[move];
    return spelling->pieces + move * spelling->stride;
}

/* Each writes no NUL, and returns the end of what it wrote. */
char *spell_cycle(const struct spelling *spelling, const uint32_t *cycle, size_t steps, char *out);
char *spell_part(const struct spelling *spelling, const uint32_t *cycle, size_t steps, unsigned juggler,
                 char *out);

/* The cycle as the rest of the library has patterns. Owned by the job. */
bool cycle_to_pattern(struct job *job, const struct space *space, const uint32_t *cycle, size_t steps,
                      struct pattern *pattern);

#endif
