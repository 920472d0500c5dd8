/* Goes through the partitions of each total, largest heap first, keeping the value of every prefix. */
#include "heaps/losing/losing.h"

#include "core/number.h"
#include "heaps/losing/counting.h"
#include "report/data.h"

enum { VISITS_A_POLL = 1 << 14, TOTALS_A_POLL = 16 };

struct walk {
    struct report *report;
    struct job *job;
    const struct valuation *valuation;
    const struct losing_request *request;
    int64_t total;
    int64_t *sizes;   /* descending */
    uint64_t *values; /* values[i] is that of the first i heaps */
    size_t depth;
    int64_t *all, *lost;           /* by total */
    struct heap_position position; /* scratch, for spelling */
    struct text spelling;
};

static bool check_walk(struct job *job, const struct losing_request *request)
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
    return needs_no_walk(request) || check_walk(job, request);
}

static bool write_position(struct walk *walk)
{
    struct report *report = walk->report;
    walk->position.heaps.count = 0;
    data_array(report, NULL);
    for (size_t i = walk->depth; i-- > 0;) {
        data_number(report, NULL, walk->sizes[i]);
        if (!array_push(walk->job, &walk->position.heaps, (struct heap){0, walk->sizes[i]})) {
            return false;
        }
    }
    data_end(report);
    if (report_wants(report, REPORT_TABLES)) {
        text_cut(&walk->spelling, 0);
        heap_position_spell(&walk->position, &walk->spelling);
        table_number(report, walk->total);
        table_cell(report, text_string(&walk->spelling));
        table_end_row(report);
    }
    return true;
}

/* Adds heaps of `size`, and then one of what remains, until `stones` are used up. */
static bool fill(struct walk *walk, int64_t size, int64_t stones)
{
    for (; stones > 0; stones -= size, walk->depth++) {
        size = least_of(size, stones);
        walk->sizes[walk->depth] = size;
        walk->values[walk->depth + 1] = walk->values[walk->depth];
        if (!valuation_add(walk->valuation, (struct heap){0, size}, &walk->values[walk->depth + 1])) {
            return false;
        }
    }
    return true;
}

static bool walk_total(struct walk *walk)
{
    const struct valuation *valuation = walk->valuation;
    int64_t size = walk->total;
    int64_t stones = walk->total;
    do {
        bool loses = false;
        if (!fill(walk, size, stones) ||
            !valuation->loses(valuation->self, walk->values[walk->depth], &loses) ||
            (loses && !walk->request->counts_only && !write_position(walk)) ||
            (++walk->all[walk->total] % VISITS_A_POLL == 0 && !job_poll(walk->job))) {
            return false;
        }
        walk->lost[walk->total] += loses;
        /* Take heaps off until the last one can shrink and still leave room for all their stones. */
        stones = 0;
        do {
            size = walk->sizes[--walk->depth] - 1;
            stones += size + 1;
        } while (walk->depth > 0 && size * (walk->request->heaps - (int64_t)walk->depth) < stones);
    } while (size * (walk->request->heaps - (int64_t)walk->depth) >= stones);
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

static void write_counts(const struct walk *walk, int64_t total)
{
    if (walk->request->counts_only) {
        table_number(walk->report, total);
        table_number(walk->report, walk->all[total]);
        table_number(walk->report, walk->lost[total]);
        table_end_row(walk->report);
    }
}

static bool walk_totals(struct walk *walk)
{
    const struct valuation *valuation = walk->valuation;
    size_t deepest = (size_t)least_of(walk->request->total, walk->request->heaps);
    walk->sizes = job_alloc(walk->job, deepest + 1, sizeof *walk->sizes);
    walk->values = job_alloc(walk->job, deepest + 1, sizeof *walk->values);
    bool empty_loses = false;
    if (!job_ok(walk->job) || !valuation->loses(valuation->self, valuation->empty, &empty_loses)) {
        return false;
    }
    walk->values[0] = valuation->empty;
    walk->lost[0] = empty_loses;
    for (walk->total = 1; walk->total <= walk->request->total; walk->total++) {
        if (!walk_total(walk) || (walk->total % TOTALS_A_POLL == 0 && !job_poll(walk->job))) {
            return false;
        }
        write_counts(walk, walk->total);
    }
    return true;
}

static bool count_totals(const struct walk *walk)
{
    bool counted = count_positions(walk->job, walk->valuation, walk->request->total, walk->all, walk->lost);
    for (int64_t total = 1; counted && total <= walk->request->total; total++) {
        write_counts(walk, total);
    }
    return counted;
}

bool losing_report(struct report *report, const struct valuation *valuation,
                   const struct losing_request *request)
{
    struct job *job = report_job(report);
    size_t totals = (size_t)request->total + 1;
    struct walk walk = {report, job, valuation, request, .spelling = text_new(job)};
    walk.all = job_alloc(job, totals, sizeof *walk.all);
    walk.lost = job_alloc(job, totals, sizeof *walk.lost);
    if (!job_ok(job) || (valuation->searches && !check_walk(job, request))) {
        return false;
    }
    begin_table(report, request);
    if (!(needs_no_walk(request) && !valuation->searches ? count_totals(&walk) : walk_totals(&walk))) {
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
