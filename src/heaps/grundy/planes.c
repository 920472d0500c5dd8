/*
 * A pipeline over steps of a few thousand heaps. In each step one thread guesses the values, heap after heap,
 * while any thread looks ahead for the tiles of the next step and verifies those of the step before. No unit
 * reads what another unit of its step writes. Only verified values enter the table's count.
 */
#include "heaps/grundy/planes.h"

#include "heaps/grundy/plan.h"

#include <string.h>

enum { MOST_TILES = GRUNDY_SPARE / TILE, LEAST_GAP = 512, LEAST_HEAPS = 4096 };

struct pipeline {
    struct plan *plan;
    struct reach *reaches[2]; /* of this step's tiles and the next one's */
    uint64_t live;            /* the planes that are not zero within the depth, as this step began */

    size_t first;                        /* this step's first heap */
    size_t guessing, looking, verifying; /* how many tiles of each */

    uint64_t guessed_live;
    size_t guessed;
    size_t passed[MOST_TILES], depths[MOST_TILES];
};

size_t planes_wait(const struct grundy_table *table)
{
    if (table->space.mask == 0 || table->rules->take_count == 0 ||
        table->ceiling > 16 * (size_t)MOST_PLANES) {
        return SIZE_MAX;
    }
    /* A new rare heap wastes a plan and two steps. After this long a gap, the next is unlikely to come
     * sooner. */
    size_t last = grundy_last_rare(table);
    size_t ready = last + (size_t)table->rules->reach + LEAST_GAP + (last < 1 << 18 ? last : 1 << 18) / 256;
    ready = ready > LEAST_HEAPS ? ready : LEAST_HEAPS;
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
    } else if (unit <= pipeline->looking) {
        size_t tile = unit - 1;
        KERNEL_FOR(job, planes_look_ahead)
        (plan, pipeline->live, pipeline->first + plan->step + tile * TILE, &pipeline->reaches[1][tile]);
    } else {
        size_t tile = unit - 1 - pipeline->looking;
        size_t first = pipeline->first - plan->step + tile * TILE;
        pipeline->passed[tile] = KERNEL_FOR(job, planes_verify)(plan, first, &pipeline->depths[tile]);
    }
    return true;
}

static uint64_t live_planes(const struct plan *plan, size_t columns)
{
    static const uint8_t ZEROS[TILE];
    uint64_t live = 0;
    for (size_t plane = 0; plane < plan->plane_count; plane++) {
        for (size_t at = 0; at < columns && (live >> plane & 1) == 0; at += TILE) {
            size_t size = columns - at < TILE ? columns - at : TILE;
            live |= (uint64_t)(memcmp(plan->planes + plane * plan->stride + at, ZEROS, size) != 0) << plane;
        }
    }
    return live;
}

/* Makes room for this step, keeping what it and the verification of the one before will read. */
static void slide(struct pipeline *pipeline)
{
    struct plan *plan = pipeline->plan;
    if (pipeline->first + plan->step - plan->origin <= plan->stride) {
        return;
    }
    size_t kept = plan->depth + plan->step;
    size_t shift = pipeline->first - kept - plan->origin;
    for (size_t plane = 0; plane < plan->plane_count; plane++) {
        uint8_t *row = plan->planes + plane * plan->stride;
        memmove(row, row + shift, kept);
    }
    plan->origin += shift;
    pipeline->live = live_planes(plan, kept);
}

static void run_step(struct job *job, struct pipeline *pipeline, struct pace *pace)
{
    pace_run(job, pace, 1 + pipeline->looking + pipeline->verifying, do_unit, pipeline);
    struct reach *spent = pipeline->reaches[0];
    pipeline->reaches[0] = pipeline->reaches[1];
    pipeline->reaches[1] = spent;
    pipeline->live = pipeline->guessed_live;
    pipeline->first += pipeline->plan->step;
}

/* Takes the verified heaps into the table. False if one of the `guessed` failed. */
static bool accept(const struct pipeline *pipeline, size_t guessed, struct grundy_table *table,
                   struct planes_run *run)
{
    size_t passed = 0;
    for (size_t tile = 0; tile < pipeline->verifying && passed == tile * TILE; tile++) {
        passed += pipeline->passed[tile];
        run->depth = pipeline->depths[tile] > run->depth ? pipeline->depths[tile] : run->depth;
    }
    passed = passed < guessed ? passed : guessed;
    table->count += passed < run->end - table->count ? passed : run->end - table->count;
    return passed == guessed;
}

static void run_pipeline(struct job *job, struct pipeline *pipeline, struct grundy_table *table,
                         struct planes_run *run)
{
    size_t step = pipeline->plan->step;
    bool going = true;
    pipeline->first = table->count - step;
    pipeline->looking = step / TILE;
    run_step(job, pipeline, run->pace);
    pace_resume(job, run->pace);
    do {
        size_t guessed = pipeline->guessed;
        going = going && pipeline->first < run->end;
        pipeline->verifying = (guessed + TILE - 1) / TILE;
        pipeline->looking = pipeline->guessing = going ? step / TILE : 0;
        slide(pipeline);
        run_step(job, pipeline, run->pace);
        if (!job_ok(job) || !accept(pipeline, guessed, table, run)) {
            run->stuck = true;
            return;
        }
        if (going && pipeline->guessed < step) {
            run->stuck = true;
            going = false;
        }
        if (pace_count(job, run->pace, step) && (!job_poll(job) || job_seconds(job) > run->until)) {
            going = false;
        }
    } while (pipeline->guessed > 0);
}

bool planes_extend(struct job *job, struct grundy_table *table, struct planes_run *run)
{
    struct job child;
    job_begin_child(&child, job);
    struct pipeline pipeline = {.plan = plan_make(&child, table)};
    size_t tiles = pipeline.plan ? pipeline.plan->step / TILE : 0;
    pipeline.reaches[0] = tiles > 0 ? job_alloc_aligned(&child, 2 * tiles, sizeof(struct reach)) : NULL;
    if (pipeline.reaches[0]) {
        pipeline.reaches[1] = pipeline.reaches[0] + tiles;
        pipeline.live = live_planes(pipeline.plan, pipeline.plan->depth);
        run->depth =
            pipeline.plan->distant_count > 0 ? pipeline.plan->distant[0].offset : pipeline.plan->depth;
        run->stuck = false;
        run_pipeline(&child, &pipeline, table, run);
    }
    return job_join(job, &child);
}
