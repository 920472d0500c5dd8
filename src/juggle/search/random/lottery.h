/*
 * What the ways of sampling share: the winners, and the doing of work on all threads, resumably.
 *
 * All the work is in numbered units. Each has random numbers of its own, so its result depends only on the
 * seed and its number. Results are taken in order and added to a journal. A resumed run starts from the
 * beginning, and takes each result from there while it can.
 */
#ifndef JOCUS_JUGGLE_SEARCH_RANDOM_LOTTERY_H
#define JOCUS_JUGGLE_SEARCH_RANDOM_LOTTERY_H

#include "core/journal.h"
#include "juggle/search/list.h"

/* Does one thread's units. It lasts as long as the lottery. */
struct clerk {
    _Alignas(64) struct job job;
    int thread;
    size_t place; /* of the unit, in its chore */
    struct random random;
    struct text result; /* only to be added to */
    struct lines lines; /* scratch, empty at first */
};

/* Units of one kind. */
struct chore {
    size_t units;
    bool (*prepare)(void *context);                   /* called once, before any work; may be NULL */
    void (*work)(void *context, struct clerk *clerk); /* a failure is left in the clerk's job */
    /* On the caller's thread. The result may be from the store, and unsound. False ends the chore. */
    bool (*take)(void *context, jocus_bytes result);
    void *context;
};

struct lottery {
    struct job *job;
    const struct pattern_request *request;
    enum line_style style;
    size_t wanted;
    struct interner winners; /* lines */
    size_t hopefuls;         /* lines that may yet win, for the progress bar */

    uint64_t seed;
    uint64_t unit; /* the next to be taken */
    struct clerk *clerks;
    struct journal journal; /* of records: a unit's number, the size of its result, and that */
    uint64_t last_recorded; /* a store that has this unit has no need of the unsaved ones */
    struct text part;       /* the last that was read */
    jocus_bytes unread;     /* of that */
};

/* End it even if this fails. */
bool lottery_begin(struct job *job, struct lottery *lottery, const struct pattern_request *request,
                   const struct listing *listing, uint64_t seed);
/* Saves what is left. */
void lottery_end(struct lottery *lottery);

/* Does a chore's units until they run out or it ends. A chore of one unit may use threads itself. */
bool lottery_run(struct lottery *lottery, const struct chore *chore);

/* Random numbers for a choice between two chores. */
struct random lottery_random(struct lottery *lottery);

static inline bool lottery_is_full(const struct lottery *lottery)
{
    return lottery->winners.count >= lottery->wanted;
}

/* Makes a line a winner, unless it is one. */
bool lottery_award(struct lottery *lottery, jocus_bytes line);

/* Takes a line from the front of a result. False if there is none. */
bool result_take_line(jocus_bytes *result, jocus_bytes *line);

#endif
