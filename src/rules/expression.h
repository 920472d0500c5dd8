/*
 * Expressions of the rule language: Python's, on whole numbers of 64 bits.
 *
 * An expression is an immutable tree that a job owns, so subtrees may be shared. Its height never passes
 * EXPRESSION_MOST_HEIGHT, which is what lets everyone walk it by recursion. Variables are numbered slots:
 * first the numbers of a position, then the variables of the enclosing `for`.
 */
#ifndef JOCUS_RULES_EXPRESSION_H
#define JOCUS_RULES_EXPRESSION_H

#include "core/text.h"

enum {
    RULES_MOST_NUMBERS = 24, /* in a position */
    RULES_MOST_RANGES = 8,   /* in one `for` */
    SLOT_OF_FIRST_RANGE = RULES_MOST_NUMBERS,
    SLOT_COUNT = RULES_MOST_NUMBERS + RULES_MOST_RANGES,
    EXPRESSION_MOST_HEIGHT = 100,
    EXPRESSION_MOST_SIZE = 10000
};

enum operation {
    OP_NUMBER,   /* `value` */
    OP_BOOLEAN,  /* `value`, 0 or 1 */
    OP_VARIABLE, /* the slot `value`, called `name` */

    /* Of `left`. */
    OP_NEGATE,
    OP_NOT,
    OP_ABS,
    OP_PRIME,

    /* Of `left` and `right`. `a < b < c` is read as `a < b and b < c`, and min(a, b, c) as two calls. */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_POWER,
    OP_MIN,
    OP_MAX,
    OP_GCD,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_AND,
    OP_OR,

    OP_CHOICE, /* (left if test else right) */

    /* Claims about a start, which only questions may make. `value` is k, or ANY_LENGTH for the first two. */
    OP_FIRST,
    OP_SECOND,
    OP_FIRST_MAY,
    OP_SECOND_MAY,
    OP_WIN_CLASS,  /* Wk */
    OP_LOSS_CLASS, /* Lk */
    OP_WINNING_MOVES
};

enum { ANY_LENGTH = -1, CLAIM_MOST_MOVES = 1000000000 };

struct expression {
    enum operation operation;
    int64_t value;
    const struct expression *left, *right, *test; /* NULL where the operation has none */
    const char *name;
    struct span span; /* in the rules' source */

    /* Worked out by expression_make. */
    uint32_t slots;   /* bit s is set if the tree reads slot s */
    bool is_constant; /* it reads nothing and cannot fail; `value` then holds its value */
    bool has_claim;
    int height, size;
};

/* <, <=, > or >=. */
static inline bool operation_is_inequality(enum operation operation)
{
    return operation >= OP_LESS && operation <= OP_AT_LEAST;
}

/* An inequality, == or !=. */
static inline bool operation_is_comparison(enum operation operation)
{
    return operation >= OP_LESS && operation <= OP_UNEQUAL;
}

static inline bool operation_is_junction(enum operation operation)
{
    return operation == OP_AND || operation == OP_OR;
}

static inline bool operation_is_claim(enum operation operation)
{
    return operation >= OP_FIRST;
}

/* A claim that is true or false, as all are but winning_moves. */
static inline bool claim_is_test(enum operation operation)
{
    return operation_is_claim(operation) && operation != OP_WINNING_MOVES;
}

/* first(k) or second(k). */
static inline bool claim_is_forced(enum operation operation)
{
    return operation == OP_FIRST || operation == OP_SECOND;
}

/* first_may(k) or second_may(k). */
static inline bool claim_is_possible(enum operation operation)
{
    return operation == OP_FIRST_MAY || operation == OP_SECOND_MAY;
}

/* Wk or Lk. */
static inline bool claim_is_class(enum operation operation)
{
    return operation == OP_WIN_CLASS || operation == OP_LOSS_CLASS;
}

/* Whether it speaks of a win by the first player. */
static inline bool claim_is_of_first(enum operation operation)
{
    return operation == OP_FIRST || operation == OP_FIRST_MAY || operation == OP_WIN_CLASS;
}

/* `node` may be NULL. */
static inline bool expression_is_slot(const struct expression *node, size_t slot)
{
    return node && node->operation == OP_VARIABLE && node->value == (int64_t)slot;
}

/* Copies `node`, working out its derived fields. NULL on failure, which includes a tree past the limits. */
const struct expression *expression_make(struct job *job, struct expression node);

enum fault_kind { FAULT_NONE, FAULT_OVERFLOW, FAULT_ZERO_DIVISOR, FAULT_NEGATIVE_POWER };

/* Why a value could not be worked out. A zeroed fault is none. */
struct fault {
    enum fault_kind kind;
    const struct expression *where;
};

/* What an expression is evaluated in. */
struct scope {
    int64_t slots[SLOT_COUNT];
    struct fault fault; /* the first; once there is one, values mean nothing */
    /* Answers the claims. It may be NULL if there are none. */
    int64_t (*claim)(void *context, const struct expression *claim);
    void *context;
};

int64_t expression_value(const struct expression *expression, struct scope *scope);

/* Whether the expression reads nothing and has a value, which then goes to `value`. */
bool expression_constant(const struct expression *expression, int64_t *value);

/* The x of a division that rounds up, written (x + c - 1) // c; NULL for any other expression. */
const struct expression *expression_rounded_up(const struct expression *expression);
/* Applies an operation from OP_NEGATE to OP_UNEQUAL. One that takes a single operand ignores `right`. */
enum fault_kind operation_apply(enum operation operation, int64_t left, int64_t right, int64_t *result);

/*
 * As the rule language has it, which is also Python but for `true`, `false` and the claims.
 * `names` has an entry for each slot; where it or an entry is NULL, variables keep their own names.
 */
void expression_spell(struct text *text, const struct expression *expression, const char *const *names);

#endif
