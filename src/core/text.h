/*
 * A growing string, owned by a job. Appending cannot fail visibly: when memory runs out the text stops
 * growing and the job holds the error, so build the whole and look at the job once.
 */
#ifndef JOCUS_CORE_TEXT_H
#define JOCUS_CORE_TEXT_H

#include "core/job.h"

struct text {
    struct job *job;
    char *bytes;
    size_t size, capacity;
};

static inline struct text text_new(struct job *job)
{
    return (struct text){.job = job};
}

/* Never NULL, and ends in a NUL. Borrowed until the text changes. */
static inline const char *text_string(const struct text *text)
{
    return text->bytes ? text->bytes : "";
}

/* Adds `size` bytes for the caller to fill. NULL if there is no memory. */
char *text_extend(struct text *text, size_t size);
void text_add_bytes(struct text *text, const char *bytes, size_t size);
void text_add(struct text *text, const char *string);
void text_add_char(struct text *text, char byte);
void text_add_repeated(struct text *text, const char *string, size_t times);
void text_add_number(struct text *text, int64_t number);
__attribute__((format(printf, 2, 3))) void text_format(struct text *text, const char *format, ...);
/* In the job's language. */
void text_say(struct text *text, const struct message *message);
/* Escaped for the content or a quoted attribute of HTML or SVG. */
void text_add_markup(struct text *text, const char *string);

/* Keeps the first `size` bytes, and the memory. */
void text_cut(struct text *text, size_t size);
void text_free(struct text *text);

/* The message in the job's language, owned by the job. Never NULL. */
const char *job_say(struct job *job, const struct message *message);

#endif
