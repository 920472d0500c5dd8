/*
 * The engine for a sparse game while no new rare heap turns up. It works across heaps, a vector at a time.
 *
 * It never adds a rare heap or a value above its planes: it stops just before such a heap, and leaves it to
 * the other engine. Every value that it adds has been checked in full.
 */
#ifndef JOCUS_HEAPS_GRUNDY_PLANES_PLANES_H
#define JOCUS_HEAPS_GRUNDY_PLANES_PLANES_H

#include "heaps/grundy/pace.h"
#include "heaps/grundy/table.h"

struct planes_run {
    size_t end;
    double until; /* as job_seconds counts */
    /* Results. */
    size_t depth; /* each added value follows from this many values before it, and as many at the start */
    bool stuck;   /* the next heap is one for the other engine */
};

/* A zeroed engine is ready. It keeps its plan from run to run, while the table only grows. */
struct planes_engine {
    struct pace pace;
    struct pipeline *pipeline;
};

/* How many more common heaps it takes to make a run worthwhile: 0 if one is, SIZE_MAX if none can be. */
size_t planes_wait(const struct grundy_table *table);

/* Only when planes_wait is 0. */
bool planes_extend(struct job *job, struct planes_engine *engine, struct grundy_table *table,
                   struct planes_run *run);

/* Frees the plan. Call it when the table is cut or its mask changes, and at the end. */
void planes_drop(struct job *job, struct planes_engine *engine);

#endif
