/* A key as teachers write it, and how its numbers compare with an answer. The job owns what these make. */
#ifndef JOCUS_EXAM_AUDIT_KEY_H
#define JOCUS_EXAM_AUDIT_KEY_H

#include "solve/answer.h"

/* Reading stops just past this many words or values, so a longer list is a key that was cut. */
enum { KEY_WORDS_MOST = 10000 };

struct key {
    const char *question; /* "19", "1a"; NULL for the keys of all questions in one cell */
    const char *answer;   /* as it was written: "70, 73", "Ваня 2" */
};

typedef ARRAY(struct key) key_array;
typedef ARRAY(const char *) word_array;

/* "19", "Ответ 20" or "key_1б" as "19", "20" or "1b"; NULL if the name is no question's. */
const char *key_question(struct job *job, const char *cell);

/* Cuts a cell that has the keys of so many questions: "74; 70 73; 69", "19: 74; 21: 69", "19) 74 20) 70 73".
 */
key_array key_parts(struct job *job, const char *cell, size_t questions);

/* Without the punctuation and the word "and". A range such as "75..222" is one word. */
word_array key_words(struct job *job, const char *answer);

/* Appends the values, with ranges written out. False, without an error, if some word is no number. */
bool key_numbers(struct job *job, const word_array *words, number_array *numbers);

enum key_reading {
    KEY_LABELLED, /* "19) 74" is 74 */
    KEY_NUMBERED, /* "1) 70 2) 73" is 70 and 73 */
    KEY_GROUPED,  /* "7 073" is one number */
    KEY_RANGE,    /* "[37; 72]" and "37, 38, ..., 72" */
    KEY_READINGS
};

/* The key to `question`, which has these words, written plainly as it is in this reading; NULL if it cannot
 * be read so. */
const char *key_otherwise(struct job *job, const char *answer, const word_array *words, const char *question,
                          enum key_reading reading);

enum fit {
    FITS_NOT,
    FITS_IN_PART, /* the key is some of the answer's values, but not all */
    FITS
};

/* Unless `ordered`, the values may come in any order. */
enum fit key_fit(struct job *job, const struct answer *answer, const number_array *key, bool ordered);

#endif
