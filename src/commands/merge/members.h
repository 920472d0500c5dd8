/* The ways to join one member of the parts' JSON. The document is told by the commands' own code. */
#ifndef JOCUS_COMMANDS_MERGE_MEMBERS_H
#define JOCUS_COMMANDS_MERGE_MEMBERS_H

#include "commands/merge/parts.h"
#include "core/interner.h"

struct merger {
    struct job *job;
    struct report *report;
    const struct part *parts; /* those that count */
    size_t count;
};

/* It must be equal in all the parts. */
bool merge_same(const struct merger *merger, const char *key);
/* Whole numbers, or objects of them, are added up. */
bool merge_sum(const struct merger *merger, const char *key);
/* The items of arrays go back in their order. */
bool merge_join(const struct merger *merger, const char *key);

/* Collects the names in `object` that are new, each with its NUL. */
bool merge_add_keys(struct job *job, struct interner *keys, json_t *object);

#endif
