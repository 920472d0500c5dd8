/* Reads the parts that `jocus merge` is given, and makes sure that they are all the shards of one question.
 */
#ifndef JOCUS_COMMANDS_MERGE_PARTS_H
#define JOCUS_COMMANDS_MERGE_PARTS_H

#include "commands/command.h"

#include <jansson.h>

struct part {
    const char *file;
    json_t *answer;
    json_t *form; /* the member "shard", borrowed from the answer */
};

/* The array is a job's, but the answers are jansson's, so it must be ended. */
typedef ARRAY(struct part) part_array;

/* Fills an empty array with one part for each shard, in their order. End it even if this fails. */
bool call_parts(const struct call *call, part_array *parts);
void parts_end(part_array *parts);

/* Fails because of a member that no shard would have written. */
bool part_is_damaged(struct job *job, const struct part *part, const char *key);

#endif
