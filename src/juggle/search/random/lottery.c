#include "juggle/search/random/lottery.h"

#include "core/number.h"
#include "core/threads.h"

#include <inttypes.h>
#include <string.h>

enum { WIDEST_ROUND = 4096 };

/* Where a unit's result lies. */
struct outcome {
    const struct clerk *clerk;
    struct span span;
};

struct run {
    struct lottery *lottery;
    const struct chore *chore;
    size_t taken;
    bool has_ended;
    struct outcome *outcomes; /* of a round; NULL until the chore is prepared */
};

bool lottery_begin(struct job *job, struct lottery *lottery, const struct pattern_request *request,
                   const struct listing *listing, uint64_t seed)
{
    struct text subject = text_new(job);
    text_format(&subject, "%s; random %" PRIu64 "; seed %" PRIu64 "; lines %d", request->question,
                listing->limit, seed, (int)listing->style);
    *lottery =
        (struct lottery){.job = job,
                         .request = request,
                         .style = listing->style,
                         .wanted = (size_t)listing->limit,
                         .seed = random_next(&(struct random){seed}),
                         .clerks = job_alloc_aligned(job, (size_t)job_threads(job), sizeof *lottery->clerks),
                         .journal = journal_new(job, (jocus_key){"pattern-draws", text_string(&subject), 0},
                                                JOURNAL_ANY_ORDER),
                         .part = text_new(job)};
    for (int thread = 0; lottery->clerks && thread < job_threads(job); thread++) {
        struct clerk *clerk = &lottery->clerks[thread];
        *clerk = (struct clerk){.thread = thread, .result = text_new(&clerk->job), .lines.job = &clerk->job};
        job_begin_child(&clerk->job, job);
    }
    return job_ok(job);
}

/* The journal. */

/* Looks for the next unit's result, which is borrowed until the next look. */
static bool recall(struct lottery *lottery, jocus_bytes *result)
{
    for (;;) {
        jocus_bytes rest = lottery->unread;
        uint64_t unit = 0;
        if (keep_take(&rest, &unit) && keep_take_bytes(&rest, result)) {
            if (unit >= lottery->last_recorded) {
                text_cut(&lottery->journal.unsaved, 0);
            }
            lottery->unread = unit > lottery->unit ? lottery->unread : rest;
            if (unit >= lottery->unit) {
                return unit == lottery->unit;
            }
        } else if (job_ok(lottery->job) && journal_read_if_worthwhile(&lottery->journal, &rest)) {
            text_cut(&lottery->part, 0);
            text_add_bytes(&lottery->part, rest.data, rest.size);
            lottery->unread = (jocus_bytes){text_string(&lottery->part), lottery->part.size};
        } else {
            return false;
        }
    }
}

static void record(struct lottery *lottery, jocus_bytes result)
{
    struct text *records = journal_records(&lottery->journal);
    if (records && keep_has_room(lottery->job, 2 * (records->size + result.size))) {
        lottery->last_recorded = lottery->unit;
        keep_put(records, lottery->unit);
        keep_put(records, result.size);
        text_add_bytes(records, result.data, result.size);
    }
}

void lottery_end(struct lottery *lottery)
{
    jocus_bytes unwanted;
    recall(lottery, &unwanted);
    journal_save(&lottery->journal);
    for (int thread = 0; lottery->clerks && thread < job_threads(lottery->job); thread++) {
        job_end(&lottery->clerks[thread].job);
    }
}

/* The rounds. */

static struct random random_of(const struct lottery *lottery, uint64_t unit)
{
    return (struct random){random_next(&(struct random){lottery->seed + unit})};
}

struct random lottery_random(struct lottery *lottery)
{
    return random_of(lottery, lottery->unit++);
}

static bool do_unit(struct job *job, void *context, size_t place, int thread)
{
    const struct run *run = context;
    struct clerk *clerk = &run->lottery->clerks[thread];
    size_t begin = clerk->result.size;
    clerk->place = run->taken + place;
    clerk->random = random_of(run->lottery, run->lottery->unit + place);
    clerk->lines.count = 0;
    run->chore->work(run->chore->context, clerk);
    run->outcomes[place] = (struct outcome){clerk, {begin, clerk->result.size}};
    return job_ok(&clerk->job) || job_fail_with(job, &clerk->job.error);
}

static void take(struct run *run, jocus_bytes result)
{
    run->has_ended = !run->chore->take(run->chore->context, result);
    run->taken++;
    run->lottery->unit++;
}

static void do_round(struct run *run, size_t width)
{
    struct lottery *lottery = run->lottery;
    struct job *job = lottery->job;
    const struct chore *chore = run->chore;
    size_t left = chore->units - run->taken;
    if (!run->outcomes) {
        run->outcomes = job_alloc(job, left < WIDEST_ROUND ? left : WIDEST_ROUND, sizeof *run->outcomes);
        if (!run->outcomes || (chore->prepare && !chore->prepare(chore->context))) {
            return;
        }
    }
    for (int thread = 0; thread < job_threads(job); thread++) {
        text_cut(&lottery->clerks[thread].result, 0);
    }
    size_t done = 0;
    threads_run_until(job, left < width ? left : width, keep_round_end(job), do_unit, run, &done);
    for (const struct outcome *outcome = run->outcomes; outcome < run->outcomes + done && !run->has_ended;
         outcome++) {
        jocus_bytes result = {text_string(&outcome->clerk->result) + outcome->span.begin,
                              outcome->span.end - outcome->span.begin};
        record(lottery, result);
        take(run, result);
    }
}

bool lottery_run(struct lottery *lottery, const struct chore *chore)
{
    struct job *job = lottery->job;
    struct run run = {lottery, chore};
    /* Rounds widen gradually, so that little is done past an early end. */
    for (size_t width = 1; run.taken < chore->units && !run.has_ended && job_ok(job);) {
        jocus_bytes result;
        if (recall(lottery, &result)) {
            take(&run, result);
        } else {
            do_round(&run, width);
            width = width < WIDEST_ROUND ? 2 * width : width;
        }
        if (journal_due(&lottery->journal)) {
            journal_save(&lottery->journal);
        }
        job_progress(
            job, SAY("Drawing patterns", "Выбор случайных трюков"),
            (double)least_of((int64_t)(lottery->winners.count + lottery->hopefuls), (int64_t)lottery->wanted),
            (double)lottery->wanted);
    }
    job_free(job, run.outcomes);
    return job_ok(job);
}

/* Lines. */

bool lottery_award(struct lottery *lottery, jocus_bytes line)
{
    uint32_t number = 0;
    return interner_add(lottery->job, &lottery->winners, line.data, line.size, &number);
}

bool result_take_line(jocus_bytes *result, jocus_bytes *line)
{
    const char *end = memchr(result->data, '\n', result->size);
    if (!end) {
        return false;
    }
    *line = (jocus_bytes){result->data, (size_t)(end + 1 - result->data)};
    *result = (jocus_bytes){end + 1, result->size - line->size};
    return true;
}
