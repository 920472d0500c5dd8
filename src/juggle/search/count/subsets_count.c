/*
 * Follows the strand of every start. The threads take them in rounds, and between two rounds all may be
 * saved.
 *
 * The store's head is the tally of the finished strands, and then for each start a number: 0 if its strand
 * has not begun, 1 if it is finished, and 2 before the strand's own share. A run that is behind a rival's
 * head saves nothing, since the layers that it would need may be gone.
 */
#include "core/threads.h"
#include "juggle/search/count/strand.h"

enum stage { NOT_BEGUN, FINISHED, UNDER_WAY, STAGES };

struct counting {
    struct job *job;
    const struct subsets *subsets;
    bool by_start;
    struct strand *strands;
    bool *is_finished;          /* by start: its cycles are in the tally */
    ARRAY(uint32_t) unfinished; /* the other starts, ascending */
    struct tally tally;
    double round_end;
    jocus_key key;
    uint64_t known_head; /* the hash of the last that this run read or saved */
};

static uint32_t count_starts(const struct counting *counting)
{
    return counting->subsets->skeleton.vertex_count;
}

static bool follow(struct job *job, void *context, size_t unit, int thread)
{
    (void)thread;
    const struct counting *counting = context;
    struct strand *strand = &counting->strands[counting->unfinished.items[unit]];
    return strand_advance(strand, counting->round_end) || job_fail_with(job, &strand->job.error);
}

static bool add_cycles(struct counting *counting, const struct strand *strand)
{
    bool ok = true;
    for (size_t length = 0; ok && length < strand_lengths(strand->subsets); length++) {
        uint64_t limbs[] = {(uint64_t)strand->closed[length], (uint64_t)(strand->closed[length] >> 64)};
        ok = strand->closed[length] == 0 ||
             tally_add_limbs(counting->job, &counting->tally, counting->by_start ? strand->start : length,
                             limbs, 2, 1, 64);
    }
    return ok;
}

/* False if what is left cannot be saved. */
static bool do_round(struct counting *counting)
{
    size_t taken = 0;
    counting->round_end = keep_round_end(counting->job);
    threads_run_until(counting->job, counting->unfinished.count, counting->round_end, follow, counting,
                      &taken);
    size_t left = 0;
    for (size_t i = 0; i < counting->unfinished.count; i++) {
        struct strand *strand = &counting->strands[counting->unfinished.items[i]];
        if (!job_ok(&strand->job) || (strand_is_done(strand) && !add_cycles(counting, strand))) {
            return false;
        }
        if (strand_is_done(strand)) {
            counting->is_finished[strand->start] = true;
            job_end(&strand->job);
        } else {
            counting->unfinished.items[left++] = strand->start;
        }
    }
    counting->unfinished.count = left;
    return true;
}

static bool take_tally(const struct counting *counting, jocus_bytes *head, struct tally *tally)
{
    return tally_take(counting->job, head, tally,
                      counting->by_start ? count_starts(counting) : strand_lengths(counting->subsets));
}

/* In any start. The strands learn which layers the store now has. */
static bool is_behind_rival(struct counting *counting)
{
    jocus_bytes head;
    if (!keep_load(counting->job, counting->key, &head) ||
        hash_bytes(head.data, head.size) == counting->known_head) {
        return false;
    }
    struct tally tally = {0};
    bool is_sound = take_tally(counting, &head, &tally);
    tally_end(counting->job, &tally);
    for (uint32_t start = 0; is_sound && start < count_starts(counting); start++) {
        struct strand *strand = &counting->strands[start];
        uint32_t stage = 0;
        uint32_t hops = 0;
        is_sound = keep_take_below(&head, STAGES, &stage) &&
                   (stage != UNDER_WAY || strand_pass(counting->subsets, &head, &hops));
        if (is_sound && !counting->is_finished[start] && (stage == FINISHED || hops > strand->hops)) {
            keep_yield(counting->job);
            return true;
        }
        if (is_sound && stage == UNDER_WAY) {
            strand->is_stored = true;
            strand->saved_hops = hops;
        }
    }
    return false;
}

static void save(struct counting *counting)
{
    if (is_behind_rival(counting)) {
        return;
    }
    struct text head = text_new(counting->job);
    tally_put(&head, &counting->tally);
    bool is_sound = head.size > 0;
    for (uint32_t start = 0; is_sound && start < count_starts(counting); start++) {
        struct strand *strand = &counting->strands[start];
        enum stage stage = counting->is_finished[start] ? FINISHED : strand->closed ? UNDER_WAY : NOT_BEGUN;
        keep_put(&head, stage);
        if (stage == UNDER_WAY) {
            strand_put(strand, counting->key.subject, &head);
            is_sound = job_ok(&strand->job) || job_fail_with(counting->job, &strand->job.error);
        }
    }
    /* The layers may have taken long to save. */
    is_sound = is_sound && !is_behind_rival(counting);
    if (is_sound) {
        counting->known_head = hash_bytes(head.bytes, head.size);
        keep_save(counting->job, counting->key, (jocus_bytes){head.bytes, head.size});
    }
    for (uint32_t start = 0; is_sound && start < count_starts(counting); start++) {
        strand_tidy(&counting->strands[start], counting->key.subject);
    }
    text_free(&head);
}

static void end_strands(struct counting *counting)
{
    for (uint32_t start = 0; start < count_starts(counting); start++) {
        job_end(&counting->strands[start].job);
    }
    tally_end(counting->job, &counting->tally);
}

/* There is room for every start among the unfinished. */
static void begin_strands(struct counting *counting)
{
    counting->unfinished.count = count_starts(counting);
    for (uint32_t start = 0; start < count_starts(counting); start++) {
        counting->strands[start] = (struct strand){.subsets = counting->subsets, .start = start};
        job_begin_child(&counting->strands[start].job, counting->job);
        counting->unfinished.items[start] = start;
        counting->is_finished[start] = false;
    }
}

/* A stored head has more work behind it than a run that has only just looked. */
static void resume(struct counting *counting)
{
    struct job *job = counting->job;
    jocus_bytes head;
    if (!keep_load(job, counting->key, &head) || !(head.data = job_copy(job, head.data, head.size))) {
        return;
    }
    end_strands(counting);
    begin_strands(counting);
    counting->unfinished.count = 0;
    counting->known_head = hash_bytes(head.data, head.size);
    bool is_sound = take_tally(counting, &head, &counting->tally);
    for (uint32_t start = 0; is_sound && start < count_starts(counting); start++) {
        struct strand *strand = &counting->strands[start];
        uint32_t stage = 0;
        is_sound = keep_take_below(&head, STAGES, &stage) &&
                   (stage != UNDER_WAY || strand_take(strand, counting->key.subject, &head)) &&
                   (job_ok(&strand->job) || job_fail_with(job, &strand->job.error));
        counting->is_finished[start] = stage == FINISHED;
        if (stage != FINISHED) {
            counting->unfinished.items[counting->unfinished.count++] = start;
        }
    }
    if (!is_sound) {
        end_strands(counting);
        begin_strands(counting);
    }
}

static bool do_rounds(struct counting *counting)
{
    struct job *job = counting->job;
    bool has_looked = false;
    while (counting->unfinished.count > 0 && job_ok(job) && do_round(counting)) {
        if (!has_looked && job_ok(job) && keep_worthwhile(job)) {
            has_looked = true;
            resume(counting);
            if (!job_ok(job)) {
                break;
            }
        }
        size_t left = counting->unfinished.count;
        bool goes_on = job_progress(job, SAY("Counting", "Подсчёт"), (double)(count_starts(counting) - left),
                                    count_starts(counting));
        if (has_looked && (!goes_on || keep_due(job) || left == 0)) {
            save(counting);
        }
    }
    return job_ok(job);
}

bool subsets_count(struct job *job, const struct subsets *subsets, bool by_start, struct tally *tally)
{
    struct job scratch;
    job_begin_child(&scratch, job);
    struct text subject = text_new(&scratch);
    census_name(&subject, &subsets->census, by_start ? "subsets by start" : "subsets");
    size_t starts = subsets->skeleton.vertex_count;
    struct counting counting = {.job = &scratch,
                                .subsets = subsets,
                                .by_start = by_start,
                                .strands = job_alloc(&scratch, starts, sizeof *counting.strands),
                                .is_finished = job_alloc(&scratch, starts, sizeof *counting.is_finished),
                                .key = {"pattern-strands", text_string(&subject), subsets->census.by_period}};
    if (job_ok(&scratch) && array_reserve(&scratch, &counting.unfinished, starts)) {
        begin_strands(&counting);
        if (do_rounds(&counting)) {
            tally_merge(job, tally, &counting.tally, 1);
        }
        end_strands(&counting);
    }
    return job_join(job, &scratch) && job_ok(job);
}
