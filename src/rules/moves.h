/* Plays by the rules: whether a position ends the game, and where its moves lead. */
#ifndef JOCUS_RULES_MOVES_H
#define JOCUS_RULES_MOVES_H

#include "game/game.h"
#include "rules/rules.h"

enum { RULES_MOST_CHOICES = 10000000 }; /* values that the ranges of one move may take in one position */

/* What `end` and `lose` say of the player who has just moved. */
enum ending { GOES_ON, MOVER_WON, MOVER_LOST };

/* Of a position in which the game is over, or the player to move has no move. */
static inline struct verdict ending_verdict(enum ending ending)
{
    return (struct verdict){ending == MOVER_LOST ? OUTCOME_WIN : OUTCOME_LOSS, 0};
}

/* Leaves the other slots unset: this runs for every position, and no expression reads them before a `for`. */
static inline void scope_enter(struct scope *scope, const struct rules *rules, const int64_t *position)
{
    memcpy(scope->slots, position, rules->count * sizeof *position);
    scope->fault = (struct fault){FAULT_NONE, NULL};
}

/*
 * A position is rules->count numbers. These fail on overflow (JOCUS_LIMIT) and on division by zero
 * (JOCUS_BAD_INPUT), naming the expression and the position.
 */

bool rules_ending(struct job *job, const struct rules *rules, const int64_t *position, enum ending *ending);

/*
 * Appends the moves that the `move` lines allow, in their order, without asking whether `from` ends the game.
 * A move's label is the index of its line. Two moves may lead to one position. Each choice that is tried,
 * allowed or not, adds 1 to the list's `work`.
 */
bool rules_moves(struct job *job, const struct rules *rules, const int64_t *from, struct move_list *moves);

/* Whether they allow any. It stops at the first, and adds the choices tried to `work`. */
bool rules_has_move(struct job *job, const struct rules *rules, const int64_t *from, bool *has_move,
                    uint64_t *work);
/*
 * Whether it is plain that nobody is left without a move: a line has no condition, or two cannot both be
 * barred.
 */
bool rules_always_move(const struct rules *rules);

/* rules_ending and rules_moves for a caller that can bear a fault: it is handed back, and the job goes on. */
enum ending rules_try_ending(const struct rules *rules, const int64_t *position, struct fault *fault);
bool rules_try_moves(struct job *job, const struct rules *rules, const int64_t *from, struct move_list *moves,
                     struct fault *fault);

/* Leaves two non-empty heaps of `total` stones in all, if there are such. */
struct split {
    int64_t total;
    bool unequal;
};

typedef ARRAY(struct split) split_array;

/* Appends what the `split` lines allow from a heap. */
bool rules_splits(struct job *job, const struct rules *rules, int64_t heap, split_array *splits);

/* "7, 31", as a `start` line and the options have it. */
void numbers_spell(struct text *text, const struct rules *rules, const int64_t *position);
/* "5" or "(7, 31)". */
void position_spell(struct text *text, const struct rules *rules, const int64_t *position);

/* Turns a fault met at `position` (which may be NULL) into the job's error. Returns false. */
bool rules_fail(struct job *job, const struct rules *rules, struct fault fault, const int64_t *position);

/* Goes through the values of a selection's variables, the last range fastest, setting them in a scope. */
struct selector {
    const struct selection *selection;
    struct scope *scope;
    int64_t open_end; /* stands for the missing end of a range */
    int64_t dividend; /* if positive, values of the last variable that do not divide it may be left out */
    int64_t most[RULES_MOST_RANGES];
    size_t set;     /* how many of the ranges have a value */
    uint64_t tried; /* steps so far, whether they selected or not */
};

enum selected { SELECTED, PASSED_OVER, SELECTION_OVER };

static inline struct selector selector_new(const struct selection *selection, struct scope *scope)
{
    return (struct selector){.selection = selection, .scope = scope, .open_end = INT64_MAX};
}

/* One step, of bounded cost. A fault ends the selection, and stays in the scope. */
enum selected selector_next(struct selector *selector);

#endif
