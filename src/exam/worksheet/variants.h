/*
 * Makes well-posed variants of tasks 19-21.
 *
 * A game is drawn at random and solved, and only then are its tasks worded, to suit the values that turned
 * out to exist. A game is thrown away if some task would have no answer, a trivial one, or one that depends
 * on how moves are counted. Variant n depends only on the order and on the variants before it.
 */
#ifndef JOCUS_EXAM_WORKSHEET_VARIANTS_H
#define JOCUS_EXAM_WORKSHEET_VARIANTS_H

#include "core/array.h"
#include "exam/worksheet/families.h"

enum { WORKSHEET_MOST_VARIANTS = 10000 };

/* A given problem, whose moves are kept and whose numbers are drawn anew. */
struct model {
    struct design design;
    bool has_task[DESIGN_TASKS]; /* otherwise that task is chosen as for a family */
};

/* All borrowed. */
struct order {
    size_t count;
    uint64_t seed;
    enum difficulty difficulty;
    const struct model *model; /* or NULL, and then the families take turns */
    const struct family *families[FAMILY_COUNT];
    size_t family_count;
};

struct task_key {
    int64_t values[2];
    size_t count;
};

/* Its texts belong to the job. */
struct variant {
    const struct family *family; /* NULL if it follows a model */
    const char *statement, *rules;
    size_t heaps;
    struct task_key keys[DESIGN_TASKS];
};

/* No two have the same game, and while the families allow it, no two have the same three answers. */
bool variants_make(struct job *job, const struct order *order, struct variant *variants);

#endif
