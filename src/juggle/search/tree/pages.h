/*
 * A search in the store.
 *
 * A page is a ledger, and then a journal of the batches that were last passed on, for a resumed run to
 * repeat. A search that only counts has one page. A listing has many, and a gap between them wherever its
 * lines pour out so fast that it is quicker to find them again than to save and read them. A resumed run
 * searches through a gap, and then goes on to the next page.
 */
#ifndef JOCUS_JUGGLE_SEARCH_TREE_PAGES_H
#define JOCUS_JUGGLE_SEARCH_TREE_PAGES_H

#include "core/relay.h"
#include "juggle/search/tree/ledger.h"

/* Owned by the job of its journal. */
struct pages {
    jocus_key key;      /* of a count, and of a listing's page number 0 */
    struct relay relay; /* of a listing */
    uint32_t page;      /* the next to be read or saved */
    uint64_t awaited;   /* the lines that come before its journal, if it lies past a gap */
    bool is_read;       /* to the last page. Only then does the run add its own */
    bool is_saved;      /* an earlier form of this page */
    struct text journal;
    struct text value; /* kept between saves, since fresh memory is slow to touch */
    double surplus;    /* bytes of lines lately found beyond those that could be kept in the same time */
    bool is_pouring;
};

/* `subject` is borrowed. */
struct pages pages_new(struct job *job, const char *subject, uint32_t steps);

/*
 * Replaces the ledger by the next stored one that is no less far, and gives the batches that lead from one to
 * the other, borrowed as from keep_load. The first `given` of their lines have been passed on already. False
 * if there is none yet.
 */
bool pages_read(struct pages *pages, struct ledger *ledger, jocus_bytes *journal, uint64_t *given);

/* Takes each batch that the search finds and passes on. */
void pages_note(struct pages *pages, const struct batch *batch);
/* After each round, whose search took so long. Saves if that is due. */
void pages_tend(struct pages *pages, const struct ledger *ledger, double seconds);
void pages_save(struct pages *pages, const struct ledger *ledger);

#endif
