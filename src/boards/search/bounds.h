/*
 * What a search has proved of the scores of positions (search.c says what a score is). The table keeps whole
 * positions, each the least of its symmetric images, so a collision can lose a bound but never invent one.
 */
#ifndef JOCUS_BOARDS_SEARCH_BOUNDS_H
#define JOCUS_BOARDS_SEARCH_BOUNDS_H

#include "boards/board.h"

struct position_key {
    cell_set mine, theirs;
};

struct bounds {
    struct position_key key;
    int8_t least, most;
    uint8_t worth; /* Bits in the number of positions that it took to prove; 0 in an unused slot. */
};

/* Owned by a job. A position lies in one of two neighbouring slots. */
struct bounds_table {
    struct bounds *slots;
    int bits; /* of a slot's number */
    size_t filled;
};

bool bounds_begin(struct job *job, struct bounds_table *table);

/* Adds to what is known of a position. Once the budget has no more room, cheap bounds give way to new ones.
 */
bool bounds_narrow(struct job *job, struct bounds_table *table, struct bounds proved);

static inline bool same_key(struct position_key one, struct position_key other)
{
    return one.mine == other.mine && one.theirs == other.theirs;
}

static inline bool bounds_are_of(const struct bounds *slot, struct position_key key)
{
    return slot->worth != 0 && same_key(slot->key, key);
}

/* The slot that holds the position, or else the one that is cheaper to lose. */
static inline struct bounds *bounds_slot(const struct bounds_table *table, struct position_key key)
{
    uint64_t hash = (key.mine * UINT64_C(0x9E3779B97F4A7C15) + key.theirs) * UINT64_C(0xD6E8FEB86659FD93);
    struct bounds *pair = &table->slots[(hash >> (64 - table->bits)) & ~UINT64_C(1)];
    if (bounds_are_of(&pair[0], key)) {
        return &pair[0];
    }
    return same_key(pair[1].key, key) || pair[1].worth < pair[0].worth ? &pair[1] : &pair[0];
}

#endif
