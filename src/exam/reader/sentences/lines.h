/* What layout.c and furniture.c share. */
#ifndef JOCUS_EXAM_READER_SENTENCES_LINES_H
#define JOCUS_EXAM_READER_SENTENCES_LINES_H

#include "exam/reader/sentences/layout.h"

enum { SENTENCE_TOKENS_MOST = 600 };

struct layout {
    struct job *job;
    sentence_array *sentences;
    const struct meaning *bullet, *unknown;
    struct clause all;
    struct token *at;
    struct clause sentence; /* being gathered; it never overtakes `at` */
    struct label label;
    const struct source *source;
    bool in_code, in_game, has_question;
};

static inline struct token *ahead(const struct layout *layout, ptrdiff_t distance)
{
    return clause_at(layout->all, layout->at - layout->all.begin + distance);
}

static inline bool is_task(const struct token *token)
{
    return token_means(token, "number") && is_usual_task(token_number(token, 0));
}

/* Each of these moves `at` past what is no part of the problem, and returns whether it did. */

/* What is dropped before a label is looked for: a pupil's program, or a heading. */
bool skip_heading_or_code(struct layout *layout);
/* The rest of what may stand between sentences. */
bool skip_between_sentences(struct layout *layout);
/* What a break of the page puts inside a sentence. */
bool skip_inside_sentence(struct layout *layout);

/*
 * Moves `at` past a worked solution, and gives it as one token: "solution=closed" if it is headed "Решение"
 * and ends with its answer, or else "solution=open".
 */
bool take_solution(struct layout *layout, struct token *solution);

/* Drops the second copy of what was pasted twice. */
void drop_doubled_formulas(token_array *tokens);

#endif
