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
#include "solve/counting.h"

struct solver;

/* Owned by the job; borrows the rules. NULL on failure, which includes rules that split heaps. */
struct solver *solver_new(struct job *job, const struct rules *rules);
struct job *solver_job(const struct solver *solver);
const struct rules *solver_rules(const struct solver *solver);

/* Whether the game is not over, and there is a move. */
bool solver_goes_on(struct solver *solver, const int64_t *position, bool *goes_on);
/* Of any position, finished ones too. */
bool solver_judge(struct solver *solver, const int64_t *position, struct verdict *verdict);
/* The same if a player can force the end within `plies`; otherwise a draw with PLIES_UNKNOWN. */
bool solver_judge_within(struct solver *solver, const int64_t *position, int64_t plies,
                         struct verdict *verdict);
/* Whether some play, however bad, ends at exactly this ply and is won by the player who makes it. */
bool solver_may_end(struct solver *solver, const int64_t *position, int64_t ply, bool *may);
/* Appends the distinct winning moves, in the ascending order of their positions. */
bool solver_winning_moves(struct solver *solver, const int64_t *position, struct move_list *moves);

/* The value of a claim, such as W2 or winning_moves, at an unfinished position. */
bool solver_claim(struct solver *solver, const int64_t *position, const struct expression *claim,
                  int64_t *value);
/* solver_winning_moves that lists the moves which it can prove neither way, where that one would fail. */
bool solver_sort_moves(struct solver *solver, const int64_t *position, struct move_list *winning,
                       struct move_list *unproved);

/* How many moves it has tried so far: a measure of work that is the same on every machine. */
uint64_t solver_work(const struct solver *solver);
/* Drops what it remembers. Call it before going on from a failure. */
void solver_forget(struct solver *solver);

/*
 * The game behind the interface, which borrows the solver. Moves that lead to one position are listed once,
 * labelled with the index of the first `move` line that makes them.  The players are those of the rules.
 */
struct game solver_game(struct solver *solver);

#endif
