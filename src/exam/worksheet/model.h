/* Finds the design of a given problem, so that others like it can be made. */
#ifndef JOCUS_EXAM_WORKSHEET_MODEL_H
#define JOCUS_EXAM_WORKSHEET_MODEL_H

#include "exam/worksheet/variants.h"
#include "rules/rules.h"

enum { MODEL_MOST_GOAL = 100000 };

/* Fails if no design plays exactly as these rules do. */
bool model_find(struct job *job, const struct rules *rules, struct model *model);

#endif
