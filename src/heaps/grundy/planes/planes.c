/*
 * A pipeline over steps of a few thousand heaps. In each step one thread guesses the values, heap after heap,
 * while any thread looks ahead for the tiles of the next step and verifies those of the step before. No unit
 * reads what another unit of its step writes. Only verified values enter the table's count.
 */
#include "heaps/grundy/planes/planes.h"

#include "heaps/grundy/planes/plan.h"

#include <string.h>

enum {
    MOST_TILES = GRUNDY_SPARE / TILE,
    LEAST_HEAPS = 2 * GRUNDY_SPARE, /* so that an anchor added later is two steps away */
    GAPS_AVERAGED = 8,
    LEAST_GAP = 192,    /* between rare heaps, each of which wastes some tiles */
    PLAN_AGEING = 16,   /* the values drift, so a plan is renewed after this many times its cost in heaps */
    PLAN_COST = 1 << 17 /* beside its depth; in uses of a distant anchor */
};

struct pipeline {
    struct job memory; /* owns the plan and the reaches */
    size_t debt;       /* uses of the anchors that were added to the plan; a new one would not need them */
    struct plan *plan;
    struct reach *reaches[2]; /* of this step's tiles and the next one's */
    uint64_t live;            /* the planes that are not zero within the depth, as this step began */

    size_t step;
    size_t first;                        /* this step's first heap */
    size_t guessing, looking, verifying; /* how many tiles of each */

    uint64_t guessed_live;
    size_t guessed;
    size_t passed[MOST_TILES], depths[MOST_TILES];
};

/* The heap at which the last few gaps between rare heaps begin. */
static size_t recent_rare(const struct grundy_table *table)
{
    return table->rare.count > GAPS_AVERAGED ? table->rare.items[table->rare.count - GAPS_AVERAGED].size : 0;
}

size_t planes_wait(const struct grundy_table *table)
{
    if (table->space.mask == 0 || table->rules->take_count == 0 || table->rules->reach > MOST_REACH ||
        table->ceiling > 16 * (size_t)MOST_PLANES) {
        return SIZE_MAX;
    }
    size_t ready = grundy_last_rare(table) + HISTORY + 1;
    size_t calm = recent_rare(table) + (size_t)GAPS_AVERAGED * LEAST_GAP;
    ready = greater(ready, calm);
    ready = greater(ready, LEAST_HEAPS);
    return ready > table->count ? ready - table->count : 0;
}

static void guess_step(const struct job *job, struct pipeline *pipeline)
{
    uint64_t live = pipeline->live;
    size_t guessed = 0;
    for (size_t tile = 0; tile < pipeline->guessing && guessed == tile * TILE; tile++) {
        guessed += KERNEL_FOR(job, planes_guess)(pipeline->plan, &live, pipeline->first + guessed,
                                                 &pipeline->reaches[0][tile]);
    }
    pipeline->guessed_live = live;
    pipeline->guessed = guessed;
}

static bool do_unit(struct job *job, void *context, size_t unit, int thread)
{
    (void)thread;
    struct pipeline *pipeline = context;
    const struct plan *plan = pipeline->plan;
    if (unit == 0) {
        guess_step(job, pipeline);
    } else if (unit > pipeline->verifying) {
        size_t tile = unit - 1 - pipeline->verifying;
        KERNEL_FOR(job, planes_look_ahead)
        (plan, pipeline->live, pipeline->first + pipeline->step + tile * TILE, &pipeline->reaches[1][tile]);
    } else {
        size_t tile = unit - 1;
        size_t first = pipeline->first - pipeline->step + tile * TILE;
        pipeline->passed[tile] = KERNEL_FOR(job, planes_verify)(plan, first, &pipeline->depths[tile]);
    }
    return true;
}

/* Makes room for this step, keeping what it and the verification of the one before will read. */
static void slide(struct pipeline *pipeline)
{
    struct plan *plan = pipeline->plan;
    if (pipeline->first + pipeline->step - plan->origin <= plan->stride) {
        return;
    }
    size_t kept = plan->depth + pipeline->step;
    size_t shift = pipeline->first - kept - plan->origin;
    for (size_t plane = 0; plane < plan->plane_count; plane++) {
        uint8_t *row = plan->planes + plane * plan->stride;
        memmove(row, row + shift, kept);
        if (plan->beat > 0) {
            memmove(row - plan->echo, row - plan->echo + shift, kept);
        }
    }
    plan->origin += shift;
    pipeline->live = plan_live_planes(plan, kept);
}

static void run_step(struct job *job, struct pipeline *pipeline, struct pace *pace)
{
    pace_run(job, pace, 1 + pipeline->looking + pipeline->verifying, do_unit, pipeline);
    struct reach *spent = pipeline->reaches[0];
    pipeline->reaches[0] = pipeline->reaches[1];
    pipeline->reaches[1] = spent;
    pipeline->live = pipeline->guessed_live;
    pipeline->first += pipeline->step;
}

/* Takes the verified heaps into the table. False if one of the `guessed` failed. */
static bool accept(const struct pipeline *pipeline, size_t guessed, struct grundy_table *table,
                   struct planes_run *run)
{
    size_t passed = 0;
    for (size_t tile = 0; tile < pipeline->verifying && passed == tile * TILE; tile++) {
        passed += pipeline->passed[tile];
        run->depth = greater(pipeline->depths[tile], run->depth);
    }
    passed = lesser(passed, guessed);
    table->count += passed < run->end - table->count ? passed : run->end - table->count;
    return passed == guessed;
}

static void run_pipeline(struct job *job, struct pipeline *pipeline, struct grundy_table *table,
                         struct planes_run *run, struct pace *pace)
{
    size_t step = pipeline->step;
    bool going = true;
    pipeline->first = table->count - step;
    pipeline->looking = step / TILE;
    pipeline->guessing = pipeline->verifying = 0;
    run_step(job, pipeline, pace);
    pace_resume(job, pace);
    do {
        size_t guessed = pipeline->guessed;
        going = going && pipeline->first < run->end;
        pipeline->verifying = (guessed + TILE - 1) / TILE;
        pipeline->looking = pipeline->guessing = going ? step / TILE : 0;
        if (going) {
            slide(pipeline);
        }
        run_step(job, pipeline, pace);
        if (!job_ok(job) || !accept(pipeline, guessed, table, run)) {
            run->stuck = true;
            return;
        }
        if (going && pipeline->guessed < step) {
            run->stuck = true;
            going = false;
        }
        if (pace_count(job, pace, step) && (!job_poll(job) || job_seconds(job) > run->until)) {
            going = false;
        }
    } while (pipeline->guessed > 0);
}

void planes_drop(struct job *job, struct planes_engine *engine)
{
    if (engine->pipeline) {
        job_end(&engine->pipeline->memory);
        job_free(job, engine->pipeline);
        engine->pipeline = NULL;
    }
}

static bool plan_afresh(struct job *job, struct planes_engine *engine, const struct grundy_table *table)
{
    planes_drop(job, engine);
    struct pipeline *pipeline = engine->pipeline = job_alloc(job, 1, sizeof *pipeline);
    if (!pipeline) {
        return false;
    }
    job_begin_child(&pipeline->memory, job);
    pipeline->plan = plan_make(&pipeline->memory, table);
    for (size_t i = 0; pipeline->plan && i < COUNT_OF(pipeline->reaches); i++) {
        pipeline->reaches[i] =
            job_alloc_aligned(&pipeline->memory, pipeline->plan->step / TILE, sizeof(struct reach));
    }
    if (!job_ok(&pipeline->memory)) {
        return job_fail_with(job, &pipeline->memory.error);
    }
    pipeline->live = plan_live_planes(pipeline->plan, pipeline->plan->depth);
    return true;
}

bool planes_extend(struct job *job, struct planes_engine *engine, struct grundy_table *table,
                   struct planes_run *run)
{
    struct pipeline *pipeline = engine->pipeline;
    bool usable = pipeline && pipeline->debt < PLAN_COST + pipeline->plan->depth &&
                  plan_catch_up(pipeline->plan, &pipeline->live);
    if (!usable && !plan_afresh(job, engine, table)) {
        return false;
    }
    pipeline = engine->pipeline;
    struct plan *plan = pipeline->plan;
    size_t begin = table->count;

    /* What lies in the pipeline is lost at a rare heap, so steps are short where those are frequent. */
    size_t gap = (begin - recent_rare(table)) / GAPS_AVERAGED;
    pipeline->step = plan->step;
    while (pipeline->step > TILE && 16 * pipeline->step > gap) {
        pipeline->step /= 2;
    }
    size_t span = pipeline->step < plan->step ? 16 * gap : SIZE_MAX / 2;
    if (plan->added > 0 && (PLAN_COST + plan->depth) / plan->added < span) {
        span = (PLAN_COST + plan->depth) / plan->added;
    }
    run->end = run->end - begin < span ? run->end : begin + span;
    run->depth = greater(plan->depth, grundy_last_rare(table)) + (size_t)table->rules->reach;
    run->stuck = false;
    run_pipeline(job, pipeline, table, run, &engine->pace);
    pipeline->debt +=
        plan->added * plan->lag_count * (table->count - begin) + (table->count - begin) / PLAN_AGEING;
    plan->filled = table->count;
    return job_ok(job);
}
