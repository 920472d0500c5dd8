/* The single characters of the notation, in any locale. */
#ifndef JOCUS_JUGGLE_NOTATION_MARKS_H
#define JOCUS_JUGGLE_NOTATION_MARKS_H

#include "core/unicode.h"

#include <stdbool.h>

static inline bool is_capital(char mark)
{
    return mark >= 'A' && mark <= 'Z';
}

static inline char small_letter(char mark)
{
    return (char)(is_capital(mark) ? mark - 'A' + 'a' : mark);
}

/* a to z are the throws 10 to 35. -1 for any other mark. */
static inline int letter_height(char mark)
{
    return mark >= 'a' && mark <= 'z' ? mark - 'a' + 10 : -1;
}

/* The end of the UTF-8 character that starts at `at`, which is below `size`. */
static inline size_t character_end(const char *bytes, size_t size, size_t at)
{
    size_t end = at + 1;
    while (end < size && unicode_floor(bytes, end) == at) {
        end++;
    }
    return end;
}

#endif
