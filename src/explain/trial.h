/*
 * A trial is optional work on a small budget of its own: a guess at a pupil's slip, or the exact class of a
 * position that an explanation only mentions. The game may be far larger there than the questions needed,
 * so running out must be quick, and must not fail the explanation.
 */
#ifndef JOCUS_EXPLAIN_TRIAL_H
#define JOCUS_EXPLAIN_TRIAL_H

#include "core/job.h"

/* Must not be moved once it has begun. */
struct trial {
    struct job job;
    struct budget budget;
    jocus_host host;
};

/* The trial stops when `parent` would. End it with job_end on its job. */
void trial_begin(struct trial *trial, struct job *parent);

/* Lets it take at most this much more memory. */
void trial_limit(struct trial *trial, size_t bytes);

#endif
