/* Reads a pattern, in Juggling Lab's notation or as people type it. */
#ifndef JOCUS_JUGGLE_NOTATION_READ_H
#define JOCUS_JUGGLE_NOTATION_READ_H

#include "juggle/pattern.h"

/* The ways in which a reading departs from Juggling Lab's, the slightest first. */
enum dialect {
    DIALECT_RESTART = 1,   /* the hands start afresh each time that the written throws repeat */
    DIALECT_NUMBERS = 2,   /* `10 8`: digits in a row make one number */
    DIALECT_CAPITALS = 4,  /* `DB97531`: capitals are throws, not modifiers */
    DIALECT_WORD = 8,      /* `5x1`: x is the throw 33, not a crossing */
    DIALECT_COMPACT = 16,  /* `<3p33|3p33>`: a digit after p is a throw, not a juggler */
    DIALECT_LETTERED = 32, /* `3pB`: a capital after p is a juggler, not a modifier */
    DIALECT_STRAIGHT = 64, /* `<4p 3|L3 4p>`: a pass of any height changes hands, unless it has x */
    DIALECT_PRECHAC = 128, /* `3.5p 3 1`: every juggler does this, each starting later than the last */
    DIALECT_UNISON = 256,  /* `3p 3`: every juggler does this, all at once */
    DIALECT_END = 512
};

struct reading {
    struct pattern pattern;
    bool valid;         /* never, while it has blanks */
    unsigned dialect;   /* enum dialect, or-ed */
    bool has_modifiers; /* such as the B of 3B; they say how a throw is made, and are skipped */
    const char *rival;  /* another valid pattern that the text could mean, or NULL; owned by the job */
};

/*
 * Takes the first reading that gives a valid pattern, or failing that the first that gives a pattern at all.
 * `jugglers` says how many share a Préchac pattern, and is 0 to leave that to its fractions.
 */
bool pattern_read(struct job *job, const struct source *source, unsigned jugglers, struct reading *reading);

/* pattern_read for a caller who has no use for an impossible pattern, or for blanks. */
bool pattern_read_valid(struct job *job, const struct source *source, struct reading *reading);

/* The sentence that tells a user of one dialect. */
const struct phrase *dialect_words(enum dialect dialect);

#endif
