/* Where a run stands, and how that is saved. */
#ifndef JOCUS_JUGGLE_SEARCH_TREE_LEDGER_H
#define JOCUS_JUGGLE_SEARCH_TREE_LEDGER_H

#include "core/relay.h"
#include "juggle/search/tree/run.h"

/* A unit that has been begun, and whose lines have not all been passed on. */
struct unit {
    uint64_t number;
    struct cursor cursor;
    uint64_t found;     /* and not yet passed on */
    struct lines lines; /* with a job of its own */
};

/* Owned by a job, but it must be ended first. Every unit below `next_unit` is either finished or among
 * `units`. */
struct ledger {
    uint64_t next_unit;
    uint64_t found; /* and passed on */
    bool is_cut_up; /* there is no further unit */
    uint32_t most_depth;
    bool has_lines;           /* it lists its patterns, and does not only count them */
    ARRAY(struct unit) units; /* ascending; the spare ones after `open` keep their memory */
    size_t open;
    /*
     * The batches passed on, for a resumed run to repeat. A long listing is saved in pages: each is a whole
     * ledger, whose journal has only the batches since the page before.
     */
    struct text journal;
    unsigned page;
    uint64_t earlier_bytes; /* of the journals of earlier pages */
    bool is_too_long;       /* to be saved any more: see keep_affords */
};

/* A count is saved whole under `key`, and a listing in `pages`. Page number 0 is under `key` too. */
struct ledger_keys {
    jocus_key key;
    struct relay pages;
};

/* `subject` is borrowed, and the rest is owned by the job. */
struct ledger_keys ledger_keys_of(struct job *job, const char *subject, uint32_t steps);

void ledger_end(struct ledger *ledger);

/* Opens one more unit, with no lines. */
struct unit *ledger_open(struct job *job, struct ledger *ledger, uint64_t number,
                         const struct cursor *cursor);
void unit_take_cursor(struct unit *unit, const struct cursor *cursor);

void ledger_note(struct ledger *ledger, const struct batch *batch);
/* Takes the first batch from a journal. False at its end. */
bool batch_take(jocus_bytes *journal, struct batch *batch);

/* Of a listing: how many lines come before those of the journal. */
uint64_t ledger_found_before(const struct ledger *ledger);
/* If the journal fills its page, which the store must have, begins the next. Returns whether. */
bool ledger_turn_page(struct ledger *ledger);

void ledger_save(struct job *job, struct ledger *ledger, struct ledger_keys *keys);
/* Replaces the ledger by the first stored one, from its page on, that is further and leaves no gap. */
bool ledger_load(struct job *job, struct ledger *ledger, struct ledger_keys *keys);

#endif
