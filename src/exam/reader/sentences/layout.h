/* Cuts a statement into sentences, finds the labels of its questions, and drops what a page adds to it. */
#ifndef JOCUS_EXAM_READER_SENTENCES_LAYOUT_H
#define JOCUS_EXAM_READER_SENTENCES_LAYOUT_H

#include "exam/words/lexicon.h"

enum { FIRST_TASK = 19, LAST_TASK = 21 };

static inline bool is_usual_task(int64_t number)
{
    return number >= FIRST_TASK && number <= LAST_TASK;
}

/* "Задание 1" and "б)". All zero for none. */
struct label {
    int64_t number;
    char letter;
    bool doubtful; /* a number alone on its line, which a PDF may have moved */
};

struct sentence {
    struct clause clause; /* never empty */
    struct label label;   /* that stands before it */
};

typedef ARRAY(struct sentence) sentence_array;

/* The sentences point into `tokens`, which this rearranges. */
bool layout_sentences(struct job *job, struct lexicon *lexicon, const struct source *source,
                      token_array *tokens, sentence_array *sentences);

#endif
