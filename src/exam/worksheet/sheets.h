/* What a teacher prints. */
#ifndef JOCUS_EXAM_WORKSHEET_SHEETS_H
#define JOCUS_EXAM_WORKSHEET_SHEETS_H

#include "exam/worksheet/variants.h"
#include "report/report.h"

/* All borrowed. */
struct worksheet {
    const struct order *order;
    const struct variant *variants;
    const char *const *names; /* one for each variant, or NULL */
};

/* A page for each pupil, without the answers. */
bool worksheet_report_sheets(struct report *report, const struct worksheet *worksheet);
/* One table of all the answers. */
void worksheet_report_keys(struct report *report, const struct worksheet *worksheet);
/* A page for each variant, with its written solution. */
bool worksheet_report_solutions(struct report *report, const struct worksheet *worksheet);
/* The JSON gets "seed" and "variants". */
void worksheet_report_data(struct report *report, const struct worksheet *worksheet);

/* The table of families. The JSON gets "families". */
void families_report(struct report *report);

#endif
