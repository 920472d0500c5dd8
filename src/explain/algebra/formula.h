/*
 * Expressions as a pupil writes them on paper, and the rewriting that makes new ones from the rules.
 *
 * A function here that is given NULL, or runs out of memory, returns NULL or writes nothing, and the job
 * holds the cause. So build the whole and look at the job once.
 */
#ifndef JOCUS_EXPLAIN_ALGEBRA_FORMULA_H
#define JOCUS_EXPLAIN_ALGEBRA_FORMULA_H

#include "rules/expression.h"

const struct expression *formula_number(struct job *job, int64_t number);
const struct expression *formula_truth(struct job *job, bool truth);
/* A variable that reads `slot` and is spelled as `name`, which it borrows. */
const struct expression *formula_variable(struct job *job, size_t slot, const char *name);
const struct expression *formula_claim(struct job *job, enum operation claim, int64_t moves);
const struct expression *formula_not(struct job *job, const struct expression *operand);
/* Works out what is constant, so `true and x` is x. */
const struct expression *formula_join(struct job *job, enum operation operation,
                                      const struct expression *left, const struct expression *right);

/* Gives what to put in place of a node, whose operands have been rewritten already; or the node itself. */
typedef const struct expression *(*formula_rewriter)(struct job *job, const struct expression *node,
                                                     void *context);

/* Rewrites from the leaves up. If nothing changes, the result is `expression` itself. */
const struct expression *formula_rewrite(struct job *job, const struct expression *expression,
                                         formula_rewriter rewriter, void *context);

/* Replaces, all at once, each variable whose slot has an entry, and works out what becomes constant. */
const struct expression *formula_substitute(struct job *job, const struct expression *expression,
                                            const struct expression *const values[SLOT_COUNT]);

/* The operand under any number of `not`, each of which turns `holds` over. */
const struct expression *without_negations(const struct expression *node, bool *holds);

/* constant + the sum of factors[s] * slot s. */
struct linear_form {
    int64_t constant;
    int64_t factors[SLOT_COUNT];
    const char *names[SLOT_COUNT];
};

/* False if the expression is not linear, or its factors overflow. */
bool formula_linear(const struct expression *expression, struct linear_form *form);

/* "2S + 7", "⌈S/2⌉". */
void formula_say(struct text *text, const struct expression *value);
/* The same, owned by the job. */
const char *formula_words(struct job *job, const struct expression *value);
/* "45 ≤ 3S ≤ 112", "S is even", in the text's language. It says the opposite unless `holds`. */
void formula_say_condition(struct text *text, const struct expression *condition, bool holds);

#endif
