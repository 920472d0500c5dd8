/* Shares a statement's sentences out between the game and its questions. */
#ifndef JOCUS_EXAM_READER_SENTENCES_SORTING_H
#define JOCUS_EXAM_READER_SENTENCES_SORTING_H

#include "exam/reader/problem.h"
#include "exam/reader/sentences/topics.h"

enum { QUESTIONS_MOST = 50 };

struct game_sentence {
    struct sentence sentence;
    enum topic topic;
    bool continues; /* an example */
    bool is_marked; /* as an example, by "например" */
};

struct question_text {
    const char *name;
    struct label label;
    sentence_array sentences; /* never empty */
    bool is_labelled, asks, claims;
    struct clause new_rule; /* a rule that holds from this question on */
};

/* Owned by the job. */
struct sorted_text {
    ARRAY(struct game_sentence) game;
    ARRAY(struct question_text) questions;
};

/* Applies the grammar to the sentences as it sorts them, and drops the asides. Fails only on a limit. */
bool sentences_sort(struct problem *problem, struct lexicon *lexicon, sentence_array sentences,
                    struct sorted_text *text);

#endif
