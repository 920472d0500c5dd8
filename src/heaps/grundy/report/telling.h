/* A sequence in a report. Each of these writes both the document and the JSON. */
#ifndef JOCUS_HEAPS_GRUNDY_REPORT_TELLING_H
#define JOCUS_HEAPS_GRUNDY_REPORT_TELLING_H

#include "heaps/grundy/sequence.h"
#include "report/report.h"

/* Heaps `first` to `last`, which are known and were not dropped. */
struct heap_window {
    int64_t first, last;
};

/* "period" and "preperiod", or for Nim and Lasker's Nim "formula". Nothing if there is neither. */
void grundy_tell_period(struct report *report, const struct grundy_sequence *sequence);
/* The values of one period, "cycle", and the heaps that break it: "exceptions" and "exception_count". */
void grundy_tell_cycle(struct report *report, const struct grundy_sequence *sequence);
/* Of the tallied heaps: "greatest", "greatest_at", "zeros", "zero_count", "last_zero", and the sparseness. */
bool grundy_tell_facts(struct report *report, const struct grundy_sequence *sequence);
/* Of heaps 1 to `last`, up to which the tally has been brought: "histogram". */
bool grundy_tell_histogram(struct report *report, const struct grundy_sequence *sequence, int64_t last);

/* "values"; in a spreadsheet, a row for each heap. */
bool grundy_list_values(struct report *report, const struct grundy_sequence *sequence,
                        struct heap_window window);
/* An OEIS b-file: "n value" on each line, and nothing else. */
bool grundy_list_b_file(struct report *report, const struct grundy_sequence *sequence,
                        struct heap_window window);

/* A scatter plot whose size does not depend on the window's. */
bool grundy_plot(struct report *report, const struct grundy_sequence *sequence, struct heap_window window);

#endif
