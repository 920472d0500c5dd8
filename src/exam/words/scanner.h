/* Turns a statement into tokens: one for each word, number, variable and sign. */
#ifndef JOCUS_EXAM_WORDS_SCANNER_H
#define JOCUS_EXAM_WORDS_SCANNER_H

#include "exam/words/lexicon.h"

/* Owned by the job. */
struct scan {
    token_array tokens;
    ARRAY(struct span) repaired; /* words that were read as if one letter were mistyped */
    ARRAY(struct span) scenery;  /* nouns that were taken for a part of the story */
    struct span reversed;        /* the two names, if "name=2" comes first */
    struct span names[2];        /* of the players "name=1" and "name=2"; empty for Петя and Ваня */
};

/*
 * Besides those of the vocabulary, the meanings are "unknown", "variable" (a capital letter), "minus",
 * "marker" (the "б)" or "2)" of a list, as "b" or "2") and "wordset" (the bytes between braces).
 */
bool scan_statement(struct job *job, struct lexicon *lexicon, const struct source *source, struct scan *scan);

#endif
