/* The game in which players spell out one of a list of words: a graph of the words' beginnings. */
#ifndef JOCUS_EXAM_SPELLING_SPELLING_H
#define JOCUS_EXAM_SPELLING_SPELLING_H

#include "game/graph_game.h"

/* A state is named by what has been written; state 0 is the empty start. */
struct spelling_game {
    struct graph_game graph;
    struct verdict verdict;              /* at the start */
    ARRAY(const char *) winning_letters; /* for the first player's first move */
};

/* `words` has commas between. Whoever completes one wins, or in misère play loses. NULL on failure. */
struct spelling_game *spelling_solve(struct job *job, const char *words, bool misere);

/* A move is spelled as its letter, which may be typed in either case. Borrows the game. */
struct game spelling_interface(struct spelling_game *game);
/* How many letters have been written. */
size_t spelling_length(const struct spelling_game *game, uint32_t state);
/* The state that these letters make, in either case. */
bool spelling_find(const struct spelling_game *game, const char *letters, uint32_t *state);
/* A long word loses its middle. */
void spelling_word_say(struct text *text, const char *word, size_t size);

#endif
