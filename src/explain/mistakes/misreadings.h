/* The usual ways of misreading a problem, each as a change to its rules or to its question. */
#ifndef JOCUS_EXPLAIN_MISTAKES_MISREADINGS_H
#define JOCUS_EXPLAIN_MISTAKES_MISREADINGS_H

#include "rules/rules.h"

/* Shallow copies, to be changed by pointing them at new parts. */
struct reading {
    struct rules rules;
    struct question question;
};

struct misreading {
    const char *id;
    struct phrase words;
    /* Returns whether the reading changed. What it makes belongs to the job. */
    bool (*apply)(struct job *job, struct reading *reading);
};

/* The most usual first; it ends in {0}. Neighbours with one id are forms of one slip. */
extern const struct misreading MISREADINGS[];

/* Leaves out one `move` line. */
bool reading_drop_move(struct job *job, struct reading *reading, size_t index);

#endif
