/* Which codes of a survey go to which shard. */
#ifndef JOCUS_HEAPS_GRUNDY_SURVEY_DIVISION_H
#define JOCUS_HEAPS_GRUNDY_SURVEY_DIVISION_H

#include "core/shard.h"
#include "heaps/grundy/survey/study.h"

/*
 * Gives a study that has its family and `last` the codes of a shard, ascending. `division` becomes NULL if
 * they were dealt by shard_owns, and otherwise a name for how all the codes were shared out, owned by the
 * job.
 */
bool survey_divide(struct job *job, struct shard shard, struct study *study, const char **division);

#endif
