/* The words that the reader knows. docs/exam.md tells how to add one. */
#ifndef JOCUS_EXAM_WORDS_VOCABULARY_H
#define JOCUS_EXAM_WORDS_VOCABULARY_H

/*
 * `forms` are in lower case, with е for ё and spaces between. "куч-" takes the endings of nouns and
 * adjectives (or, from four letters on, none), "добав+" those of verbs, participles and verbal nouns, and any
 * other form stands as it is. A whole form wins over a stem, and a longer stem over a shorter. A table ends
 * in {0}.
 */
struct words {
    const char *meaning;
    const char *value;
    const char *forms;
};

/* Words that cannot change a game or a question by themselves. The grammar may still build on them. */
/*
 * How the words that fill every statement begin. Only these are trusted to be mistyped in the stem: a rarer
 * word is too often one letter from a real one ("оказаться", "отказаться").
 */
extern const char COMMON_STEMS[];

extern const struct words WEAK_WORDS[];
extern const struct words STRONG_WORDS[];

extern const char NOUN_ENDINGS[];
extern const char VERB_ENDINGS[];
/* Each is followed by one of NOUN_ENDINGS. */
extern const char PARTICIPLE_SUFFIXES[];

#endif
