/*
 * What one look at the lines says about a goal of the search: "the attacker can force a win by the time that
 * the board holds `deadline` marks". Every cut here is a theorem, so the search stays a proof.
 */
#ifndef JOCUS_BOARDS_SEARCH_GOAL_H
#define JOCUS_BOARDS_SEARCH_GOAL_H

#include "boards/board.h"

struct goal {
    cell_set mine, theirs; /* The player to move, and the other. Neither has a line. */
    int deadline;
    bool attacking; /* The player to move is the attacker; a defender succeeds by spoiling the goal. */
};

enum goal_verdict { GOAL_FAILS, GOAL_SUCCEEDS, GOAL_OPEN };

struct goal_moves {
    int count;
    uint8_t cells[BOARD_MOST_CELLS];
};

/*
 * The verdict for the player to move. When it is open, that player succeeds exactly if one of `moves` does;
 * they are listed best first, and none of them completes a line.
 */
enum goal_verdict goal_examine(const struct board *board, const struct goal *goal, struct goal_moves *moves);

#endif
