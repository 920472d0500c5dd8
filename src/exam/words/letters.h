/*
 * The characters of a statement, cleaned of what PDFs, sites and Word add to them.
 *
 * Markdown, LaTeX and HTML are gone, each sign has one spelling, letters are in lower case with е for ё, and
 * a word broken by a hyphen is whole again. Each character remembers the bytes that it came from.
 */
#ifndef JOCUS_EXAM_WORDS_LETTERS_H
#define JOCUS_EXAM_WORDS_LETTERS_H

#include "core/array.h"
#include "core/number.h"

struct letter {
    uint32_t begin, end;
    uint16_t code; /* a space, a line break, ASCII, а to я, or a sign such as ≥ */
    bool capital;
};

/* Two letters of code 0 lie before the first and after the last, so a reader may look that far. */
struct letters {
    struct letter *items;
    size_t count;
};

enum { LETTER_UNKNOWN = 0xFFFD };

/* The job owns the result. */
bool letters_clean(struct job *job, const struct source *source, struct letters *letters);

/* The nearest letter that is not a space, going one way (`step` is 1 or -1). */
const struct letter *letter_beside(const struct letter *letter, int step);

/* What follows `codes` at `letter`, or NULL if they are not there. */
const struct letter *letters_skip(const struct letter *letter, const uint16_t *codes);

static inline bool is_russian(uint32_t code)
{
    return code >= u'а' && code <= u'я';
}

static inline bool is_latin(uint32_t code)
{
    return code >= 'a' && code <= 'z';
}

#endif
