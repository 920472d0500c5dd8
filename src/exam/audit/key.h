/* A key as teachers write it, and how its numbers compare with an answer. The job owns what these make. */
#ifndef JOCUS_EXAM_AUDIT_KEY_H
#define JOCUS_EXAM_AUDIT_KEY_H

#include "solve/answer.h"

/* Reading stops just past this many words or values, so a longer list is a key that was cut. */
enum { KEY_WORDS_MOST = 10000 };

typedef ARRAY(const char *) word_array;

/* Without the punctuation and the word "and". A range such as "75..222" is one word. */
word_array key_words(struct job *job, const char *answer);

/* Appends the values, with ranges written out. False, without an error, if some word is no number. */
bool key_numbers(struct job *job, const word_array *words, number_array *numbers);

enum fit {
    FITS_NOT,
    FITS_IN_PART, /* the key is some of the answer's values, but not all */
    FITS
};

/* Unless `ordered`, the values may come in any order. */
enum fit key_fit(struct job *job, const struct answer *answer, const number_array *key, bool ordered);

#endif
