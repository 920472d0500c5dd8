/* What the parts of a generated program share: the rule language's expressions, as Python. */
#ifndef JOCUS_EXPLAIN_PYTHON_WRITER_H
#define JOCUS_EXPLAIN_PYTHON_WRITER_H

#include "explain/python/needs.h"

struct writer {
    struct text *text;
    const struct rules *rules;
    struct python_needs needs;
    const char *parameter; /* what the functions call a position */
    const char *start;     /* the position that claims are about, as Python */
};

/* The name, with an underscore added if Python or the program itself has a use for it. */
const char *python_name(struct job *job, const char *name);
/* A leaf that is spelled as this code. NULL on failure. */
const struct expression *python_call(struct job *job, const struct message *code);

/* Its claims become calls, at `writer->start`. */
void python_write_expression(struct writer *writer, struct text *text, const struct expression *expression);
/* A number, or a tuple. */
void python_write_position(struct writer *writer, struct text *text, const struct expression *const *numbers);
/* " for k in range(1, 4)" for each range. `open_end` stands for a missing end. */
void python_write_ranges(struct writer *writer, struct text *text, const struct selection *selection,
                         int64_t open_end);

/* A search and a `print` for each question that has no error. */
void python_write_questions(struct writer *writer, const struct solution *solution);

#endif
