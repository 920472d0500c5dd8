/*
 * The engine for a sparse game while no new rare heap turns up. It works across heaps, a vector at a time.
 *
 * It never adds a rare heap or a value above its planes: it stops just before such a heap, and leaves it to
 * the other engine. Every value that it adds has been checked in full.
 */
#ifndef JOCUS_HEAPS_GRUNDY_PLANES_H
#define JOCUS_HEAPS_GRUNDY_PLANES_H

#include "heaps/grundy/pace.h"
#include "heaps/grundy/table.h"

struct planes_run {
    size_t end;
    double until; /* as job_seconds counts */
    struct pace *pace;
    /* Results. */
    size_t depth; /* each added value follows from this many values before it, and as many at the start */
    bool stuck;   /* the next heap is one for the other engine */
};

/* How many more common heaps in a row would make a run worth its preparation: 0 if it is, SIZE_MAX if none.
 */
size_t planes_wait(const struct grundy_table *table);

/* Only when planes_wait is 0. */
bool planes_extend(struct job *job, struct grundy_table *table, struct planes_run *run);

#endif
