/* Units are done in rounds of a fraction of a second, and only whole rounds count, so a save is exact. */
#include "juggle/search/count/sum.h"

#include "core/keep.h"
#include "core/threads.h"

struct part {
    struct job job;
    struct tally tally;
};

struct summing {
    const struct sum *sum;
    struct part *parts; /* by thread */
    uint64_t done;
    struct tally total;
    jocus_key key;
    bool has_looked; /* in the store */
};

static bool work_on_unit(struct job *job, void *context, size_t place, int thread)
{
    const struct summing *summing = context;
    const struct sum *sum = summing->sum;
    struct part *part = &summing->parts[thread];
    uint64_t unit = summing->done + place;
    if (!shard_owns(sum->census->shard, unit)) {
        return true;
    }
    return sum->work(&part->job, sum->context, unit, thread, &part->tally) ||
           job_fail_with(job, &part->job.error);
}

/* A round in which a unit fails adds nothing. False if the total itself may be spoiled. */
static bool do_round(struct job *job, struct summing *summing)
{
    uint64_t left = summing->sum->units - summing->done;
    size_t done = 0;
    for (int thread = 0; thread < job_threads(job); thread++) {
        job_begin_child(&summing->parts[thread].job, job);
    }
    threads_run_until(job, left < INT32_MAX ? (size_t)left : INT32_MAX, keep_round_end(job), work_on_unit,
                      summing, &done);
    bool is_sound = true;
    for (int thread = 0; thread < job_threads(job); thread++) {
        struct part *part = &summing->parts[thread];
        is_sound = is_sound && (done == 0 || tally_merge(job, &summing->total, &part->tally, 1));
        tally_end(&part->job, &part->tally);
        job_end(&part->job);
    }
    summing->done += done;
    return is_sound;
}

static void save(struct job *job, const struct summing *summing)
{
    struct text value = text_new(job);
    keep_put(&value, summing->done);
    tally_put(&value, &summing->total);
    keep_advance(job, summing->key, (jocus_bytes){text_string(&value), value.size}, KEEP_BY_FIRST_NUMBER);
    text_free(&value);
}

/* Looks once, as soon as that is worthwhile. */
static void resume(struct job *job, struct summing *summing)
{
    if (!summing->sum->method || summing->has_looked || !job_ok(job) || !keep_worthwhile(job)) {
        return;
    }
    summing->has_looked = true;
    jocus_bytes value;
    uint64_t done = 0;
    struct tally stored = {0};
    struct stretch stretch = summing->sum->census->stretch;
    size_t most_size = summing->sum->starts ? summing->sum->starts * (stretch.most - stretch.least + 1)
                                            : (size_t)stretch.most + 1;
    if (keep_load(job, summing->key, &value) && keep_take(&value, &done) && done > summing->done &&
        done <= summing->sum->units && tally_take(job, &value, &stored, most_size)) {
        struct tally own = summing->total;
        summing->total = stored;
        summing->done = done;
        stored = own;
    }
    tally_end(job, &stored);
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
                              .parts = job_alloc(job, (size_t)job_threads(job), sizeof *summing.parts),
                              .key = {"pattern-count", text_string(&subject), census->by_period}};
    bool ok = job_ok(job) && do_rounds(job, &summing) && tally_merge(job, tally, &summing.total, 1);
    tally_end(job, &summing.total);
    job_free(job, summing.parts);
    text_free(&subject);
    return ok;
}
