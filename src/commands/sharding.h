/*
 * What a command needs in order to take --shard I/N.
 *
 * A part is the command's usual JSON with one more member, "shard", which tells `jocus merge` how to join
 * it to the others. Members that the form does not name must be equal in all the parts. Only to tell the
 * result in a document does merge know the commands.
 */
#ifndef JOCUS_COMMANDS_SHARDING_H
#define JOCUS_COMMANDS_SHARDING_H

#include "commands/command.h"
#include "core/shard.h"

extern const struct parameter SHARD_PARAMETERS[];

/* Everything is borrowed, and all but `question` may be NULL. */
struct shard_form {
    const char *question;   /* the same words exactly when the parts belong together */
    const char *const *sum; /* members to add up: whole numbers, or objects of them; ends in NULL */
    const char *join;       /* a member that is an array, whose items are put back in their order */
    const char *greatest;   /* a number; only the parts in which it is greatest count */
    /*
     * Pairs of a unit's number and how many items of the array it gave, ascending.
     * Without them, item k of the whole, from 0, belongs to shard k % N + 1.
     */
    const number_array *runs;
    const char *division; /* names the way in which the units were shared out, if not by shard_owns */
};

/* Leaves `shard` zeroed if --shard was not given. */
bool call_shard(const struct call *call, struct shard *shard);

/* The command's own arguments in the order of its tables, less those that only select. Owned by the job. */
const char *call_question(const struct call *call);

/* Call it last, and only on success, so that an unfinished part is never taken for a finished one. */
void shard_report(const struct call *call, struct shard shard, const struct shard_form *form);

#endif
