/*
 * The open inquiry of one level (losers.c says what it asks), and all that the level has learned.
 *
 * Few inquiries are ever worked out, because an answer holds for a whole interval of them. It stays the
 * same if an exit that it never used is dropped, or one that is disjoint from it is added. So each answer
 * leaves a *lesson*, the exits that it needed, and each state lists the exits that it is known to bear.
 */
#ifndef JOCUS_HEAPS_MISERE_QUOTIENT_INQUIRY_H
#define JOCUS_HEAPS_MISERE_QUOTIENT_INQUIRY_H

#include "heaps/misere/quotient/diagram.h"

enum role { ABSENT, PRESENT, NEEDED, BORNE };

/* Items [start, start + count) of a level's pool. */
struct slice {
    uint32_t start, count;
};

struct lesson {
    struct slice needs;
    uint32_t next; /* under the same state, plus one */
    uint16_t answer;
};

/* What is remembered of a state. */
struct memory {
    state_array bears;
    uint32_t lessons;     /* the last of those whose greatest need it is, plus one */
    struct slice options; /* its shifts by the options of the piece one level up; empty until asked for */
};

/* Owned by a job. Zeroed but for its level, it knows no state. */
struct inquiry {
    uint32_t level;
    ARRAY(struct memory) memories;
    ARRAY(struct lesson) lessons;
    state_array pool;

    ARRAY(uint8_t) roles; /* enum role, by state */
    state_array origins;  /* by state: the exit above whose child it is, or STATE_NONE for an option */
    state_array exits, needs, children;
    size_t lead, period; /* common to all the exits */
    uint16_t greatest_child;
};

/* Makes room for the states that the level has gained. */
bool inquiry_catch_up(struct job *job, struct inquiry *inquiry, const struct diagram *diagram);

static inline void inquiry_clear_exits(struct inquiry *inquiry)
{
    for (size_t i = 0; i < inquiry->exits.count; i++) {
        inquiry->roles.items[inquiry->exits.items[i]] = ABSENT;
    }
    inquiry->exits.count = inquiry->needs.count = inquiry->children.count = 0;
    inquiry->greatest_child = STATE_NONE;
}

static inline void inquiry_add_exit(struct inquiry *inquiry, uint16_t state, uint16_t origin)
{
    if (inquiry->roles.items[state] == ABSENT) {
        inquiry->roles.items[state] = PRESENT;
        inquiry->origins.items[state] = origin;
        inquiry->exits.items[inquiry->exits.count++] = state;
    }
}

/* Copies the states into the pool. */
bool inquiry_pool(struct job *job, struct inquiry *inquiry, const state_array *states, struct slice *slice);

/* A lesson that answers the open inquiry, or NULL. Lessons are borrowed until the next is learned. */
const struct lesson *inquiry_recall(const struct inquiry *inquiry);

/* Remembers the answer to the open inquiry, and tells `records`, if any, what is new. NULL on failure. */
const struct lesson *inquiry_learn(struct job *job, struct inquiry *inquiry, uint16_t answer,
                                   struct text *records);

/* Repeats a record of borne exits or of a lesson. False on failure, or if it does not fit. */
bool inquiry_repeat(struct job *job, struct inquiry *inquiry, const struct record *record);

#endif
