/* What the two players of an exam game are called. Index 0 is the one who moves first. */
#ifndef JOCUS_GAME_PLAYERS_H
#define JOCUS_GAME_PLAYERS_H

#include "game/game.h"

struct players {
    struct phrase names[2], genitives[2];
    const char *given[2]; /* as the problem has them, even where `names` are the usual ones */
};

extern const struct players PETYA_AND_VANYA;

/*
 * Owned by the job; NULL on failure. A Russian report uses the given names if both can be declined for
 * certain, as most can with `statement` for evidence. Otherwise the players stay Petya and Vanya.
 */
const struct players *players_new(struct job *job, const char *const given[2], const char *statement);
bool players_keep_names(const struct players *players, enum language language);

/*
 * Reads who wins from the front of `words`: a name in any letter case, its initial, "first", "второй",
 * "draw". Returns the bytes that it takes, or 0. The outcome is the first player's.
 */
size_t players_read_winner(const struct players *players, const char *words, enum outcome *outcome);

#endif
