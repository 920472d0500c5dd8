/* Reads a class list: a name a line, or a table as a register or a spreadsheet saves it. */
#ifndef JOCUS_EXAM_WORKSHEET_PUPILS_H
#define JOCUS_EXAM_WORKSHEET_PUPILS_H

#include "core/array.h"

enum { PUPILS_MOST_BYTES = 1 << 22, PUPIL_MOST_NAME_BYTES = 400 };

typedef ARRAY(const char *) pupil_names;

/*
 * Under a header, a name is made of the columns that hold parts of names, and whatever is above the header is
 * a title. Without one, it is the whole row less its number. The job owns the names.
 */
bool pupils_read(struct job *job, const struct source *source, pupil_names *names);

#endif
