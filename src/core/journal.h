/*
 * The checkpoint of work that only ever adds to what it knows, and knows too much to save it whole each time.
 *
 * The work appends records to `unsaved`, and each save makes them the next part of an entry in the store. A
 * later run reads the parts back one by one as it goes, so a small question never pays for a large one. Only
 * a run that has read them all adds its own.
 */
#ifndef JOCUS_CORE_JOURNAL_H
#define JOCUS_CORE_JOURNAL_H

#include "core/relay.h"

enum journal_order {
    /* Each record is true on its own, so several runs may add parts at once. */
    JOURNAL_ANY_ORDER,
    /* Records build on earlier ones. A part opens with the hash of the one before, or 0, and is read only
       after that one. Of two runs at once, the next goes on from the one that saved more. */
    JOURNAL_CHAINED
};

/* Owned by the job of `unsaved`. */
struct journal {
    struct relay relay; /* in any order, only its key is used */
    uint32_t part;      /* the next to be read or saved */
    enum journal_order order;
    bool is_read; /* to its end */
    uint64_t hash;
    uint64_t bytes; /* of the parts before */
    double saved_at;
    struct text unsaved;
};

/* `key` is borrowed. relay_forget removes the journal from the store. */
struct journal journal_new(struct job *job, jocus_key key, enum journal_order order);

/* Where to append whole records. NULL if there is no store, or if they may be left out and memory is short.
 */
struct text *journal_records(struct journal *journal);

/* Gives the next part, borrowed as from keep_load. False if there is none. */
bool journal_read(struct journal *journal, jocus_bytes *records);
/* The same, but false and without a look at the store until keep_worthwhile. */
bool journal_read_if_worthwhile(struct journal *journal, jocus_bytes *records);

/* As keep_due, but by its own last save, so that other saves cannot put it off. */
bool journal_due(const struct journal *journal);
/* Does nothing until the journal is read and keep_worthwhile. Works in a failed job too. */
void journal_save(struct journal *journal);

#endif
