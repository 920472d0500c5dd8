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

/* A round number beyond this one, at which to stop a search. */
int64_t round_beyond(int64_t number);

/*
 * Whether the answer is the least few values of an open range, all found. If so, nothing beyond `enough`, a
 * round number, can bear on it.
 */
bool answer_is_early(const struct answer *answer, int64_t *enough);

/* starts_where for a question of one unknown. It searches an open range no further than the answer needs. */
bool fitting_find(struct solver *solver, const struct answer *answer, run_array *fitting,
                  struct extent *extent);

/* The values of an answer as a set (explain/algebra/sets.h). */
run_array answer_set(struct job *job, const struct answer *answer);

#endif
