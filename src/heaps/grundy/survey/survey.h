/* A family of octal codes, such as 0.??7, in one table. */
#ifndef JOCUS_HEAPS_GRUNDY_SURVEY_SURVEY_H
#define JOCUS_HEAPS_GRUNDY_SURVEY_SURVEY_H

#include "core/array.h"
#include "core/shard.h"
#include "heaps/grundy/survey/study.h"
#include "report/report.h"

enum { SURVEY_HEAPS = 20000 };

struct survey_request {
    struct source family; /* as study.h says */
    int64_t last;         /* the greatest heap worked out in each game */
    struct shard shard;
};

/* What a shard must tell `merge`. Zeroed at first, and owned by the job. */
struct survey_part {
    number_array runs;    /* the number of each of its codes, followed by 1 */
    const char *division; /* as division.h says */
};

/* The JSON gets "games", a row for each code that the shard owns, and "solved", how many have a period. */
bool survey_report(struct report *report, const struct survey_request *request, struct survey_part *part);

/* Its table and "games", piece by piece, for rows that were made elsewhere. `mask` is scratch. */
void survey_begin_rows(struct report *report);
void survey_write_row(struct report *report, const char *code, const int64_t row[FIELDS], struct text *mask);
void survey_end_rows(struct report *report, int64_t last, int64_t solved, size_t count);

#endif
