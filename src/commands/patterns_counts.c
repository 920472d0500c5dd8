#include "commands/patterns_counts.h"

#include <string.h>

void counts_begin_periods(struct report *report)
{
    table_begin(report, NULL, TABLE_PLAIN);
    table_say(report, SAY("period", "период"));
    table_say(report, SAY("patterns", "трюков"));
    table_end_row(report);
}

void counts_tell_total(struct report *report, const char *digits, bool by_period, int64_t longest)
{
    if (by_period) {
        report_answer(report, SAY("In all: {0}", "Всего: {0}", STRING(digits)));
    } else if (report_wants(report, REPORT_PROSE)) {
        const char *line = job_say(report_job(report), SAY("{0}\n", "{0}\n", STRING(digits)));
        report_lines(report, line, strlen(line));
    } else {
        table_begin(report, NULL, TABLE_PLAIN);
        table_say(report, SAY("patterns", "трюков"));
        table_end_row(report);
        table_cell(report, digits);
        table_end_row(report);
        table_end(report);
    }
    if (longest > 0 && !by_period) {
        report_paragraph(report, SAY("Period: {0}", "Период: {0}", NUMBER(longest)));
    }
}
