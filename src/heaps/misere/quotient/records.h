/*
 * The journal of a diagram. It tells, in order, all that was added to the diagram and to its lessons, so a
 * run that repeats it numbers the states alike. A record opens with RECORD_KINDS * level + kind:
 *
 *     RECORD_STATE    the lead and the list of children of a state that is no shift of an earlier one
 *     RECORD_SHIFTS   the list of shifts, from piece 1, of the level's first state that lacked them
 *     RECORD_BORNE    a state, and a list of further exits that it bears
 *     RECORD_LESSON   an answer, and the list of its needs; on the top level, it ends the level
 *
 * A list is a count and so many states. Most states have no record, since each is made anew where it first
 * occurs as a shift.
 */
#ifndef JOCUS_HEAPS_MISERE_QUOTIENT_RECORDS_H
#define JOCUS_HEAPS_MISERE_QUOTIENT_RECORDS_H

#include "core/array.h"
#include "core/text.h"

typedef ARRAY(uint16_t) state_array;

enum record_kind { RECORD_STATE, RECORD_SHIFTS, RECORD_BORNE, RECORD_LESSON, RECORD_KINDS };

struct record {
    enum record_kind kind;
    uint32_t level;
    uint32_t head; /* the number before the list; 0 where there is none */
    state_array list;
};

/* Does nothing if `records` is NULL. */
void record_put(struct text *records, struct record record);
/* Reuses the memory of `record->list`, which the job owns. False on failure, or if it is cut short. */
bool record_take(struct job *job, jocus_bytes *records, struct record *record);

/* Whether every state of the list is below `bound`. */
bool record_lists_below(const struct record *record, size_t bound);

#endif
