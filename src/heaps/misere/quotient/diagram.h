/*
 * A decision diagram for infinite sets of positions.
 *
 * A state on level n is a set of sums of pieces 1 to n. Its child k, a state on level n - 1, holds the
 * sums that are in the set once k copies of piece n are added. The children repeat after a while:
 *
 *     child:   0   1 | 2   3 | 2   3 ...        lead 2, length 4
 *
 * Level 0 has two states, the empty set and the set of the empty sum. Equal sets are one state.
 *
 * Shifting a set S by a piece gives {X : X + piece is in S}. Every level is closed under all its shifts,
 * and they are tabled. The shifts of the set of losing positions are the elements of the misère quotient.
 */
#ifndef JOCUS_HEAPS_MISERE_QUOTIENT_DIAGRAM_H
#define JOCUS_HEAPS_MISERE_QUOTIENT_DIAGRAM_H

#include "core/interner.h"
#include "heaps/misere/quotient/records.h"

/* Every level begins with these two. */
enum { STATE_NONE = 0, STATE_EMPTY_SUM = 1, DIAGRAM_FIXED_STATES = 2 };

/* The other states of a level all differ as elements of the quotient, so this bounds its order. */
enum { QUOTIENT_MOST_ORDER = 65000 };

struct diagram_state {
    uint32_t start; /* in the level's `children` */
    uint16_t lead, length;
};

struct diagram_level {
    ARRAY(struct diagram_state) states;
    ARRAY(bool) holds_empty_sum;
    state_array children;
    state_array shifts; /* n + 1 for each state; the shift by piece 0 is the state itself */
    state_array recent; /* by first child: the last state that was met with it */
    struct interner spellings;
};

/* Zeroed, it has no levels. */
struct diagram {
    ARRAY(struct diagram_level) levels;
    state_array draft;
    size_t unclosed;      /* the level whose newest states still lack their shifts, or 0 */
    struct text *records; /* borrowed; if not NULL, it is told of each state that is added and each closed */
    uint64_t work;        /* roughly nanoseconds, but the same on every run */
};

bool diagram_add_level(struct job *job, struct diagram *diagram);

/* Finds or adds the state with these children, which repeat from `lead` on. No level may be unclosed. */
bool diagram_state(struct job *job, struct diagram *diagram, size_t level, const state_array *children,
                   size_t lead, uint16_t *state);

/* Tables the shifts of one more state of the unclosed level, which may add others. */
bool diagram_close_state(struct job *job, struct diagram *diagram);

/* Repeats a record of a state or of shifts, on a level above 0. False on failure, or if it does not fit. */
bool diagram_repeat(struct job *job, struct diagram *diagram, const struct record *record);

static inline uint16_t diagram_child(const struct diagram_level *level, uint16_t state, size_t copies)
{
    struct diagram_state shape = level->states.items[state];
    if (copies >= shape.length) {
        uint32_t period = (uint32_t)shape.length - shape.lead;
        uint32_t past = (uint32_t)copies - shape.lead;
        /* Periods are nearly always 1 or 2, and a division here would cost more than all the rest. */
        copies = shape.lead + (period <= 2 ? past & (period - 1) : past % period);
    }
    return level->children.items[shape.start + copies];
}

/* The state's shifts by pieces 0 to `level`. Borrowed until a state is added. */
static inline const uint16_t *diagram_shifts(const struct diagram *diagram, size_t level, uint16_t state)
{
    return diagram->levels.items[level].shifts.items + state * (level + 1);
}

#endif
