/* Checks one problem of a bank against its keys. */
#ifndef JOCUS_EXAM_AUDIT_AUDIT_H
#define JOCUS_EXAM_AUDIT_AUDIT_H

#include "core/text.h"
#include "exam/audit/bank.h"

/* From best to worst. A problem gets the worst of its questions'. */
enum ruling { RULED_RIGHT, RULED_NO_KEY, RULED_ILL_POSED, RULED_NOT_UNDERSTOOD, RULED_WRONG_KEY, RULINGS };

struct audit {
    enum ruling ruling;
    struct text remarks; /* in the job's language; empty if all is right */
    bool met_limit;      /* the solver or the memory gave out, which also counts as not understood */
};

/* The job is failed only by what must stop the whole bank: its time, or the user. */
bool audit_entry(struct job *job, const struct entry *entry, struct audit *audit);

#endif
