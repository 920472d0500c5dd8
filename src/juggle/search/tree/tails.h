/*
 * The ends of lines, spelled once.
 *
 * Near the end of a corridor, a stop that many walks reach keeps a flat list of the ways on from it. A line
 * then costs a few copies, where walking to it would take several branches that are mispredicted.
 * Only for one juggler, whose line is the steps in order.
 */
#ifndef JOCUS_JUGGLE_SEARCH_TREE_TAILS_H
#define JOCUS_JUGGLE_SEARCH_TREE_TAILS_H

#include "juggle/search/printer.h"
#include "juggle/search/tree/turns.h"

enum { TAIL_TOKENS = 6 };

struct tail {
    char text[SHORT_COPY];
    uint32_t size;
    uint32_t tokens[TAIL_TOKENS]; /* any NO_TOKEN comes last */
};

struct tail_range {
    uint32_t first, count;
    bool exists;
};

/* Owned by a job. */
struct tails {
    struct spelling spelling;
    ARRAY(struct tail) all;
    ARRAY(struct tail_range) of_stop;
};

bool tails_begin(struct job *job, struct tails *tails, const struct space *space);

/* Replaces the tails by those of these turns. None passes through the start. */
bool tails_lay(struct job *job, struct tails *tails, const struct turns *turns);

/*
 * Appends a line for each tail of a stop, after the `steps` edges that lead there, and returns their number.
 * `taken` is NULL, or bars the tails that have a token in it.
 */
size_t tails_print(const struct tails *tails, uint32_t stop, const token_mark *taken, const uint32_t *head,
                   size_t steps, struct printer *printer, struct lines *lines);

#endif
