/* Seeded rule files and expressions, for the tests of the solver. */
#ifndef JOCUS_TESTS_RANDOM_RULES_H
#define JOCUS_TESTS_RANDOM_RULES_H

#include "rules/rules.h"
#include "support/testing.h"

/* `text` must outlive the rules. Fails the test unless they parse, questions and all. */
struct rules parsed_rules(struct job *job, const char *text);

/*
 * A game of one or two numbers, without starts: growing, shrinking or cycling. Every position that goes on,
 * and that play from 0..side reaches, is within 0..side too.
 */
void write_random_game(struct text *text, struct random *random, size_t numbers, int side);

/* Of the variable `a`, with every operation of the language. */
void write_random_expression(struct text *text, struct random *random, int depth);

#endif
