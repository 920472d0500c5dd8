/* A pupil's answer to one question: "20: 70 73", "3: Vanya". */
#ifndef JOCUS_EXPLAIN_MISTAKES_ATTEMPT_H
#define JOCUS_EXPLAIN_MISTAKES_ATTEMPT_H

#include "solve/answer.h"

/* Owned by the job. */
struct attempt {
    const struct answer *right; /* of the question that it answers; it has no error */
    const char *typed;          /* without the question's name */
    enum outcome outcome;       /* for a `winner` question, of the first player */
    number_array values;        /* or for that question, the number of moves if it was given */
};

/* The name and its colon may be left out where there is only one question. */
bool attempt_read(struct job *job, const struct solution *solution, const struct source *source,
                  struct attempt *attempt);

/*
 * Whether the attempt is this answer, found under these rules. Values that are run together, as the exam's
 * answer form takes them, count too.
 */
bool attempt_matches(const struct attempt *attempt, const struct rules *rules, const struct answer *answer);

/*
 * Tells whether the attempt is right, and returns that. Opens its object in the JSON, for the caller to
 * close.
 */
bool attempt_report(struct report *report, const struct rules *rules, const struct attempt *attempt);

#endif
