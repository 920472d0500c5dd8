/*
 * The game interface. Trees, play and reviews are written against it once, for stone games, heaps,
 * boards and plain graphs.
 *
 * A position is a list of whole numbers that holds all that matters, and is always seen by the player
 * who is to move. The game is over exactly when a position has no moves.
 */
#ifndef JOCUS_GAME_GAME_H
#define JOCUS_GAME_GAME_H

#include "core/array.h"
#include "report/report.h"

/* Borrowed. */
struct position {
    const int64_t *numbers;
    size_t count;
};

enum outcome { OUTCOME_DRAW, OUTCOME_WIN, OUTCOME_LOSS };

enum { PLIES_UNKNOWN = -1 };

struct verdict {
    enum outcome outcome; /* for the player to move */
    int64_t plies;        /* to the end, if the winner hurries and the loser delays; 0 if it is over */
};

struct move {
    struct position to;
    int64_t label; /* the game's own note of which move this is */
};

/* A zeroed list is empty. Read it with move_at. */
struct move_list {
    number_array numbers;
    ARRAY(struct listed_move) moves;
    uint64_t work; /* for whoever fills it to count the choices tried; clearing keeps it */
};

struct listed_move {
    size_t begin, count;
    int64_t label;
};

struct game {
    void *rules; /* the first argument of each function below; it may cache, in a job of its own */
    const struct phrase *players; /* in the nominative; NULL for "the first player" and "the second player" */
    const char *const *given_names; /* as the problem has them, if `players` may differ; or NULL */

    /* Appends every move, with move_list_add. */
    bool (*moves)(void *rules, struct job *job, struct position from, struct move_list *moves);
    /* Under best play. It must also say who has won a finished game, in 0 plies. */
    bool (*judge)(void *rules, struct job *job, struct position position, struct verdict *verdict);
    /* Briefly, on one line: "(7, 31)". */
    void (*spell)(void *rules, struct position position, struct text *text);
    /* In the text's language: "×2", "knock down the 7th bottle". */
    void (*spell_move)(void *rules, struct position from, struct move move, struct text *text);

    /* The rest may be NULL. */

    /* On several lines, each ending in a line break, for play in a terminal. */
    void (*draw)(void *rules, struct position position, struct text *text);
    /*
     * Appends the move that a player means by `typed`, or nothing if it is not understood. Without it, or
     * after it, play accepts a move's spelling, the spelling of its result, or `#n` for the n-th move.
     */
    bool (*read_move)(void *rules, struct job *job, struct position from, const char *typed,
                      struct move_list *moves);
    /* Adds members of the game's own to the JSON of play, for the page to draw the position by. */
    void (*annotate)(void *rules, struct report *report, struct position position);
    /* Appends one best move, or nothing if the game is over, where that is quicker than judging all. */
    bool (*best_move)(void *rules, struct job *job, struct position from, struct move_list *moves);
};

/* `player` is 0 for the first and 1 for the second. */
const struct phrase *game_player(const struct game *game, int player);

/* Copies `to`, which must not point into the list. */
bool move_list_add(struct job *job, struct move_list *list, struct position to, int64_t label);

static inline size_t move_count(const struct move_list *list)
{
    return list->moves.count;
}

/* Borrowed until the list changes. */
struct move move_at(const struct move_list *list, size_t index);
void move_list_clear(struct move_list *list);
void move_list_free(struct job *job, struct move_list *list);

bool position_equal(struct position left, struct position right);
/* A copy that the job owns. */
bool position_copy(struct job *job, struct position position, struct position *copy);

/* What a move is worth to the player who makes it, given the verdict on its result. */
struct verdict verdict_before(struct verdict after);
/* Whether the player to move prefers `left`: a quick win, then a draw, then a slow loss. */
bool verdict_better(struct verdict left, struct verdict right);
/* The winner's own moves. When the loser ends the game, the winner is credited with one more. */
int64_t verdict_winner_moves(struct verdict verdict);
/* "first", "second" or "draw", as JSON says it. */
const char *outcome_winner(enum outcome outcome);
enum tone outcome_tone(enum outcome outcome);
/* "win", "loss" or "draw". */
const struct phrase *outcome_phrase(enum outcome outcome);

/* Each replaces what `text` holds, and returns its string. */
const char *game_spelling(const struct game *game, struct position position, struct text *text);
const char *game_move_spelling(const struct game *game, struct position from, struct move move,
                               struct text *text);

/* What a move is worth to the player who makes it. */
bool game_judge_move(struct job *job, const struct game *game, struct move move, struct verdict *verdict);

/* Appends one best move, or nothing if the game is over. Of equal moves it takes the first. */
bool game_best_move(struct job *job, const struct game *game, struct position from, struct move_list *best);

#endif
