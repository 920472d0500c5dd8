/* The engine for any rules: it finds each heap's mex by marking and sifting the values of its options. */
#ifndef JOCUS_HEAPS_GRUNDY_MARKS_H
#define JOCUS_HEAPS_GRUNDY_MARKS_H

#include "heaps/grundy/pace.h"
#include "heaps/grundy/table.h"

enum { MARKS_BLOCK = 32 };

struct marked_heap {
    heap_rest_array rests;
    uint32_t *flags;   /* all clear between uses */
    uint16_t *reached; /* a set, with a family for the ceiling too */
    size_t mex;        /* of the options looked at so far */
    size_t sought;     /* how many values below it were found only by sifting */
};

/* A zeroed engine is ready. It holds only working memory and tuning, so any table may be given to it. */
struct marks_engine {
    struct marked_heap heaps[MARKS_BLOCK];
    uint32_t *flags;
    size_t flag_room; /* words for each heap, with its set */
    double prefix;    /* how many splits of a rest are marked before sifting begins */
    struct pace pace;
    bool needs_history; /* it stopped, because a value may lie in the part cut out of the table */
};

/* Extends the table, its ceiling and its rare heaps to `end` values, or until job_seconds passes `until`. */
bool marks_extend(struct job *job, struct marks_engine *engine, struct grundy_table *table, size_t end,
                  double until);

#endif
