/* Recording a job's first error, with a copy of the text around its place. */
#include "core/job.h"
#include "core/unicode.h"

#include <string.h>

enum { CONTEXT_BYTES = 60, MARKED_BYTES = 240 };

bool job_fail(struct job *job, jocus_status status, const struct message *message)
{
    if (job_ok(job)) {
        job->error = (struct error){.status = status};
        message_copy(job->error.words, sizeof job->error.words, message, job->language);
    }
    return false;
}

bool job_fail_with(struct job *job, const struct error *error)
{
    if (job_ok(job)) {
        job->error = *error;
    }
    return false;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Control characters become spaces: the excerpt must stay on one line, and must not steer a terminal. */
static size_t quote(char *excerpt, size_t at, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        excerpt[at + i] = (char)((unsigned char)bytes[i] < ' ' ? ' ' : bytes[i]);
    }
    return at + size;
}

static void locate(struct error *error, const struct source *source, struct span span)
{
    const char *bytes = source->bytes;
    size_t begin = unicode_floor(bytes, smaller(span.begin, source->size));
    size_t line_begin = 0;
    error->line = 1;
    for (size_t i = 0; i < begin; i++) {
        if (bytes[i] == '\n') {
            error->line++;
            line_begin = i + 1;
        }
    }
    error->column = 1 + unicode_length(bytes + line_begin, begin - line_begin);

    size_t end = smaller(span.end < begin ? begin : span.end, source->size);
    end = unicode_floor(bytes, smaller(end, begin + MARKED_BYTES));
    size_t line_end = end + strcspn(bytes + end, "\r\n");
    size_t from = unicode_floor(bytes, begin - smaller(begin - line_begin, CONTEXT_BYTES));
    size_t to = unicode_floor(bytes, smaller(line_end, end + CONTEXT_BYTES));

    size_t size = from > line_begin ? quote(error->excerpt, 0, "…", strlen("…")) : 0;
    error->marked = (struct span){size + begin - from, size + end - from};
    size = quote(error->excerpt, size, bytes + from, to - from);
    if (to < line_end) {
        quote(error->excerpt, size, "…", strlen("…"));
    }
}

bool job_fail_at(struct job *job, jocus_status status, const struct source *source, struct span span,
                 const struct message *message)
{
    if (job_ok(job)) {
        job_fail(job, status, message);
        job->error.span = span;
        message_copy(job->error.source_name, sizeof job->error.source_name, VERBATIM(source->name), ENGLISH);
        locate(&job->error, source, span);
    }
    return false;
}

bool job_tell_reached(struct job *job, const struct message *sentence)
{
    struct error cause = job->error;
    if (cause.status == JOCUS_LIMIT) {
        job->error = (struct error){0};
        job_fail(job, JOCUS_LIMIT, SAY("{0} {1}", "{0} {1}", NESTED(sentence), STRING(cause.words)));
    }
    return false;
}
