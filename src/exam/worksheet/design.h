/*
 * The design of an exam problem: its moves, its goal, its start and its three tasks. Both the statement and
 * the rule file are written from this one description, so they cannot drift apart.
 */
#ifndef JOCUS_EXAM_WORKSHEET_DESIGN_H
#define JOCUS_EXAM_WORKSHEET_DESIGN_H

#include "rules/expression.h"

enum { DESIGN_MOST_HEAPS = 3, DESIGN_MOST_MOVES = 8, DESIGN_TASKS = 3, FIRST_TASK_NUMBER = 19 };

enum deed {
    DEED_ADD,
    DEED_MULTIPLY,
    DEED_ADD_OTHER,
    DEED_TAKE,
    DEED_DIVIDE_DOWN,
    DEED_DIVIDE_UP,
    DEED_HALVE
};

struct move_design {
    enum deed deed;
    int64_t number;
    int heap;                                                /* from 1; 0 for whichever the player chooses */
    enum heap_parity { ANY_PARITY, IF_EVEN, IF_ODD } parity; /* of the heap, before the move */
};

/* What is compared with the goal. */
enum goal_measure { BY_SUM, BY_LARGEST, BY_PRODUCT };

enum task_claim { TASK_UNLUCKY, TASK_W1, TASK_L1, TASK_W2, TASK_L2, TASK_W3, TASK_CLAIM_COUNT };

struct claim_form {
    enum operation operation;
    int64_t moves;
};

/* Each as a claim of the rule language. */
extern const struct claim_form TASK_CLAIMS[TASK_CLAIM_COUNT];

enum task_pick {
    TASK_ONLY, /* there is just one value */
    TASK_BOTH, /* there are just two */
    TASK_LEAST,
    TASK_GREATEST,
    TASK_EXTREMES,
    TASK_TWO_LEAST,
    TASK_TWO_GREATEST,
    TASK_COUNT,
    TASK_SUM
};

struct task {
    enum task_claim claim;
    enum task_pick pick;
};

struct design {
    int heaps;
    struct move_design moves[DESIGN_MOST_MOVES];
    size_t move_count;
    bool forbids_repeat; /* of the move that the opponent has just made */
    bool is_misere;      /* whoever reaches the goal loses, and the tasks count only moves really made */
    enum goal_measure measure;
    int64_t goal;                         /* the game ends at this or more; if it shrinks, at this or less */
    int64_t overshoot;                    /* beyond this the mover loses; 0 if nobody does */
    int64_t fixed[DESIGN_MOST_HEAPS - 1]; /* the first heaps; the last holds S */
    int64_t least, most;                  /* of S; a shrinking game has no most */
    struct task tasks[DESIGN_TASKS];
};

static inline bool design_shrinks(const struct design *design)
{
    return design->moves[0].deed >= DEED_TAKE;
}

/* The others cannot be worded in moves really made without leaving doubt. */
static inline bool claim_suits_misere(enum task_claim claim)
{
    return claim == TASK_W1 || claim == TASK_W2 || claim == TASK_L2;
}

/* The rule file up to its `start` line, and then the rest. */
void design_write_game(struct text *file, const struct design *design);
void design_write_tasks(struct text *file, const struct design *design);

/*
 * In Russian, whatever the text's language. Each paragraph is a line. The lines of a list begin with
 * STATEMENT_BULLET, and each task with "Задание N. ".
 */
void design_write_statement(struct text *statement, const struct design *design);

#define STATEMENT_BULLET "— "
#define STATEMENT_TASK "Задание "

#endif
