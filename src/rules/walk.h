/* Shows a visitor every node of the expressions in a part of the rules, operands first. */
#ifndef JOCUS_RULES_WALK_H
#define JOCUS_RULES_WALK_H

#include "rules/rules.h"

struct node_visitor {
    void (*visit)(void *context, const struct expression *node);
    void *context;
};

/* `expression` may be NULL. */
void expression_walk(const struct expression *expression, struct node_visitor visitor);
void starts_walk(const struct starts *starts, struct node_visitor visitor);
/* The moves and the ending. */
void game_walk(const struct rules *rules, struct node_visitor visitor);

#endif
