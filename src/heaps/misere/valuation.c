/*
 * No one can tell in advance whether a quotient or a search is cheaper: one heap more can make the quotient
 * infinite, and a few rows more can make the search endless. So they race, in turns of equal work, and the
 * total is at most about twice the better. The search also stops at whatever the quotient covers so far.
 *
 * Stored work would change who wins, and so what the answer says of its method. So a race opens without the
 * store, and one that outlasts the opening names no winner.
 */
#include "heaps/misere/valuation.h"

#include "core/keep.h"
#include "core/number.h"
#include "heaps/misere/methods/methods.h"
#include "heaps/misere/patience.h"
#include "heaps/misere/quotient/builder.h"
#include "report/data.h"

/* A quotient also explains its answer, so it may spend a few milliseconds more. */
enum { HEAD_START = 8 << 20 };

enum { OPENING_WORK = 256 << 20 }; /* about a quarter of a second */

struct race {
    struct job *job;
    int64_t largest;
    struct quotient *quotient; /* NULL for a sum of different games */
    struct builder *builder;   /* NULL once it has stopped */
    const struct error *builder_error;
    struct search *search; /* NULL if the heaps are too large for it */
    uint64_t builder_work, search_work;
    bool is_long; /* it has had a turn after the opening */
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

static bool is_contested(const struct race *race)
{
    return race->quotient && race->search;
}

static bool take_turn(struct race *race)
{
    race->is_long = race->builder_work + race->search_work > OPENING_WORK;
    race->job->budget->is_store_put_off = is_contested(race) && !race->is_long;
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
    job->budget->is_store_put_off = false;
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

static bool describe_mixed(void *self, struct report *report, const struct heap_position *position)
{
    (void)self;
    (void)position;
    data_string(report, "method", "mixed");
    report_paragraph(
        report,
        SAY("Found exactly: by the misère quotient as far as it was built, and by a search beyond it.",
            "Найдено точно: по мизерному фактормоноиду, насколько он был построен, а дальше — перебором."));
    return true;
}

static bool explain_mixed(void *self, struct report *report, const struct heap_position *position)
{
    (void)self;
    (void)position;
    report_paragraph(
        report,
        SAY("In misère play nim values do not decide the winner. A position that the quotient covers is lost exactly when its value lies in P; jocus quotient shows the values. Any other is won exactly when it has no move, or a move to a lost one.",
            "В поддавках ним-значения не определяют победителя. Позиция, которую охватывает фактормоноид, проигрышна, только если её значение лежит в P; значения показывает jocus quotient. Любая другая выигрышна, только если ходов нет или есть ход в проигрышную."));
    return true;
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
    if (is_contested(&race) && race.is_long) {
        valuation->describe = describe_mixed;
        valuation->explain = explain_mixed;
    }
    return true;
}
