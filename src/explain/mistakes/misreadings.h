/* The usual ways of misreading a problem, each as a change to its rules or to its question. */
#ifndef JOCUS_EXPLAIN_MISTAKES_MISREADINGS_H
#define JOCUS_EXPLAIN_MISTAKES_MISREADINGS_H

#include "rules/rules.h"

/* Shallow copies, to be changed by pointing them at new parts. */
struct variation {
    struct rules rules;
    struct question question;
};

enum { MISREADING_MOST_FORMS = 2 };

struct misreading {
    const char *id;
    struct phrase words;
    /* The ways to make it; unused ones are NULL. Each returns whether the variation changed. */
    bool (*forms[MISREADING_MOST_FORMS])(struct job *job, struct variation *variation);
};

/* The most usual first; it ends in {0}. What a misreading makes belongs to the job. */
extern const struct misreading MISREADINGS[];

/* Leaves out one `move` line. */
bool variation_drop_move(struct job *job, struct variation *variation, size_t index);

#endif
