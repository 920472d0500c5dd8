/*
 * A row holds the values of the last unknown for one choice of the others. Rows that differ only by steps of
 * the last but one are merged, so a row is held back until the next is complete.
 */
#include "explain/solution/fitting_table.h"

#include "explain/algebra/sets.h"

#include <string.h>

enum { MOST_ROWS = 15, MOST_VISITS = 1000000 };

struct row {
    int64_t unknowns[RULES_MOST_RANGES];
    int64_t through; /* the last but one unknown runs from its entry to this */
    run_array values;
};

struct table {
    struct report *report;
    const struct selection *unknowns;
    size_t last;
    struct row held, growing;
    int rows, visits;
};

static void write_held(struct table *table)
{
    struct report *report = table->report;
    const struct row *row = &table->held;
    if (table->rows++ == 0) {
        table_begin(report, SAY("The starts that fit", "Подходящие начальные позиции"), TABLE_PLAIN);
        for (size_t i = 0; i <= table->last; i++) {
            table_cell(report, table->unknowns->ranges[i].name);
        }
        table_end_row(report);
    }
    for (size_t i = 0; i < table->last; i++) {
        table_say(report,
                  i + 1 == table->last && row->through > row->unknowns[i]
                      ? SAY("{0} to {1}", "от {0} до {1}", NUMBER(row->unknowns[i]), NUMBER(row->through))
                      : SAY("{0}", "{0}", NUMBER(row->unknowns[i])));
    }
    table_cell(report, set_words(report_job(report), table->unknowns->ranges[table->last].name, row->values,
                                 SET_UNBOUNDED));
    table_end_row(report);
}

static void end_growing(struct table *table)
{
    struct row *held = &table->held;
    struct row *growing = &table->growing;
    if (set_equal(held->values, growing->values) && held->through == growing->through - 1 &&
        memcmp(held->unknowns, growing->unknowns, (table->last - 1) * sizeof(int64_t)) == 0) {
        held->through++;
    } else {
        if (held->values.count > 0) {
            write_held(table);
        }
        *held = *growing;
    }
    growing->values = (run_array){0};
}

static bool is_full(const struct table *table)
{
    return table->rows == MOST_ROWS - 1 || table->visits >= MOST_VISITS;
}

static bool visit(void *context, const struct start *start)
{
    struct table *table = context;
    struct row *growing = &table->growing;
    int64_t value = start->unknowns[table->last];
    if (growing->values.count > 0 &&
        memcmp(start->unknowns, growing->unknowns, table->last * sizeof(int64_t)) != 0) {
        end_growing(table);
        if (is_full(table)) {
            return false;
        }
    }
    table->visits += table->visits < MOST_VISITS;
    memcpy(growing->unknowns, start->unknowns, sizeof growing->unknowns);
    growing->through = start->unknowns[table->last - 1];
    return set_append(report_job(table->report), &growing->values, (struct value_run){value, value});
}

bool fitting_table_report(struct tutor *tutor, const struct question *question, enum fitting_rows *rows)
{
    const struct selection *unknowns = &question->starts->selection;
    struct table table = {tutor->report, unknowns, unknowns->count - 1};
    struct extent extent = {0};
    starts_visit(tutor->solver, question->starts, question->condition, visit, &table, &extent);
    if (!job_ok(tutor->job)) {
        return false;
    }
    bool went_through = table.growing.values.count > 0;
    if (went_through) {
        end_growing(&table);
    }
    *rows = table.held.values.count == 0                     ? NO_ROWS
            : went_through && extent.kind != EXTENT_SEARCHED ? ALL_ROWS
                                                             : FIRST_ROWS;
    if (*rows != NO_ROWS) {
        write_held(&table);
        table_end(tutor->report);
    }
    return true;
}
