/* The elements of a monoid as words in its generators a, b, ... z, a1, b1, ... */
#ifndef JOCUS_HEAPS_MISERE_REPORT_WORDS_H
#define JOCUS_HEAPS_MISERE_REPORT_WORDS_H

#include "heaps/misere/quotient/monoid.h"
#include "report/report.h"

enum script {
    SCRIPT_RAISED, /* ab²c, for people */
    SCRIPT_PLAIN   /* ab^2c, for programs */
};

/* Only what is read as a document gets raised exponents. */
static inline enum script script_for(const struct report *report)
{
    return report_wants(report, REPORT_PROSE) ? SCRIPT_RAISED : SCRIPT_PLAIN;
}

/* A monoid to be written down, with room to do it. */
struct speller {
    const struct monoid *monoid; /* borrowed */
    enum script script;
    struct text text;
    size_t *exponents;
};

/* Owned by the job. */
bool speller_begin(struct job *job, const struct monoid *monoid, enum script script, struct speller *speller);

/* Each result is borrowed until the speller's next use. */

/* The identity is "1". */
const char *spell_element(struct speller *speller, uint16_t element);
/* "b³ = b". */
const char *spell_relation(struct speller *speller, struct word word);

#endif
