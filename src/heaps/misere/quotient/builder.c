/*
 * Two engines take turns. The diagram (exact.h) is exact and can grow the monoid, but needs a level for
 * every piece. The placer is quick, but only finds values in the monoid as it is. The diagram takes the first
 * heaps, where growth is usual. Later growth is nearly always a doubling of the kernel, so when the placer
 * finds no value it is given that guess to prove. Only if this fails too does the diagram catch up.
 *
 * Each engine has a child job, so that its memory can be dropped and its failure leaves the quotient whole.
 */
#include "heaps/misere/quotient/builder.h"

#include "core/keep.h"
#include "core/number.h"
#include "heaps/misere/quotient/exact.h"
#include "heaps/misere/quotient/placer.h"
#include "heaps/misere/quotient/saved.h"

enum {
    FIRST_PLACED = 32, /* below this heap a level costs less than starting the placer */
    AFTER_GROWTH = 4,  /* growth comes in bursts, so the diagram takes this many heaps more */
    STEP_WORK = 1 << 20
};

struct builder {
    struct job *job;
    struct quotient *quotient;
    int64_t goal;
    int64_t exact_until; /* the diagram takes the heaps up to this one */
    int64_t unplaced;    /* the last heap at which the placer gave up */
    int64_t next_proof;  /* the heap after which to look for a period again */
    bool looked_up;
    size_t saved_heaps;
    uint64_t work;

    struct exact exact;

    struct job placing;
    struct placer *placer;
    struct monoid guess; /* if it has elements, the placer is trying it in place of the quotient's */
};

static bool is_guessing(const struct builder *builder)
{
    return builder->guess.elements.count > 0;
}

static void drop_placer(struct builder *builder)
{
    job_join(&builder->exact.job, &builder->placing);
    job_begin_child(&builder->placing, builder->job);
    builder->placer = NULL;
    monoid_free(builder->job, &builder->guess);
}

/* Once this has succeeded, the quotient can take one more heap and one more stage without failing midway. */
static bool reserve_heap(struct builder *builder)
{
    return array_reserve(builder->job, &builder->quotient->values, 1) &&
           array_reserve(builder->job, &builder->quotient->stages, 1);
}

static void note_stage(struct quotient *quotient, int64_t heap)
{
    quotient->stages.items[quotient->stages.count++] =
        (struct stage){heap, quotient->monoid.elements.count, monoid_loser_count(&quotient->monoid)};
}

/* The diagram has reached the heap that the quotient lacks. */
static bool take_exact_heap(struct builder *builder)
{
    struct quotient *quotient = builder->quotient;
    int64_t heap = (int64_t)quotient->values.count;
    size_t order = quotient->monoid.elements.count;
    if (!reserve_heap(builder) || !exact_read(builder->job, &builder->exact, quotient, &builder->work)) {
        return false;
    }
    if (quotient->monoid.elements.count > order) {
        note_stage(quotient, heap);
        drop_placer(builder);
        builder->exact_until = greatest_of(builder->exact_until, heap + AFTER_GROWTH);
    } else if (heap == builder->unplaced) {
        /* The placer gave up for nothing, and would again. */
        builder->exact_until = heap + heap / 4;
    }
    return true;
}

static bool advance_exactly(struct builder *builder)
{
    return exact_has_reached(&builder->exact, (int64_t)builder->quotient->values.count)
               ? take_exact_heap(builder)
               : exact_advance(&builder->exact, &builder->work);
}

static void turn_to_diagram(struct builder *builder)
{
    drop_placer(builder);
    builder->exact_until = builder->unplaced = (int64_t)builder->quotient->values.count;
}

/* Its proof is an induction from heap 0, so it goes over the known heaps again, unless the store has that. */
static bool start_placer(struct builder *builder)
{
    const struct quotient *quotient = builder->quotient;
    builder->placer = placer_new(&builder->placing, quotient->rules, &quotient->monoid);
    if (builder->placer && keep_worthwhile(builder->job)) {
        saved_proof_take(builder->job, quotient, builder->placer);
    }
    return job_ok(&builder->placing);
}

/* Moves the placer, with all it has proved, to the monoid with its kernel doubled. */
static bool start_guessing(struct builder *builder)
{
    const struct quotient *quotient = builder->quotient;
    struct text proof = text_new(builder->job);
    placer_put(builder->placer, &proof);
    drop_placer(builder);
    if (!job_ok(builder->job) || !monoid_double_kernel(builder->job, &quotient->monoid, &builder->guess)) {
        return false;
    }
    if (builder->guess.elements.count > PLACER_MOST_ORDER) {
        turn_to_diagram(builder);
    } else {
        builder->placer = placer_new(&builder->placing, quotient->rules, &builder->guess);
    }
    if (builder->placer) {
        placer_take(builder->placer, (jocus_bytes){proof.bytes, proof.size}, quotient->values.items,
                    quotient->values.count);
    }
    text_free(&proof);
    return job_ok(&builder->placing);
}

static bool take_placed_heap(struct builder *builder, uint16_t value)
{
    struct quotient *quotient = builder->quotient;
    if (!reserve_heap(builder)) {
        return false;
    }
    if (is_guessing(builder)) {
        monoid_free(builder->job, &quotient->monoid);
        quotient->monoid = builder->guess;
        builder->guess = (struct monoid){0};
        note_stage(quotient, (int64_t)quotient->values.count);
    }
    quotient->values.items[quotient->values.count++] = value;
    return true;
}

static bool advance_by_placing(struct builder *builder)
{
    const struct quotient *quotient = builder->quotient;
    if (!builder->placer) {
        return start_placer(builder);
    }
    int64_t heap = placer_heap(builder->placer);
    bool is_new = !quotient_covers(quotient, heap);
    uint16_t value = MONOID_UNREACHED;
    if (!is_new) {
        value = quotient_value(quotient, heap);
    } else if (is_guessing(builder)) {
        value = builder->guess.generators.items[builder->guess.generators.count - 1];
    }
    if (!placer_place(builder->placer, &value, &builder->work)) {
        return false;
    }
    if (value != MONOID_UNREACHED) {
        return !is_new || take_placed_heap(builder, value);
    }
    if (is_new && !is_guessing(builder)) {
        return start_guessing(builder);
    }
    turn_to_diagram(builder);
    return true;
}

static bool advance(struct builder *builder)
{
    struct quotient *quotient = builder->quotient;
    int64_t heap = (int64_t)quotient->values.count;
    bool exactly = heap <= builder->exact_until || quotient->monoid.elements.count > PLACER_MOST_ORDER;
    if (!(exactly ? advance_exactly(builder) : advance_by_placing(builder))) {
        return false;
    }
    if (quotient_last_heap(quotient) == heap && (heap >= builder->next_proof || heap == builder->goal)) {
        quotient_prove_period(quotient);
        builder->next_proof = heap + heap / 64;
    }
    return true;
}

struct builder *builder_begin(struct job *job, const struct heap_rules *rules, int64_t goal,
                              struct quotient *quotient)
{
    *quotient = (struct quotient){.rules = rules};
    struct builder *builder = job_alloc(job, 1, sizeof *builder);
    if (!builder) {
        return NULL;
    }
    *builder = (struct builder){
        .job = job, .quotient = quotient, .goal = goal, .exact_until = FIRST_PLACED - 1, .unplaced = -1};
    exact_begin(&builder->exact, job, rules);
    job_begin_child(&builder->placing, job);
    while (quotient->values.count == 0) {
        if (!advance(builder)) {
            job_join(job, &builder->exact.job);
            return NULL;
        }
    }
    return builder;
}

/* A stored quotient is ahead of the engines, which catch up only if they must. */
static bool look_up(struct builder *builder)
{
    if (!builder->looked_up && keep_worthwhile(builder->job)) {
        builder->looked_up = true;
        if (saved_quotient_take(builder->job, builder->goal, builder->quotient)) {
            builder->saved_heaps = builder->quotient->values.count;
            drop_placer(builder);
        }
    }
    return job_ok(builder->job);
}

bool builder_step(struct builder *builder, uint64_t *work)
{
    builder->work = 0;
    bool going = job_ok(&builder->exact.job) && job_ok(&builder->placing) && look_up(builder);
    while (going && builder->work < STEP_WORK) {
        going = !quotient_covers(builder->quotient, builder->goal) && advance(builder);
    }
    *work += builder->work;
    return going;
}

static void save_quotient(struct builder *builder)
{
    if (keep_worthwhile(builder->job) && builder->quotient->values.count > builder->saved_heaps) {
        builder->saved_heaps = builder->quotient->values.count;
        saved_quotient_put(builder->job, builder->quotient);
        if (builder->placer && !is_guessing(builder) && job_ok(&builder->placing)) {
            saved_proof_put(builder->job, builder->quotient, builder->placer);
        }
    }
}

void builder_save(struct builder *builder)
{
    save_quotient(builder);
    journal_save(&builder->exact.journal);
}

const struct error *builder_end(struct builder *builder)
{
    /* The diagram's memory may be all that there is, and the quotient needs some in order to be saved. */
    journal_save(&builder->exact.journal);
    job_end(&builder->exact.job);
    save_quotient(builder);
    drop_placer(builder);
    return job_ok(&builder->exact.job) ? NULL : &builder->exact.job.error;
}

bool quotient_compute(struct job *job, const struct heap_rules *rules, int64_t goal,
                      struct quotient *quotient)
{
    struct builder *builder = builder_begin(job, rules, goal, quotient);
    if (!builder) {
        return false;
    }
    uint64_t work = 0;
    while (builder_step(builder, &work) &&
           job_progress(job,
                        SAY("Heap {0}, order {1}", "Куча {0}, порядок {1}", NUMBER(quotient->values.count),
                            NUMBER(quotient->monoid.elements.count)),
                        0, 0)) {
        if (keep_due(job)) {
            builder_save(builder);
        }
    }
    const struct error *error = builder_end(builder);
    if (error) {
        job_fail_with(job, error);
    }
    return job_ok(job) || job_tell_reached(job, SAY("Stopped at heap {0}.", "Остановка на куче {0}.",
                                                    NUMBER(quotient->values.count)));
}
