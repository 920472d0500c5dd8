/* A family of octal codes, such as 0.??7, in one table. */
#ifndef JOCUS_HEAPS_GRUNDY_REPORT_SURVEY_H
#define JOCUS_HEAPS_GRUNDY_REPORT_SURVEY_H

#include "core/array.h"
#include "core/shard.h"
#include "report/report.h"

enum { SURVEY_MOST_CODES = 1 << 19, SURVEY_HEAPS = 20000 };

struct survey_request {
    struct source family; /* a code in which ? stands for any digit; before the point, for 0 and 4 */
    int64_t last;         /* the greatest heap worked out in each game */
    struct shard shard;
};

/*
 * The JSON gets "games", a row for each code that the shard owns, and "solved", how many have a period.
 * `runs` gets the number of each such code, followed by 1.
 */
bool survey_report(struct report *report, const struct survey_request *request, number_array *runs);

#endif
