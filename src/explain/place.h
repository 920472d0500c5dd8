/* Starts as people type them: a whole position, "7, 31", or the values of the unknowns, "31" or "S=31". */
#ifndef JOCUS_EXPLAIN_PLACE_H
#define JOCUS_EXPLAIN_PLACE_H

#include "solve/answer.h"

struct place {
    int64_t numbers[RULES_MOST_NUMBERS];
    size_t count;
    bool is_position; /* otherwise the numbers are the unknowns of one or more `start` lines */
};

/*
 * Appends the whole numbers in bytes `span` of the source, which spaces, commas, semicolons, brackets and the
 * words "and" and "и" may separate, and which may be named as in "S=31". Anything else fails, with its place.
 */
bool numbers_read(struct job *job, const struct source *source, struct span span, number_array *numbers,
                  bool *named);

/* Fails unless the numbers can be a position, or the unknowns of some `start` line. */
bool place_read(struct job *job, const struct rules *rules, const struct source *source, struct place *place);

/* The start that a place means among `starts`. `found` is false, and `start` unset, if it is none of them. */
bool place_among(struct solver *solver, const struct place *place, const struct starts *starts,
                 struct start *start, bool *found);

/* The position that a place means; unknowns go into the first `start` line that takes as many. */
bool place_position(struct solver *solver, const struct place *place, int64_t *position);

/*
 * A start worth playing from: the last that a question singles out, and if possible one with this outcome for
 * the first player. Fails if the rules have no start.
 */
bool telling_start(const struct solution *solution, enum outcome wanted, int64_t *position);

#endif
