/* How operations and picks are written: the tables that the parser and the printer share. */
#ifndef JOCUS_RULES_SYNTAX_H
#define JOCUS_RULES_SYNTAX_H

#include "rules/rules.h"

/* How tightly an operation binds. Calls, claims and leaves are atoms. */
enum level {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_SIGN,
    LEVEL_POWER,
    LEVEL_ATOM
};

struct notation {
    const char *sign; /* or the function's name; NULL for a leaf or a choice */
    enum level level;
    const char *assigning; /* such as "+=", if there is one */
};

enum { OPERATION_COUNT = OP_WINNING_MOVES + 1, PICK_KIND_COUNT = PICK_COUNT + 1 };

extern const struct notation NOTATIONS[OPERATION_COUNT];
extern const char *const PICK_WORDS[PICK_KIND_COUNT];
extern const char *const TOTAL_WORDS[TOTAL_DIFFERENCE + 1];

#endif
