#include "heaps/losing/losing.h"

#include "core/number.h"
#include "heaps/losing/counting.h"
#include "heaps/losing/walk.h"
#include "report/data.h"

struct table {
    struct report *report;
    struct job *job;
    const struct losing_request *request;
    struct heap_position position; /* scratch, for spelling */
    struct text spelling;
};

/* `count` gets the number of positions. */
static bool check_walk(struct job *job, const struct losing_request *request, int64_t *count)
{
    size_t size = (size_t)least_of(request->total, LOSING_MOST_TOTAL) + 1;
    int64_t *ways = job_alloc(job, size, sizeof *ways);
    if (!ways) {
        return false;
    }
    /* There are as many partitions into at most k heaps as into heaps of at most k. */
    int64_t all = 0;
    ways[0] = 1;
    for (size_t most = 1; most < size && (int64_t)most <= request->heaps && all <= LOSING_MOST_POSITIONS;
         most++) {
        for (size_t total = most; total < size && all <= LOSING_MOST_POSITIONS; total++) {
            ways[total] += ways[total - most];
            all += ways[total - most];
        }
    }
    job_free(job, ways);
    *count = all;
    return (request->total <= LOSING_MOST_TOTAL && all <= LOSING_MOST_POSITIONS) ||
           job_fail(
               job, JOCUS_LIMIT,
               SAY("A table may go through {0} positions, of up to {1} stones. Lower the total, or the number "
                   "of heaps with --heaps.",
                   "Таблица может перебрать {0} позиций, не больше чем из {1} камней. Уменьшите сумму или "
                   "число куч (--heaps).",
                   NUMBER(LOSING_MOST_POSITIONS), NUMBER(LOSING_MOST_TOTAL)));
}

static bool needs_no_walk(const struct losing_request *request)
{
    return request->counts_only && request->heaps >= request->total && request->total <= COUNTING_MOST_TOTAL;
}

bool losing_check(struct job *job, const struct losing_request *request)
{
    int64_t count = 0;
    return needs_no_walk(request) || check_walk(job, request, &count);
}

static bool write_position(void *context, const struct partition *loser)
{
    struct table *table = context;
    struct report *report = table->report;
    table->position.heaps.count = 0;
    data_array(report, NULL);
    for (size_t i = loser->count; i-- > 0;) {
        data_number(report, NULL, loser->sizes[i]);
        if (!array_push(table->job, &table->position.heaps, (struct heap){0, loser->sizes[i]})) {
            return false;
        }
    }
    data_end(report);
    if (report_wants(report, REPORT_TABLES)) {
        text_cut(&table->spelling, 0);
        heap_position_spell(&table->position, &table->spelling);
        table_number(report, loser->total);
        table_cell(report, text_string(&table->spelling));
        table_end_row(report);
    }
    return true;
}

static void begin_table(struct report *report, const struct losing_request *request)
{
    table_begin(report,
                SAY("Positions that the player to move loses", "Позиции, проигрышные для того, чей ход"),
                TABLE_PLAIN);
    table_say(report, SAY("Total", "Всего"));
    if (request->counts_only) {
        table_say(report, SAY("Positions", "Позиций"));
        table_say(report, SAY("Losing", "Проигрышных"));
    } else {
        table_say(report, SAY("Position", "Позиция"));
        data_array(report, "losing");
    }
    table_end_row(report);
}

static void write_counts(const struct table *table, const struct walk *walk)
{
    for (int64_t total = 1; table->request->counts_only && total <= walk->finished; total++) {
        table_number(table->report, total);
        table_number(table->report, walk->all[total]);
        table_number(table->report, walk->lost[total]);
        table_end_row(table->report);
    }
}

bool losing_report(struct report *report, const struct valuation *valuation,
                   const struct losing_request *request)
{
    struct job *job = report_job(report);
    size_t totals = (size_t)request->total + 1;
    struct table table = {report, job, request, .spelling = text_new(job)};
    struct walk walk = {.valuation = valuation,
                        .game = request->game,
                        .most_stones = request->total,
                        .most_heaps = least_of(request->heaps, request->total),
                        .take = request->counts_only ? NULL : write_position,
                        .context = &table};
    bool walks = valuation->searches || !needs_no_walk(request);
    /* The check frees its own table by total before these two are made. */
    if (walks && !check_walk(job, request, &walk.positions)) {
        return false;
    }
    walk.all = job_alloc(job, totals, sizeof *walk.all);
    walk.lost = job_alloc(job, totals, sizeof *walk.lost);
    if (!job_ok(job)) {
        return false;
    }
    begin_table(report, request);
    if (walks) {
        walk_run(job, &walk);
    } else if (count_positions(job, valuation, request->total, walk.all, walk.lost)) {
        walk.finished = request->total;
    }
    write_counts(&table, &walk);
    if (!job_ok(job)) {
        return false;
    }
    table_end(report);
    if (!request->counts_only) {
        data_end(report);
    }
    data_numbers(report, "counts", walk.lost, totals);
    int64_t all = 0;
    int64_t lost = 0;
    for (size_t total = 1; total < totals; total++) {
        all += walk.all[total];
        lost += walk.lost[total];
    }
    report_paragraph(report, SAY("Losing: {0} of {1} {1|position|positions}.",
                                 "Проигрышных позиций: {0} из {1}.", NUMBER(lost), NUMBER(all)));
    return job_ok(job);
}
