/* An exam problem from its statement to its answers, with what a careful teacher would say of it. */
#ifndef JOCUS_EXAM_EXAM_H
#define JOCUS_EXAM_EXAM_H

#include "exam/reader/reader.h"
#include "exam/spelling/spelling.h"
#include "solve/answer.h"

enum { OTHER_ANSWERS_MOST = 2 };

/* What is known of one of the statement's questions, beside its answer. */
struct finding {
    const char *flaw; /* why the question is ill posed, in the job's language; or NULL */
    /* The answers that other readings give, where they differ. */
    struct {
        struct answer answer;
        const struct phrase *taken, *other;
    } others[OTHER_ANSWERS_MOST];
    size_t other_count;
    struct spelling_game *spelling; /* in a game of words */
};

/* Owned by the job. It points into itself, so it must not be moved. */
struct exam {
    const struct source *statement;
    struct reading reading;
    struct source rule_file;
    struct rules rules;        /* zero until they are parsed, and in a game of words */
    struct solution solution;  /* of the rule file */
    struct solution told;      /* of the statement: an answer for each of its questions, read or not */
    struct finding *findings;  /* beside those answers */
    size_t confirmed;          /* how many moves of the statement's example the rules allow */
    const char *contradiction; /* what the example shows and the rules forbid, or NULL */
};

/* Reads and parses. A statement that is not understood fails, but leaves what was understood of it. */
bool exam_read(struct job *job, const struct source *statement, struct exam *exam);

/* A statement with no question gets the usual ones. What goes wrong with one question stays in its answer. */
bool exam_solve(struct job *job, struct exam *exam);

/* The answer at `index`, in the text's language. */
void exam_answer_say(struct text *text, const struct exam *exam, size_t index);

/* Says back what was understood, and underlines what was not. The JSON gets "rules" and "phrases". */
void exam_report_reading(struct report *report, const struct exam *exam, bool in_prose);

/* The JSON gets "answers". */
void exam_report_answers(struct report *report, const struct exam *exam);

/* Warns of questions that are ill posed, or that another reading answers differently. */
void exam_report_findings(struct report *report, const struct exam *exam);

#endif
