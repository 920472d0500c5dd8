/*
 * Play against a perfect opponent, and the review of a game. Play keeps no state: the opponent is
 * deterministic, so the start and the person's moves so far give the whole game. To undo, drop the last.
 */
#ifndef JOCUS_GAME_PLAY_H
#define JOCUS_GAME_PLAY_H

#include "game/game.h"

struct play_request {
    struct position start;
    int person;               /* 0 to move first, 1 to move second */
    const char *const *moves; /* the person's, as typed */
    size_t move_count;
    bool hint;
};

/*
 * Tells the latest exchange, the position and the moves to choose from. The JSON gets "play":
 * {person, over, winner, position, spelling, history: [{player, move, position, spelling, mistake, better}],
 *  moves: [{id, move, position, spelling, outcome, plies}]}; `id` is what to send as the next move, and
 * `outcome` ("win", "loss" or "draw", for the person) and `plies` come only with a hint.
 */
bool play_report(struct report *report, const struct game *game, const struct play_request *request);

/*
 * Marks each move of both players right or wrong. The JSON gets "review", a list like the history above, and
 * "mistakes": [the first player's, the second's].
 */
bool review_report(struct report *report, const struct game *game, struct position start,
                   const char *const *moves, size_t move_count);

/* A table of every move with its worth. The JSON gets, under `key`, a list like the moves above. */
bool moves_report(struct report *report, const char *key, const struct game *game, struct position from);

#endif
