/* Works out a row of facts for each of some codes of a family. */
#ifndef JOCUS_HEAPS_GRUNDY_SURVEY_STUDY_H
#define JOCUS_HEAPS_GRUNDY_SURVEY_STUDY_H

#include "core/array.h"

enum { SURVEY_MOST_CODES = 1 << 19 };

/* A family is a code in which ? stands for any digit; before the point, for 0 and 4. Its codes have numbers.
 */

/* Fails if it is no family, or too large a one. */
bool family_count(struct job *job, const struct source *family, size_t *count);
/* `code` has room for the family and its NUL. */
void family_spell(const struct source *family, int64_t number, char *code);

/* The store has the rows one after another, each as these numbers. */
enum field { PERIOD, PREPERIOD, GREATEST, MASK, BY_PARITY, RARE, LAST_RARE, FIELDS };

struct study {
    const struct source *family; /* borrowed */
    int64_t last;                /* the greatest heap worked out in each game */
    number_array codes;
    int64_t (*rows)[FIELDS];
    size_t done;
};

/* Makes the rows, as far as it gets. With the family and `last`, `choice` must name the codes for the store.
 */
bool study_run(struct job *job, struct study *study, const char *choice);

#endif
