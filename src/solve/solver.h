/*
 * What can be asked of one position of a rule file's game. A solver remembers what it has worked out, so
 * keep one for all questions about the same rules. It fails through the job that it was made in.
 *
 * Claims of bounded depth look only that far ahead, so they hold on games that cycle or never end.
 * The rest use backward induction, and fail with JOCUS_LIMIT where an infinite game yields no proof.
 */
#ifndef JOCUS_SOLVE_SOLVER_H
#define JOCUS_SOLVE_SOLVER_H

#include "rules/moves.h"

struct solver;

/* Owned by the job; borrows the rules. NULL on failure, which includes rules that split heaps. */
struct solver *solver_new(struct job *job, const struct rules *rules);
struct job *solver_job(const struct solver *solver);
const struct rules *solver_rules(const struct solver *solver);

/* Of any position, finished ones too. */
bool solver_judge(struct solver *solver, const int64_t *position, struct verdict *verdict);
/* The same if a player can force the end within `plies`; otherwise a draw with PLIES_UNKNOWN. */
bool solver_judge_within(struct solver *solver, const int64_t *position, int64_t plies,
                         struct verdict *verdict);
/* Whether some play, however bad, ends at exactly this ply and is won by the player who makes it. */
bool solver_may_end(struct solver *solver, const int64_t *position, int64_t ply, bool *may);
/* Appends the distinct winning moves, in the ascending order of their positions. */
bool solver_winning_moves(struct solver *solver, const int64_t *position, struct move_list *moves);

/* The k of a win's class Wk or a loss's class Lk: the winner's own moves, as these rules count them. */
int64_t rules_winner_moves(const struct rules *rules, struct verdict verdict);
/* The last ply by which the game must end for first(k), if `outcome` is a win, or else for second(k). */
int64_t rules_last_ply(const struct rules *rules, enum outcome outcome, int64_t moves);
/* "W2" or "В2", "L1" or "П1", "draw", or "end" for a finished position, in the text's language. */
void class_spell(struct text *text, const struct rules *rules, struct verdict verdict);

/*
 * The game behind the interface, which borrows the solver. Moves that lead to one position are listed once,
 * labelled with the index of the first `move` line that makes them. The players are Petya and Vanya.
 */
struct game solver_game(struct solver *solver);

#endif
