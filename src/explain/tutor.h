/*
 * What all explanations share: the solved game, the report, and the words for positions and lines of play.
 * Every claim that an explanation makes is read from the solver, never assumed from the shape of the rules.
 */
#ifndef JOCUS_EXPLAIN_TUTOR_H
#define JOCUS_EXPLAIN_TUTOR_H

#include "core/interner.h"
#include "explain/trial.h"
#include "solve/answer.h"

/* Where a position's moves were answered, and who was to make them. */
struct showing {
    const char *heading;
    int64_t player;
};

/* Borrows the report and the solution, in whose job it works. Must not be moved once it has begun. */
struct tutor {
    struct job *job;
    struct report *report;
    const struct solution *solution;
    const struct rules *rules;
    struct solver *solver;
    struct game game;
    struct interner shown;          /* lost positions whose moves have all been answered in the report */
    ARRAY(struct showing) showings; /* for each of them */
    const char *heading;
    struct trial trial;
    struct solver *far_solver; /* in the trial; it looks beyond the depth that was asked for */
};

void tutor_begin(struct tutor *tutor, struct report *report, const struct solution *solution);
void tutor_end(struct tutor *tutor);

/*
 * solver_game for trees and play. Each position there stands beside its move, so a mark of that is left out.
 */
struct game tutor_game(struct solver *solver);

/* What is known of a position. Unless `known`, nobody can force the end within the plies looked at. */
struct standing {
    struct position position;
    struct verdict verdict;
    bool known;
    /* Of an option: where its move was made from, and the move's label. */
    const int64_t *from;
    int64_t label;
};

typedef ARRAY(struct standing) standing_array;

/* Pass as `plies` where the solver has already decided the position, however long the game. */
enum { TO_THE_END = -1 };

/* Looks `plies` ahead for certain, and further if that is cheap. The standing borrows the position. */
bool tutor_judge(struct tutor *tutor, const int64_t *position, int64_t plies, struct standing *standing);
/*
 * The standing after each move, looking at least as far as it takes to confirm `from`. The job owns it all.
 */
bool tutor_options(struct tutor *tutor, const struct standing *from, int64_t plies, standing_array *options);
/*
 * The quickest win, or else a draw, or else the slowest loss, for the player who chooses. Not of no options.
 */
const struct standing *best_option(const standing_array *options);

static inline bool standing_is_over(const struct standing *standing)
{
    return standing->verdict.outcome != OUTCOME_DRAW && standing->verdict.plies == 0;
}

/* These strings are in the job's language, and owned by the job. */

/* "Petya" for an even `ply`, counted from 0, and "Vanya" for an odd one. */
const char *player_words(const struct tutor *tutor, int64_t ply);
const char *position_words(const struct tutor *tutor, const int64_t *position);
/* "W2" for OUTCOME_WIN and 2. */
const char *class_words(struct job *job, enum outcome outcome, int64_t moves);
/* The position with its class, if it has a known one: "74 [L1]". */
const char *standing_words(const struct tutor *tutor, const struct standing *standing);
/* "+4": the move that leads to an option. */
const char *move_words(const struct tutor *tutor, const struct standing *option);
/* "74 [L1]", or just "225" if the game is over: what that move gives. */
const char *arrival_words(const struct tutor *tutor, const struct standing *option);
/* "plays +4 and gets 74 [L1]", "plays ×3, gets 225 and wins". */
const char *deed_words(const struct tutor *tutor, const struct standing *option);
/* "Question 19"; or a question that is named after what it asks, "Question W2" or "A bad move". */
const char *question_title(struct job *job, const struct question *question);
/* "S = 70", "K = 3, S = 5", or the position if there is no unknown. */
const char *start_words(const struct tutor *tutor, const struct starts *starts, const struct start *start);

/* Adds a full stop, unless the text ends in one, in an ellipsis or in a question mark. */
void sentence_end(struct text *text);

/* "70 → 74 (Petya) → 75 (Vanya) → 225 (Petya wins)": best play, for at most `plies` or TO_THE_END. */
bool best_line_say(struct text *text, struct tutor *tutor, const struct standing *from, int64_t plies);
/* The same for a play that its mover wins at exactly this ply. One must exist. */
bool lucky_line_say(struct text *text, struct tutor *tutor, const struct standing *from, int64_t ply);

#endif
