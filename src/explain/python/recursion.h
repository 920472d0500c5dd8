/* The parts of a generated program that hardly depend on the game. */
#ifndef JOCUS_EXPLAIN_PYTHON_RECURSION_H
#define JOCUS_EXPLAIN_PYTHON_RECURSION_H

#include "explain/python/needs.h"

/* All that goes before the game's own functions. */
void python_write_imports(struct text *text, const struct python_needs *needs);

/*
 * Those that are needed of win(p, k), lose(p, k), wins(p), loses(p), may_win(p, n), winner(p) and
 * playable(p). They call the game's own moves(p), over(p) and, if the rules have `lose`, overshoot(p).
 */
void python_write_recursion(struct text *text, const struct rules *rules, const struct python_needs *needs);

#endif
