#include "rules/syntax.h"

const struct notation NOTATIONS[OPERATION_COUNT] = {
    [OP_NUMBER] = {NULL, LEVEL_ATOM, NULL},
    [OP_BOOLEAN] = {NULL, LEVEL_ATOM, NULL},
    [OP_VARIABLE] = {NULL, LEVEL_ATOM, NULL},
    [OP_NEGATE] = {"-", LEVEL_SIGN, NULL},
    [OP_NOT] = {"not", LEVEL_NOT, NULL},
    [OP_ABS] = {"abs", LEVEL_ATOM, NULL},
    [OP_PRIME] = {"prime", LEVEL_ATOM, NULL},
    [OP_ADD] = {"+", LEVEL_SUM, "+="},
    [OP_SUBTRACT] = {"-", LEVEL_SUM, "-="},
    [OP_MULTIPLY] = {"*", LEVEL_PRODUCT, "*="},
    [OP_DIVIDE] = {"//", LEVEL_PRODUCT, "//="},
    [OP_REMAINDER] = {"%", LEVEL_PRODUCT, "%="},
    [OP_POWER] = {"**", LEVEL_POWER, "**="},
    [OP_MIN] = {"min", LEVEL_ATOM, NULL},
    [OP_MAX] = {"max", LEVEL_ATOM, NULL},
    [OP_GCD] = {"gcd", LEVEL_ATOM, NULL},
    [OP_LESS] = {"<", LEVEL_COMPARISON, NULL},
    [OP_AT_MOST] = {"<=", LEVEL_COMPARISON, NULL},
    [OP_GREATER] = {">", LEVEL_COMPARISON, NULL},
    [OP_AT_LEAST] = {">=", LEVEL_COMPARISON, NULL},
    [OP_EQUAL] = {"==", LEVEL_COMPARISON, NULL},
    [OP_UNEQUAL] = {"!=", LEVEL_COMPARISON, NULL},
    [OP_AND] = {"and", LEVEL_AND, NULL},
    [OP_OR] = {"or", LEVEL_OR, NULL},
    [OP_CHOICE] = {NULL, LEVEL_ATOM, NULL},
    [OP_FIRST] = {"first", LEVEL_ATOM, NULL},
    [OP_SECOND] = {"second", LEVEL_ATOM, NULL},
    [OP_FIRST_MAY] = {"first_may", LEVEL_ATOM, NULL},
    [OP_SECOND_MAY] = {"second_may", LEVEL_ATOM, NULL},
    [OP_WIN_CLASS] = {"W", LEVEL_ATOM, NULL},
    [OP_LOSS_CLASS] = {"L", LEVEL_ATOM, NULL},
    [OP_WINNING_MOVES] = {"winning_moves", LEVEL_ATOM, NULL},
};

const char *const PICK_WORDS[PICK_KIND_COUNT] = {
    [PICK_ALL] = "all",       [PICK_MIN] = "min",           [PICK_MAX] = "max",
    [PICK_MINMAX] = "minmax", [PICK_SMALLEST] = "smallest", [PICK_LARGEST] = "largest",
    [PICK_SUM] = "sum",       [PICK_PRODUCT] = "product",   [PICK_COUNT] = "count",
};

const char *const TOTAL_WORDS[TOTAL_DIFFERENCE + 1] = {
    [TOTAL_SUM] = "sum", [TOTAL_PRODUCT] = "product", [TOTAL_DIFFERENCE] = "difference"};
