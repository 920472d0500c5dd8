/* What the files of the scanner share. */
#ifndef JOCUS_EXAM_WORDS_SCANNING_H
#define JOCUS_EXAM_WORDS_SCANNING_H

#include "exam/words/letters.h"
#include "exam/words/scanner.h"

struct scanner {
    struct job *job;
    struct lexicon *lexicon;
    struct scan *scan;
    const struct letter *at;
    bool starts_line;
    bool in_numeral;   /* the last token is a number in words, which the next word may continue */
    bool on_furniture; /* the line is a header or a credit, whose strange words are not worth repairing */
    bool past_story;   /* a move or a win has been spoken of */
    const struct letter *counted;       /* the first noun that followed a number */
    const char *colours[2];             /* in the order of naming */
    bool has_ordinal_names;             /* "Первый и Второй" */
    ARRAY(const struct letter *) story; /* the words that only the story may use */
    bool knows_heap;
    bool has_pile;           /* the story calls its heap "куча", and nothing else */
    bool knows_item;         /* the text has said what its heaps are made of */
    size_t depth;            /* of brackets */
    size_t puzzled;          /* how many words were not in the vocabulary as they stood */
    bool has_dative_in_u[2]; /* of each player: "Ивану", while "Петю" is an object */
};

/* Makes the letters up to `end` one token. */
bool scanner_add(struct scanner *scanner, struct sense sense, const struct letter *end);
struct sense scanner_sense(struct scanner *scanner, const char *meaning, const char *value);
/* NULL before the first token. */
struct token *scanner_last(const struct scanner *scanner);

bool scan_word(struct scanner *scanner);
/* Looks ahead for "Паша и Валя", and teaches the lexicon those names. */
bool scanner_learn_names(struct scanner *scanner);

enum { LETTER = 2 }; /* bytes, of a Russian letter */

struct word {
    const struct letter *begin, *end;
    char bytes[WORD_LETTERS_MOST * LETTER];
    size_t size;
};

void word_read(struct word *word, const struct letter *letter);
struct sense word_sense(const struct scanner *scanner, const struct word *word);
bool sense_means(struct sense sense, const char *kinds);
/* Of the word after the one that stops at `end`. */
bool next_word_means(const struct scanner *scanner, const struct letter *end, const char *kinds);
/* The sense that a known word, from `at` to `end`, has in this statement. */
struct sense sense_here(struct scanner *scanner, struct sense sense, const struct letter *end);

#endif
