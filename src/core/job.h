/*
 * A job is the context of all work: its budget, its language, its first error and its memory.
 *
 * A job owns what it allocates and frees it all when it ends, so a function that fails just returns
 * false (or NULL), with the cause left in the job. Free by hand only what is large and short-lived.
 * A job belongs to one thread. A child job shares the budget and has its own memory and error: use one
 * for a thread, for one row of many, or for an attempt that may fail.
 */
#ifndef JOCUS_CORE_JOB_H
#define JOCUS_CORE_JOB_H

#include "core/message.h"

#include <jocus/jocus.h>
#include <stdatomic.h>

/* Bytes [begin, end) of a text as it was given, before any folding. */
struct span {
    size_t begin, end;
};

/* A user's text. Valid UTF-8, with a NUL after it. Borrowed. */
struct source {
    const char *name; /* of the file or the argument */
    const char *bytes;
    size_t size;
};

/* Self-contained, so it may be copied and may outlive its job and its source. */
struct error {
    jocus_status status; /* JOCUS_DONE while there is none */
    char words[768];
    size_t line, column; /* from 1, in characters; 0 if it has no place */
    struct span span;
    char source_name[128];
    enum { IN_FILE, IN_OPTION, IN_BARE_ARGUMENT } origin; /* an argument needs no line and column */
    char excerpt[400];                                    /* the text around the place, on one line */
    struct span marked;                                   /* the place, within the excerpt */
};

/* Instruction sets. Each includes those before it. */
enum cpu { CPU_PLAIN, CPU_AVX2, CPU_AVX512 };

/* Shared by a job and all its children. */
struct budget {
    const jocus_host *host;
    size_t memory_limit;
    double started, time_limit; /* seconds; the limit is 0 if there is none */
    double save_interval;       /* seconds between checkpoints */
    bool is_store_put_off;      /* for work whose course the store must not change */
    int threads;
    enum cpu cpu;
    atomic_size_t memory_used;
    atomic_size_t allocations;
    size_t failing_allocation; /* if not 0, the allocation of this number is refused, as tests ask */
    atomic_bool cancelled;
    atomic_bool text_lost; /* some text has bytes missing, so none may be stored */
    atomic_flag in_host;   /* guards the rest, and calls of the host's `progress` */
    double polled;
    _Atomic double saved;
    char stage[160];
    double share;
};

struct job {
    struct budget *budget;
    enum language language;
    struct block *blocks;
    struct error error;
};

/* Sets the default limits. `host` may be NULL. */
void budget_begin(struct budget *budget, const jocus_host *host);

void job_begin(struct job *job, struct budget *budget, enum language language);
void job_begin_child(struct job *child, const struct job *parent);
/* Frees all the job's memory. Its error stays readable. */
void job_end(struct job *job);
/* Ends `child` and passes its error, if any, to `parent`. Returns whether the child succeeded. */
bool job_join(struct job *parent, struct job *child);

/* Errors. The first is kept, because later ones are usually its echoes. Each of these returns false. */

static inline bool job_ok(const struct job *job)
{
    return job->error.status == JOCUS_DONE;
}

bool job_fail(struct job *job, jocus_status status, const struct message *message);
bool job_fail_at(struct job *job, jocus_status status, const struct source *source, struct span span,
                 const struct message *message);
bool job_fail_with(struct job *job, const struct error *error);
/* If the job has failed at a limit, puts a sentence that says how far it got before the cause. */
bool job_tell_reached(struct job *job, const struct message *sentence);

/* Memory. NULL, with JOCUS_LIMIT in the job, when the budget or the machine refuses or the size overflows. */

/* Zeroed, and aligned for any type. Untouched pages of a large block cost nothing. */
void *job_alloc(struct job *job, size_t count, size_t size);
/* The same, aligned to 64 bytes. Cannot be resized. */
void *job_alloc_aligned(struct job *job, size_t count, size_t size);
/* As realloc: the new part is not zeroed, and on failure the block stays as it was. */
void *job_resize(struct job *job, void *memory, size_t count, size_t size);
/* A copy with a NUL after it. */
char *job_copy(struct job *job, const void *bytes, size_t size);
/* Takes NULL too. */
void job_free(struct job *job, void *memory);
size_t job_memory_left(const struct job *job);

/* Time. */

/*
 * False, with the cause in the job, once it has failed, its time is up or the user has cancelled.
 * It reads the clock, so call it every millisecond or so, not at every step.
 */
bool job_poll(struct job *job);
/* job_poll that also moves the progress bar. `total` is 0 if unknown. */
bool job_progress(struct job *job, const struct message *stage, double done, double total);
/* Seconds since the budget began. */
double budget_seconds(const struct budget *budget);

static inline double job_seconds(const struct job *job)
{
    return budget_seconds(job->budget);
}

#endif
