/*
 * Drives the two engines. The table grows by a fixed share at a time; after each share the period is tested
 * and the mask chosen afresh. Engines work in slices of time, between which the work is saved.
 */
#include "heaps/grundy/sequence.h"

#include "core/keep.h"
#include "core/number.h"
#include "heaps/grundy/marks.h"
#include "heaps/grundy/planes/planes.h"
#include "heaps/grundy/saved.h"

#include <string.h>

enum {
    LEAST_GROWTH = 256,
    GROWTH_SHARE = 6,
    SPARSE_SHARE = 10, /* with more than one heap in this many rare, a mask costs more than it saves */
    TABLE_PER_INTACT = 16
};

static const double SLICE_SECONDS = 0.3;

struct driver {
    struct job *job;
    const struct grundy_request *request;
    struct grundy_sequence *sequence;
    struct grundy_table *table;
    struct marks_engine marks;
    struct planes_engine planes;
    struct grundy_saving saving;
    bool has_worked; /* since it last loaded */
    bool stuck;
    bool is_period_withheld; /* it is proved, but is_due says no */
    /* The last `settled` heaps are common, and each follows from the `depth` values before it. */
    int64_t settled;
    size_t depth;
    int64_t keep_until; /* nothing is dropped before this heap */
};

static int64_t heap_count(const struct grundy_sequence *sequence)
{
    return (int64_t)sequence->table.count + sequence->dropped;
}

/* Brings the tally, the greatest value and the ceiling up to the table. */
static bool count_new_values(struct driver *driver)
{
    struct grundy_table *table = driver->table;
    struct grundy_tally *tally = &driver->sequence->tally;
    size_t fresh = (size_t)(heap_count(driver->sequence) - 1 - tally->last);
    if (!tally_add(driver->job, tally, table->values + table->count - fresh, fresh)) {
        return false;
    }
    table->greatest = (size_t)tally->greatest;
    while (table->ceiling <= table->greatest) {
        table->ceiling *= 2;
    }
    return true;
}

static bool adopt_space(struct driver *driver, struct sparse_space space)
{
    struct grundy_table *table = driver->table;
    planes_drop(driver->job, &driver->planes);
    table->space = space;
    table->rare.count = 0;
    driver->settled = 0;
    for (size_t heap = 1; space.mask != 0 && heap < table->count; heap++) {
        if (!sparse_is_common(space, heap, table->values[heap]) &&
            !array_push(driver->job, &table->rare, (struct rare_heap){(uint32_t)heap, table->values[heap]})) {
            return false;
        }
    }
    return true;
}

static bool review_space(struct driver *driver)
{
    struct grundy_table *table = driver->table;
    const struct grundy_tally *tally = &driver->sequence->tally;
    struct sparse_space best = {0};
    if (!table->rules->splits || table->intact > 0) {
        return true;
    }
    if (!tally_best_space(driver->job, tally, table->rules, &best)) {
        return false;
    }
    if (tally_rare(tally, best) > tally->last / SPARSE_SHARE) {
        best = (struct sparse_space){0};
    }
    return sparse_space_equal(best, table->space) || adopt_space(driver, best);
}

/*
 * How soon a period is found depends on the engines' slices and on the store. So one is given only if every
 * run of this request is sure to find it: by the theorem, and in a table that may be cut, only a short one.
 */
static bool is_due(const struct driver *driver, struct heap_period period)
{
    const struct heap_rules *rules = driver->table->rules;
    int64_t last = driver->request->last;
    int64_t forget = (int64_t)driver->request->forget;
    if (forget > 0 && rules->splits && period.period >= forget / TABLE_PER_INTACT) {
        last = least_of(last, forget - 1);
    }
    return last > GRUNDY_MOST_KEPT || heap_period_is_shown(rules, period, last);
}

static void offer_period(struct driver *driver, struct heap_period period)
{
    if (period.period > 0) {
        driver->is_period_withheld = !is_due(driver, period);
        driver->sequence->period = driver->is_period_withheld ? (struct heap_period){0} : period;
    }
}

static bool seeks_period(const struct driver *driver)
{
    return driver->sequence->period.period == 0 && !driver->is_period_withheld;
}

/* Those after the cut, if there is one. */
static struct heap_values latest_values(const struct grundy_table *table)
{
    return (struct heap_values){table->values + table->intact, sizeof *table->values,
                                table->count - table->intact};
}

/*
 * Besides the theorem of Guy and Smith there is an earlier proof. If the last `depth` values occurred p heaps
 * before, and the last p heaps were each decided by the `depth` values before it, then the same moves decide
 * the next p heaps in the same way, and so on for ever.
 */
static void test_period(struct driver *driver)
{
    const struct grundy_table *table = driver->table;
    struct heap_values values = latest_values(table);
    struct heap_period period = {0};
    size_t settled = (size_t)least_of(driver->settled, (int64_t)values.count);
    if (settled > 0) {
        period = heap_period_of_suffix(values, driver->depth, settled - 1);
    }
    /* The theorem needs half the table to recur, which it cannot if a shorter suffix does not. */
    bool searched = settled > values.count / 2 && driver->depth <= values.count / 2;
    if (period.period == 0 && table->intact == 0 && !searched) {
        period = heap_period_prove(table->rules, values);
    }
    /* A period that reaches back to the cut may begin anywhere in what was dropped. */
    if (table->intact == 0 || period.preperiod > 0) {
        period.preperiod += (int64_t)table->intact + driver->sequence->dropped;
        offer_period(driver, period);
    }
}

/* Keeps the heaps that splits take as their smaller part, and twice as many of the latest. */
static void forget_middle(struct driver *driver)
{
    struct grundy_table *table = driver->table;
    size_t forget = driver->request->forget;
    size_t intact = table->intact;
    if (intact == 0) {
        /* The depth takes in every rare heap and the reach of the rules. */
        intact = driver->depth + (size_t)table->rules->reach + 1;
        intact = greater(intact, forget / TABLE_PER_INTACT);
    }
    if (forget == 0 || driver->settled == 0 || heap_count(driver->sequence) < driver->keep_until ||
        table->count < forget || table->count / 4 < intact) {
        return;
    }
    size_t cut = (table->count - 3 * intact) & ~(size_t)1;
    table->count -= cut;
    memmove(table->values + intact, table->values + intact + cut,
            (table->count - intact) * sizeof *table->values);
    table->intact = intact;
    planes_drop(driver->job, &driver->planes);
    driver->sequence->dropped += (int64_t)cut;
}

/* What was dropped is needed: go back to the intact heaps, and keep all until well past this one. */
static void start_again(struct driver *driver)
{
    struct grundy_sequence *sequence = driver->sequence;
    driver->keep_until = 2 * heap_count(sequence);
    driver->table->count = driver->table->intact;
    driver->table->intact = 0;
    driver->settled = 0;
    planes_drop(driver->job, &driver->planes);
    sequence->dropped = 0;
    job_free(driver->job, sequence->tally.counts.items);
    sequence->tally = (struct grundy_tally){0};
    driver->saving = (struct grundy_saving){.window = driver->saving.window};
}

/* Whether a cut table ends in what looks like a due period, which only the whole table can now prove. */
static bool has_missed_period(const struct driver *driver)
{
    const struct grundy_table *table = driver->table;
    if (table->intact == 0) {
        return false;
    }
    struct heap_period period = heap_period_of_suffix(latest_values(table), table->intact, table->intact);
    bool reaches_cut = period.preperiod == 0;
    period.preperiod += reaches_cut ? 0 : (int64_t)table->intact + driver->sequence->dropped;
    return period.period > 0 && is_due(driver, period) &&
           (reaches_cut || heap_count(driver->sequence) > driver->request->last);
}

static bool run_planes(struct driver *driver, size_t end, double until)
{
    size_t before = driver->table->count;
    struct planes_run run = {.end = end, .until = until};
    bool done = planes_extend(driver->job, &driver->planes, driver->table, &run);
    driver->depth = greater(run.depth, driver->settled > 0 ? driver->depth : 0);
    driver->settled += (int64_t)(driver->table->count - before);
    driver->stuck = run.stuck;
    return done;
}

static bool run_engine(struct driver *driver, size_t end, double until)
{
    struct grundy_table *table = driver->table;
    size_t wait = planes_wait(table);
    if (wait == 0 && !driver->stuck) {
        return run_planes(driver, end, until);
    }
    wait = wait == 0 ? 1 : wait;
    driver->stuck = false;
    driver->settled = 0;
    bool done = marks_extend(driver->job, &driver->marks, table,
                             wait < end - table->count ? table->count + wait : end, until);
    if (driver->marks.needs_history) {
        start_again(driver);
    }
    return done;
}

static bool out_of_patience(const struct driver *driver)
{
    return driver->request->patience > 0 && job_seconds(driver->job) >= driver->request->patience;
}

static bool tell_progress(const struct driver *driver)
{
    int64_t count = heap_count(driver->sequence);
    int64_t last = driver->request->last;
    return job_progress(driver->job,
                        SAY("Grundy values of {0}, heap {1}", "Значения Гранди для {0}, куча {1}",
                            STRING(driver->table->rules->title), NUMBER(count)),
                        (double)count, last < HEAP_MOST ? (double)last : 0);
}

static bool wants_store(const struct driver *driver)
{
    bool needs_more = driver->saving.has_more && driver->has_worked && driver->sequence->dropped == 0;
    return driver->request->stored && (!driver->saving.looked || needs_more) && keep_worthwhile(driver->job);
}

/* A window has only the latest values, so a period that began before them is best found before it is saved.
 */
static void save(struct driver *driver)
{
    const struct grundy_sequence *sequence = driver->sequence;
    if (sequence->dropped > 0 && seeks_period(driver) && sequence->tally.last + 1 == heap_count(sequence)) {
        test_period(driver);
    }
    grundy_save(driver->job, sequence, &driver->saving);
}

static bool grow(struct driver *driver)
{
    struct grundy_table *table = driver->table;
    int64_t count = (int64_t)table->count;
    int64_t goal = count + greatest_of(LEAST_GROWTH, count / GROWTH_SHARE);
    goal = table->intact > 0 ? greatest_of(goal, (int64_t)driver->request->forget) : goal;
    goal = least_of(goal, driver->request->last + 1 - driver->sequence->dropped);
    int64_t most = least_of(GRUNDY_MOST_KEPT, (int64_t)(SIZE_MAX / 4));
    if (count >= most) {
        return job_fail(driver->job, JOCUS_LIMIT,
                        SAY("No more than {0} values can be kept.", "Хранить больше {0} значений нельзя.",
                            NUMBER(count)));
    }
    size_t end = (size_t)least_of(goal, most);
    if (!grundy_make_room(driver->job, table, end)) {
        return false;
    }
    while (table->count < end && table->count >= (size_t)count && !out_of_patience(driver) &&
           !wants_store(driver) && driver->sequence->period.period == 0) {
        bool done = run_engine(driver, end, job_seconds(driver->job) + SLICE_SECONDS);
        driver->has_worked = true;
        if (!count_new_values(driver) || !done || !tell_progress(driver)) {
            return false;
        }
        if (driver->saving.looked && keep_due(driver->job)) {
            save(driver);
        }
    }
    return true;
}

static bool resume(struct driver *driver)
{
    struct grundy_table *table = driver->table;
    int64_t before = heap_count(driver->sequence);
    driver->has_worked = false;
    if (!grundy_load(driver->job, driver->request, driver->sequence, &driver->saving)) {
        return false;
    }
    offer_period(driver, driver->sequence->period);
    return heap_count(driver->sequence) == before ||
           (count_new_values(driver) && adopt_space(driver, table->space));
}

static bool drive(struct driver *driver)
{
    struct grundy_sequence *sequence = driver->sequence;
    while (grundy_known(sequence) < driver->request->last && !out_of_patience(driver)) {
        forget_middle(driver);
        if (!(wants_store(driver) ? resume(driver) : grow(driver)) || !review_space(driver)) {
            return false;
        }
        if (seeks_period(driver)) {
            test_period(driver);
        }
        if (seeks_period(driver) && has_missed_period(driver)) {
            start_again(driver);
            if (!count_new_values(driver)) {
                return false;
            }
        }
    }
    return true;
}

bool grundy_compute(struct job *job, const struct heap_rules *rules, const struct grundy_request *request,
                    struct grundy_sequence *sequence)
{
    *sequence = (struct grundy_sequence){.table = {.rules = rules, .count = 1, .ceiling = 1}};
    sequence->table.values = job_alloc(job, 1, sizeof *sequence->table.values);
    struct driver *driver = sequence->table.values ? job_alloc(job, 1, sizeof *driver) : NULL;
    if (!driver) {
        return false;
    }
    *driver =
        (struct driver){.job = job, .request = request, .sequence = sequence, .table = &sequence->table};
    driver->marks.pace.threading = driver->planes.pace.threading = request->threading;
    bool done = drive(driver);
    planes_drop(job, &driver->planes);
    if (driver->saving.looked) {
        save(driver);
    }
    return done;
}

int64_t grundy_known(const struct grundy_sequence *sequence)
{
    bool all = sequence->period.period > 0 || heap_takes_any(sequence->table.rules);
    return all ? HEAP_MOST : heap_count(sequence) - 1;
}

int64_t grundy_value(const struct grundy_sequence *sequence, int64_t heap)
{
    const struct grundy_table *table = &sequence->table;
    if (heap_takes_any(table->rules)) {
        return grundy_formula(table->rules, heap);
    }
    return table->values[heap < (int64_t)table->count ? heap : heap_period_reduce(sequence->period, heap)];
}

void grundy_tally_to(struct grundy_sequence *sequence, int64_t last)
{
    size_t period = (size_t)sequence->period.period;
    if (period > 0 && last > sequence->tally.last) {
        tally_repeat(&sequence->tally, sequence->table.values + sequence->table.count - period, period, last);
    }
}

bool grundy_fail_unknown(struct job *job, const struct grundy_sequence *sequence, double patience)
{
    const struct heap_rules *rules = sequence->table.rules;
    struct fact last = NUMBER(grundy_known(sequence));
    const struct message *reached = rules->family == HEAPS_FILE
                                        ? SAY("the values are tabulated only for heaps up to {0}",
                                              "значения вычислены только для куч до {0}", last)
                                        : SAY("the values of heaps up to {0} prove no period",
                                              "значения куч до {0} не доказывают периода", last);
    return job_fail(
        job, JOCUS_LIMIT,
        SAY("{0}: {1}, and the default budget of {2} seconds is spent. Allow more with --time.",
            "{0}: {1}, а {2} {2|секунда|секунды|секунд}, отведённых по умолчанию, истекли. Дайте больше времени: --time.",
            STRING(rules->title), NESTED(reached), NUMBER(patience)));
}
