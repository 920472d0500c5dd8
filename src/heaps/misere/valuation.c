/*
 * No one can tell in advance whether a quotient or a search is cheaper: one heap more can make the quotient
 * infinite, and a few rows more can make the search endless. So they race, in turns of equal work, and the
 * total is at most about twice the better. The search also stops at whatever the quotient covers so far.
 */
#include "heaps/misere/valuation.h"

#include "core/keep.h"
#include "core/number.h"
#include "heaps/misere/methods/methods.h"
#include "heaps/misere/patience.h"
#include "heaps/misere/quotient/builder.h"

/* A quotient also explains its answer, so it may spend a few milliseconds more. */
enum { HEAD_START = 8 << 20 };

struct race {
    struct job *job;
    int64_t largest;
    struct quotient *quotient; /* NULL for a sum of different games */
    struct builder *builder;   /* NULL once it has stopped */
    const struct error *builder_error;
    struct search *search; /* NULL if the heaps are too large for it */
    uint64_t builder_work, search_work;
};

static void stop_builder(struct race *race)
{
    if (race->builder) {
        race->builder_error = builder_end(race->builder);
        race->builder = NULL;
    }
}

static bool quotient_has_won(const struct race *race)
{
    return race->quotient && !race->builder && quotient_covers(race->quotient, race->largest);
}

static bool search_has_won(const struct race *race)
{
    return race->search && search_is_done(race->search);
}

static bool take_turn(struct race *race)
{
    if (race->builder && (!race->search || race->builder_work <= race->search_work + HEAD_START)) {
        /* An infinite quotient must not take the memory that the search needs. */
        bool crowds = race->search && job_memory_left(race->job) < race->job->budget->memory_limit / 2;
        if (crowds || !builder_step(race->builder, &race->builder_work)) {
            stop_builder(race);
        }
        return true;
    }
    return race->search && search_step(race->search, &race->search_work);
}

static void save(struct race *race)
{
    if (race->builder) {
        builder_save(race->builder);
    }
    if (race->search) {
        search_save(race->search);
    }
}

/* Says how far the work got, and then why it stopped. */
static bool fail_unfinished(struct race *race)
{
    if (race->builder_error) {
        job_fail_with(race->job, race->builder_error);
    }
    return race->quotient &&
           job_tell_reached(
               race->job,
               SAY("No answer: the misère quotient is known only for heaps up to {0}, and this position "
                   "is beyond the search.",
                   "Ответа нет: мизерный фактормоноид известен только для куч до {0}, а для перебора "
                   "позиция слишком велика.",
                   NUMBER(quotient_last_heap(race->quotient))));
}

static bool run(struct race *race)
{
    struct job *job = race->job;
    double time_limit = job->budget->time_limit;
    misere_limit_time(job);
    while (!quotient_has_won(race) && !search_has_won(race) && take_turn(race) &&
           job_progress(job, SAY("Solving misère play", "Решаем игру в поддавки"), 0, 0)) {
        if (keep_due(job)) {
            save(race);
        }
    }
    job->budget->time_limit = time_limit;
    save(race);
    stop_builder(race);
    return (job_ok(job) && (quotient_has_won(race) || search_has_won(race))) || fail_unfinished(race);
}

static bool enter(struct race *race, const struct heap_position *position)
{
    struct job *job = race->job;
    const struct heap_rules *rules = &position->games.items[0];
    if (position->games.count == 1) {
        /* Kayles is complete in no time, and its explanation speaks of all rows. */
        int64_t goal = rules->bottles ? HEAP_MOST : race->largest;
        race->quotient = job_alloc(job, 1, sizeof *race->quotient);
        race->builder = race->quotient ? builder_begin(job, rules, goal, race->quotient) : NULL;
    } else if (race->largest > SEARCH_MOST_HEAP) {
        return job_fail(
            job, JOCUS_LIMIT,
            SAY("A misère sum of different games is searched, so its heaps may not exceed {0}.",
                "Сумма разных игр в поддавки решается перебором, поэтому кучи не могут быть больше {0}.",
                NUMBER(SEARCH_MOST_HEAP)));
    }
    if (job_ok(job) && race->largest <= SEARCH_MOST_HEAP) {
        race->search = search_new(job, position, race->quotient);
    }
    if (!job_ok(job)) {
        stop_builder(race);
    }
    return job_ok(job);
}

bool misere_valuation(struct job *job, const struct heap_position *position, struct valuation *valuation)
{
    if (position->games.count == 1 && position->games.items[0].family == HEAPS_NIM) {
        *valuation = valuation_by_bouton();
        return true;
    }
    struct race race = {.job = job};
    for (size_t i = 0; i < position->heaps.count; i++) {
        race.largest = greatest_of(race.largest, position->heaps.items[i].size);
    }
    if (!enter(&race, position) || !run(&race)) {
        return false;
    }
    *valuation =
        quotient_has_won(&race) ? valuation_by_quotient(race.quotient) : valuation_by_search(race.search);
    return true;
}
