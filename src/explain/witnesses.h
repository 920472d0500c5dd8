/* The starts that stand behind an answer's values. */
#ifndef JOCUS_EXPLAIN_WITNESSES_H
#define JOCUS_EXPLAIN_WITNESSES_H

#include "explain/tutor.h"

enum { MOST_WITNESSES = 4 };

struct witnesses {
    struct start starts[MOST_WITNESSES];
    size_t count;
};

/* A start for each value of a short answer; for a long one, a count, a sum or a product, two that fit. */
bool witnesses_find(struct tutor *tutor, const struct answer *answer, struct witnesses *found);

bool question_has_pick(const struct question *question, enum pick_kind kind);
/* Whether each value of the answer is a value of the question's one unknown. */
bool lists_the_unknown(const struct question *question);

/* The values of an answer as a set (explain/sets.h). */
run_array answer_set(struct job *job, const struct answer *answer);

#endif
