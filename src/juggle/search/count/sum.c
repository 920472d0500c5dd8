/*
 * Units are done in rounds of a fraction of a second, and only whole rounds count, so a save is exact.
 *
 * A unit that outlasts its round pauses. It is looked for in the store at its first pause, and saved by
 * itself at the later ones, until the sum has it.
 */
#include "juggle/search/count/sum.h"

#include "core/keep.h"
#include "core/threads.h"

#include <math.h>

struct worker {
    struct stint stint;
    bool has_looked, is_stored; /* of its unit */
};

struct summing {
    const struct sum *sum;
    struct worker *workers; /* by thread */
    uint64_t done;
    struct tally total;
    jocus_key key;
    bool has_looked; /* in the store */
};

/* The store. */

static void save(struct job *job, const struct summing *summing)
{
    struct text value = text_new(job);
    keep_put(&value, summing->done);
    tally_put(&value, &summing->total);
    keep_advance(job, summing->key, (jocus_bytes){text_string(&value), value.size}, KEEP_BY_FIRST_NUMBER);
    text_free(&value);
}

/* Looks once, as soon as that is worthwhile. Returns whether the store was further. */
static bool resume(struct job *job, struct summing *summing)
{
    if (!summing->sum->method || summing->has_looked || !job_ok(job) || !keep_worthwhile(job)) {
        return false;
    }
    summing->has_looked = true;
    jocus_bytes value;
    uint64_t done = 0;
    struct tally stored = {0};
    struct stretch stretch = summing->sum->census->stretch;
    size_t most_size = summing->sum->starts ? summing->sum->starts * (stretch.most - stretch.least + 1)
                                            : (size_t)stretch.most + 1;
    bool is_further = keep_load(job, summing->key, &value) && keep_take(&value, &done) &&
                      done > summing->done && done <= summing->sum->units &&
                      tally_take(job, &value, &stored, most_size);
    tally_end(job, is_further ? &summing->total : &stored);
    if (is_further) {
        summing->total = stored;
        summing->done = done;
    }
    return is_further;
}

static jocus_key unit_key(const struct summing *summing, const struct worker *worker)
{
    return (jocus_key){"pattern-count-unit", summing->key.subject, (unsigned)worker->stint.unit};
}

static void keep_unit(struct job *job, const struct summing *summing, struct worker *worker)
{
    const struct sum *sum = summing->sum;
    jocus_bytes stored;
    struct text value = text_new(job);
    if (worker->has_looked) {
        sum->put(sum->context, &worker->stint, &value);
    } else if (job_ok(job) && keep_load(job, unit_key(summing, worker), &stored)) {
        sum->take(sum->context, &worker->stint, stored);
        worker->is_stored = true;
    }
    if (value.size > 0) {
        keep_save(job, unit_key(summing, worker), (jocus_bytes){value.bytes, value.size});
        worker->is_stored = true;
    }
    worker->has_looked = true;
    text_free(&value);
}

/* After a whole round. */
static void forget_units(struct job *job, const struct summing *summing)
{
    bool is_saved = false;
    for (const struct worker *worker = summing->workers; worker < summing->workers + job_threads(job);
         worker++) {
        if (worker->is_stored) {
            if (!is_saved) {
                save(job, summing);
            }
            is_saved = true;
            keep_forget(job, unit_key(summing, worker));
        }
    }
}

/* The rounds. */

static bool work(struct job *job, const struct sum *sum, struct stint *stint)
{
    return sum->work(sum->context, stint) || job_fail_with(job, &stint->job.error);
}

static bool begin_unit(struct job *job, void *context, size_t place, int thread)
{
    const struct summing *summing = context;
    struct stint *stint = &summing->workers[thread].stint;
    stint->unit = summing->done + place;
    return !shard_owns(summing->sum->census->shard, stint->unit) || work(job, summing->sum, stint);
}

static bool go_on_with_unit(struct job *job, void *context, size_t place, int thread)
{
    (void)thread;
    const struct summing *summing = context;
    struct stint *stint = &summing->workers[place].stint;
    return !stint->is_paused || work(job, summing->sum, stint);
}

static bool are_all_done(const struct job *job, const struct summing *summing)
{
    bool are_done = true;
    for (int thread = 0; thread < job_threads(job); thread++) {
        const struct stint *stint = &summing->workers[thread].stint;
        are_done &= !stint->is_paused && job_ok(&stint->job);
    }
    return are_done;
}

/* False if the round is given up. A unit that is slow to save works as long again before its next pause. */
static bool finish_units(struct job *job, struct summing *summing)
{
    while (!are_all_done(job, summing)) {
        if (resume(job, summing)) {
            return false;
        }
        double began = job_seconds(job);
        for (int thread = 0; thread < job_threads(job); thread++) {
            struct worker *worker = &summing->workers[thread];
            if (summing->has_looked && worker->stint.is_paused) {
                keep_unit(job, summing, worker);
            }
            if (!job_ok(&worker->stint.job)) {
                job_fail_with(job, &worker->stint.job.error);
            }
        }
        if (!job_ok(job)) {
            return false;
        }
        double now = job_seconds(job);
        for (int thread = 0; thread < job_threads(job); thread++) {
            summing->workers[thread].stint.until = now + fmax(job->budget->save_interval, now - began);
        }
        threads_run(job, (size_t)job_threads(job), go_on_with_unit, summing);
    }
    return true;
}

/* A round in which a unit fails adds nothing. False if the total itself may be spoiled. */
static bool do_round(struct job *job, struct summing *summing)
{
    uint64_t left = summing->sum->units - summing->done;
    double until = keep_round_end(job);
    size_t done = 0;
    for (int thread = 0; thread < job_threads(job); thread++) {
        summing->workers[thread] = (struct worker){.stint = {.number = thread, .until = until}};
        job_begin_child(&summing->workers[thread].stint.job, job);
    }
    threads_run_until(job, left < INT32_MAX ? (size_t)left : INT32_MAX, until, begin_unit, summing, &done);
    done = finish_units(job, summing) ? done : 0;
    bool is_sound = true;
    for (int thread = 0; thread < job_threads(job); thread++) {
        struct stint *stint = &summing->workers[thread].stint;
        is_sound = is_sound && (done == 0 || tally_merge(job, &summing->total, &stint->part, 1));
        tally_end(&stint->job, &stint->part);
        tally_end(&stint->job, &stint->found);
        job_end(&stint->job);
    }
    summing->done += done;
    if (is_sound && done > 0) {
        forget_units(job, summing);
    }
    return is_sound;
}

static bool do_rounds(struct job *job, struct summing *summing)
{
    const struct sum *sum = summing->sum;
    resume(job, summing);
    while (summing->done < sum->units) {
        if (!do_round(job, summing)) {
            return false;
        }
        resume(job, summing);
        bool goes_on =
            job_progress(job, SAY("Counting", "Подсчёт"), (double)summing->done, (double)sum->units);
        if (summing->has_looked && (!goes_on || keep_due(job) || summing->done == sum->units)) {
            save(job, summing);
        }
        if (!goes_on) {
            return false;
        }
    }
    return true;
}

void census_name(struct text *subject, const struct census *census, const char *method)
{
    text_format(subject, "%s; shard %u/%u; %s without %x, %u-%u", census->stretch.space->request->question,
                (unsigned)census->shard.index, (unsigned)census->shard.count, method,
                (unsigned)census->banned, (unsigned)census->stretch.least, (unsigned)census->stretch.most);
}

bool sum_units(struct job *job, const struct sum *sum, struct tally *tally)
{
    const struct census *census = sum->census;
    struct text subject = text_new(job);
    census_name(&subject, census, sum->method ? sum->method : "");
    struct summing summing = {.sum = sum,
                              .workers = job_alloc(job, (size_t)job_threads(job), sizeof *summing.workers),
                              .key = {"pattern-count", text_string(&subject), census->by_period}};
    bool ok = job_ok(job) && do_rounds(job, &summing) && tally_merge(job, tally, &summing.total, 1);
    tally_end(job, &summing.total);
    job_free(job, summing.workers);
    text_free(&subject);
    return ok;
}
