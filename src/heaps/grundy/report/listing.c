/* Long lists of values. They are spelled into a buffer a batch at a time, since they run to millions. */
#include "core/number.h"
#include "heaps/grundy/report/telling.h"
#include "report/data.h"

#include <string.h>

enum { BATCH = 512, LONGEST_ENTRY = 2 * NUMBER_ROOM + 8, USUAL_COLUMNS = 20, LINE_WIDTH = 100 };

enum layout { AS_JSON, AS_GRID, AS_B_FILE, AS_ROWS };

struct listing {
    struct report *report;
    const struct grundy_sequence *sequence;
    struct heap_window window;
    enum layout layout;
    int64_t columns;
    size_t heap_width, value_width;
};

static size_t width_of(int64_t number)
{
    char digits[NUMBER_ROOM];
    return number_spell(digits, number);
}

static char *put_padded(char *at, int64_t number, size_t width)
{
    char digits[NUMBER_ROOM];
    size_t size = number_spell(digits, number);
    for (; width > size; width--) {
        *at++ = ' ';
    }
    memcpy(at, digits, NUMBER_ROOM);
    return at + size;
}

/* Goes round the period by a counter, since a division for each value would cost more than its spelling. */
static void fetch(const struct grundy_sequence *sequence, int64_t first, size_t count, int64_t *values)
{
    const struct grundy_table *table = &sequence->table;
    struct heap_period period = sequence->period;
    int64_t index = heap_period_reduce(period, first);
    for (size_t i = 0; i < count; i++, index++) {
        index = period.period > 0 && index == period.preperiod + period.period ? period.preperiod : index;
        values[i] = heap_takes_any(table->rules) ? grundy_formula(table->rules, index) : table->values[index];
    }
}

static char *put_grid(const struct listing *listing, char *at, int64_t heap, const int64_t *values,
                      size_t count)
{
    int64_t column = (heap - listing->window.first) % listing->columns;
    for (size_t i = 0; i < count; i++, heap++) {
        if (column == 0) {
            at = put_padded(at, heap, listing->heap_width);
            *at++ = ':';
        }
        at = put_padded(at, values[i], listing->value_width + 1);
        column = column + 1 == listing->columns ? 0 : column + 1;
        if (column == 0 || heap == listing->window.last) {
            *at++ = '\n';
        }
    }
    return at;
}

static void put_json(struct report *report, char *buffer, const int64_t *values, size_t count)
{
    /* Only formulas give values so large that they may have to become strings, and theirs grow. */
    if (values[0] >= GRUNDY_VALUE_LIMIT) {
        for (size_t i = 0; i < count; i++) {
            data_number(report, NULL, values[i]);
        }
        return;
    }
    char *at = buffer;
    for (size_t i = 0; i < count; i++) {
        at += number_spell(at, values[i]);
        *at++ = ',';
        *at++ = ' ';
    }
    data_raw(report, NULL, buffer, (size_t)(at - buffer) - 2);
}

static void write_batch(const struct listing *listing, char *buffer, int64_t heap, const int64_t *values,
                        size_t count)
{
    char *at = buffer;
    switch (listing->layout) {
    case AS_JSON:
        put_json(listing->report, buffer, values, count);
        return;
    case AS_ROWS:
        for (size_t i = 0; i < count; i++) {
            table_number(listing->report, heap + (int64_t)i);
            table_number(listing->report, values[i]);
            table_end_row(listing->report);
        }
        return;
    case AS_B_FILE:
        for (size_t i = 0; i < count; i++) {
            at += number_spell(at, heap + (int64_t)i);
            *at++ = ' ';
            at += number_spell(at, values[i]);
            *at++ = '\n';
        }
        break;
    case AS_GRID:
        at = put_grid(listing, at, heap, values, count);
        break;
    }
    report_lines(listing->report, buffer, (size_t)(at - buffer));
}

/* What is known is listed even in a job that has run out of time, but not after a cancellation. */
static bool write_all(const struct listing *listing)
{
    struct job *job = report_job(listing->report);
    bool partial = !job_ok(job);
    char *buffer = job_alloc(job, BATCH + 1, LONGEST_ENTRY);
    int64_t batch = listing->layout == AS_GRID ? BATCH / listing->columns * listing->columns : BATCH;
    int64_t values[BATCH] = {0};
    for (int64_t heap = listing->window.first; buffer && heap <= listing->window.last; heap += batch) {
        size_t count = (size_t)least_of(batch, listing->window.last - heap + 1);
        fetch(listing->sequence, heap, count, values);
        write_batch(listing, buffer, heap, values, count);
        if (partial ? job->budget->cancelled : !job_poll(job)) {
            return false;
        }
    }
    return buffer != NULL;
}

/* A short period gets whole lines, so that it shows as equal rows. */
static void lay_out_grid(struct listing *listing)
{
    const struct grundy_sequence *sequence = listing->sequence;
    bool formula = heap_takes_any(sequence->table.rules);
    int64_t period = sequence->period.period;
    listing->layout = AS_GRID;
    listing->heap_width = width_of(listing->window.last);
    listing->value_width = width_of(formula ? listing->window.last + 1 : sequence->tally.greatest);
    int64_t room = LINE_WIDTH / (int64_t)(listing->value_width + 1);
    listing->columns = period > 0 && period <= room ? period * greatest_of(USUAL_COLUMNS / period, 1)
                       : room >= USUAL_COLUMNS      ? USUAL_COLUMNS
                                                    : USUAL_COLUMNS / 4;
}

bool grundy_list_values(struct report *report, const struct grundy_sequence *sequence,
                        struct heap_window window)
{
    struct listing listing = {report, sequence, window, AS_JSON};
    bool listed = true;
    if (report_wants(report, REPORT_DATA)) {
        data_array(report, "values");
        listed = write_all(&listing);
        data_end(report);
    }
    if (listed && report_wants(report, REPORT_PROSE)) {
        lay_out_grid(&listing);
        listed = write_all(&listing);
    } else if (listed && report_wants(report, REPORT_TABLES)) {
        listing.layout = AS_ROWS;
        table_begin(report, NULL, TABLE_PLAIN);
        table_say(report, SAY("heap", "куча"));
        table_say(report, SAY("value", "значение"));
        table_end_row(report);
        listed = write_all(&listing);
        table_end(report);
    }
    return listed;
}

bool grundy_list_b_file(struct report *report, const struct grundy_sequence *sequence,
                        struct heap_window window)
{
    return write_all(&(struct listing){report, sequence, window, AS_B_FILE});
}
