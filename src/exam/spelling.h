/* The game in which players spell out one of a list of words: a graph of the words' beginnings. */
#ifndef JOCUS_EXAM_SPELLING_H
#define JOCUS_EXAM_SPELLING_H

#include "game/graph_game.h"

/* A state is named by what has been written; state 0 is the empty start. */
struct spelling_game {
    struct graph_game graph;
    struct verdict verdict;              /* at the start */
    ARRAY(const char *) winning_letters; /* for the first player's first move */
};

/* `words` has commas between. Whoever completes one wins, or in misère play loses. NULL on failure. */
struct spelling_game *spelling_solve(struct job *job, const char *words, bool misere);

#endif
