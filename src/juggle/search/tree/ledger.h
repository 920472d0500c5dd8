/* Where a run stands, and that as bytes. */
#ifndef JOCUS_JUGGLE_SEARCH_TREE_LEDGER_H
#define JOCUS_JUGGLE_SEARCH_TREE_LEDGER_H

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
};

void ledger_end(struct job *job, struct ledger *ledger);

/* Opens one more unit, with no lines. */
struct unit *ledger_open(struct job *job, struct ledger *ledger, uint64_t number,
                         const struct cursor *cursor);
void unit_take_cursor(struct unit *unit, const struct cursor *cursor);

void batch_put(struct text *value, const struct batch *batch);
/* Takes one from the front of `value`. False at its end. */
bool batch_take(jocus_bytes *value, struct batch *batch);
/* Whether a stored batch has as many lines as it says, which batch_split counts on. */
bool batch_has_its_lines(struct batch batch);

/* Of the lines that its units hold. */
size_t ledger_waiting_bytes(const struct ledger *ledger);
void ledger_put(struct text *value, const struct ledger *ledger);
/* Fills a ledger that has no units. False, perhaps with no error, if the value is not sound; end it even so.
 */
bool ledger_take(struct job *job, struct ledger *ledger, jocus_bytes *value);

#endif
