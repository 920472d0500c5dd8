/* Reads the arguments of `jocus patterns` into a request, and refuses those that make no sense together. */
#ifndef JOCUS_COMMANDS_PATTERNS_REQUEST_H
#define JOCUS_COMMANDS_PATTERNS_REQUEST_H

#include "commands/command.h"
#include "juggle/search/request.h"

extern const struct parameter PATTERN_SET_PARAMETERS[];

/* Everything in the request is owned by the job or borrowed from the call. */
bool call_pattern_request(const struct call *call, struct pattern_request *request);

/* Why the request can have no patterns, if that is plain without a search; else NULL. Owned by the job. */
const char *request_why_empty(struct job *job, const struct pattern_request *request);

#endif
