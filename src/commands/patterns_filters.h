/* Reads the filters of `jocus patterns`. */
#ifndef JOCUS_COMMANDS_PATTERNS_FILTERS_H
#define JOCUS_COMMANDS_PATTERNS_FILTERS_H

#include "commands/command.h"
#include "juggle/search/request.h"

extern const struct parameter PATTERN_FILTER_PARAMETERS[];

/* For a request that already has its balls, height and rhythm. */
bool call_pattern_filters(const struct call *call, struct pattern_request *request);

#endif
