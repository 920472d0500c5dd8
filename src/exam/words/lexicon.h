/* The vocabulary made ready for looking words up, and the meanings that it and the grammar name. */
#ifndef JOCUS_EXAM_WORDS_LEXICON_H
#define JOCUS_EXAM_WORDS_LEXICON_H

#include "core/interner.h"
#include "exam/words/token.h"

enum { MEANINGS_MOST = 400, WORD_LETTERS_MOST = 100 };

struct sense {
    const struct meaning *meaning; /* NULL if the word is not known */
    const char *value;
};

/* Owned by a job. */
struct lexicon {
    struct interner meaning_names, forms;
    struct meaning meanings[MEANINGS_MOST];
    ARRAY(struct sense) senses;
    ARRAY(struct form) kinds; /* of each of `forms` */
};

/* NULL on failure. */
struct lexicon *lexicon_new(struct job *job);

/* The meaning of this name, which is new and strong if the vocabulary has none. NULL on failure. */
const struct meaning *lexicon_meaning(struct job *job, struct lexicon *lexicon, const char *name,
                                      size_t size);

/*
 * Adds a noun for this statement alone: a player's name, or what the heaps are made of. It has the first
 * sense as it is given, and the second in its other cases.
 */
bool lexicon_learn(struct job *job, struct lexicon *lexicon, const char *word, size_t size,
                   const struct sense senses[2]);

/* `word` is one sign, or Russian letters as letters.h leaves them, in UTF-8. */
struct sense lexicon_find(const struct lexicon *lexicon, const char *word, size_t size);

/* The sense of a long, common word with one slip of the keyboard in it, if only one sense is that near. */
struct sense lexicon_repair(const struct lexicon *lexicon, const char *word, size_t size);

/* Cuts glued words apart. Returns how many there are, or 0; `ends` gets the byte at which each ends. */
size_t lexicon_split(const struct lexicon *lexicon, const char *word, size_t size,
                     size_t ends[WORD_LETTERS_MOST]);

#endif
