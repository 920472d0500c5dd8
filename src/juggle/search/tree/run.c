/*
 * The work goes in rounds. In each, the threads give every open unit a little fuel; then the caller's thread
 * passes on the lines that are next in order, opens more units, and may save. Between rounds nothing is in
 * motion, so there are no locks, and a checkpoint is exact. A unit whose lines are not yet due pauses when
 * its buffer is full.
 */
#include "juggle/search/tree/run.h"

#include "core/threads.h"
#include "juggle/search/tree/cutter.h"
#include "juggle/search/tree/pages.h"

#include <string.h>

enum { FUEL = 1 << 17, UNITS_A_THREAD = 32, BUNCHES_A_THREAD = 8, CACHE_LINE = 64 };

struct worker {
    _Alignas(CACHE_LINE) struct climber climber;
    bool has_begun;
};

struct search {
    struct job *job;
    const struct search_order *order;
    struct hunt hunt;
    struct cutter cutter;
    struct worker *workers;
    struct ledger ledger;
    size_t bunches; /* of open units, in this round */
    struct pages pages;
    bool is_as_stored;    /* no round has been worked since the store gave the ledger */
    bool is_stopped;      /* by the listener, or for want of patience */
    atomic_bool is_sound; /* no unit has lost lines through a failure */
};

struct batch batch_split(struct batch *batch, uint64_t count)
{
    struct batch front = *batch;
    if (count < batch->count) {
        const char *end = batch->lines.data;
        for (uint64_t i = 0; i < count; i++) {
            end = (const char *)memchr(end, '\n', batch->lines.size - (size_t)(end - batch->lines.data)) + 1;
        }
        front.count = count;
        front.lines.size = (size_t)(end - batch->lines.data);
    }
    batch->count -= front.count;
    batch->lines = (jocus_bytes){batch->lines.data + front.lines.size, batch->lines.size - front.lines.size};
    return front;
}

static bool open_units(struct search *search, size_t window)
{
    struct ledger *ledger = &search->ledger;
    struct cutter *cutter = &search->cutter;
    while (!ledger->is_cut_up && ledger->open < window) {
        uint64_t number = cutter->units;
        if (!cutter_next(cutter)) {
            ledger->is_cut_up = job_ok(&cutter->climber.job);
            return ledger->is_cut_up;
        }
        if (number < ledger->next_unit) {
            continue;
        }
        if (shard_owns(search->hunt.space->request->shard, number) &&
            !ledger_open(search->job, ledger, number, &cutter->climber.cursor)) {
            return false;
        }
        ledger->next_unit = number + 1;
    }
    return true;
}

static bool advance(struct search *search, struct worker *worker, struct unit *unit, struct lines *lines)
{
    struct climber *climber = &worker->climber;
    if (!worker->has_begun) {
        worker->has_begun = true;
        climber_begin_printing(search->job, climber, &search->hunt, search->order->style);
    }
    if (!job_ok(&climber->job)) {
        return false;
    }
    if (!climber_move(climber, &unit->cursor)) {
        return keep_fail_unfit(&climber->job);
    }
    unit->found += climber_explore(climber, FUEL, lines);
    unit_take_cursor(unit, &climber->cursor);
    return job_ok(lines->job) ? job_ok(&climber->job) : job_fail_with(&climber->job, &lines->job->error);
}

static bool work_on_unit(struct search *search, struct job *job, struct unit *unit, int thread)
{
    if (unit->cursor.is_done || unit->lines.count >= HARVEST_FULL) {
        return true;
    }
    /* A copy, so that threads do not keep writing to one cache line. */
    struct lines lines = unit->lines;
    bool ok = advance(search, &search->workers[thread], unit, &lines);
    unit->lines = lines;
    if (!ok) {
        search->is_sound = false;
        return job_fail_with(job, &search->workers[thread].climber.job.error);
    }
    return true;
}

/* Most units are tiny or paused, so a thread takes several neighbours at a time, which also share a start. */
static bool work_on_bunch(struct job *job, void *context, size_t bunch, int thread)
{
    struct search *search = context;
    size_t open = search->ledger.open;
    for (size_t i = bunch * open / search->bunches; i < (bunch + 1) * open / search->bunches; i++) {
        if (!work_on_unit(search, job, &search->ledger.units.items[i], thread)) {
            return false;
        }
    }
    return true;
}

static bool work_a_round(struct search *search)
{
    size_t most = (size_t)BUNCHES_A_THREAD * (size_t)job_threads(search->job);
    search->bunches = search->ledger.open < most ? search->ledger.open : most;
    return threads_run(search->job, search->bunches, work_on_bunch, search);
}

static void pass_on(struct search *search, struct unit *unit)
{
    struct batch batch = {unit->number, unit->found, {unit->lines.items, unit->lines.count}};
    if (batch.count > 0 && search->order->style != LINES_NONE) {
        if (search->order->patience == 0) {
            pages_note(&search->pages, &batch);
        }
        search->is_stopped = !search->order->listener.take(search->order->listener.context, &batch);
    }
    search->ledger.found += unit->found;
    unit->found = 0;
    unit->lines.count = 0;
}

static void close_units(struct search *search)
{
    struct ledger *ledger = &search->ledger;
    struct unit *units = ledger->units.items;
    size_t kept = 0;
    for (size_t i = 0; i < ledger->open; i++) {
        if (!search->is_stopped && (kept == 0 || search->order->style == LINES_NONE)) {
            pass_on(search, &units[i]);
        }
        if (!units[i].cursor.is_done || units[i].found > 0) {
            struct unit spare = units[kept];
            units[kept++] = units[i];
            units[i] = i + 1 == kept ? units[i] : spare;
        }
    }
    ledger->open = kept;
}

/* Passes on the journal's lines, but for the first `given`. */
static void repeat_lines(struct search *search, jocus_bytes journal, uint64_t given)
{
    for (struct batch batch; !search->is_stopped && batch_take(&journal, &batch);) {
        given -= batch_split(&batch, given).count;
        search->is_stopped =
            batch.count > 0 && !search->order->listener.take(search->order->listener.context, &batch);
    }
}

/* Goes on from the store if that is further, first repeating the lines that this run has not yet given. */
static bool resume(struct search *search)
{
    jocus_bytes journal;
    uint64_t given = 0;
    while (!search->is_stopped && keep_worthwhile(search->job) &&
           pages_read(&search->pages, &search->ledger, &journal, &given)) {
        search->is_as_stored = true;
        repeat_lines(search, journal, given);
    }
    /* A run on fewer threads opens fewer units, however far it gets. */
    struct cutter *cutter = &search->cutter;
    if (cutter->units > search->ledger.next_unit) {
        climber_end(search->job, &cutter->climber);
        *cutter = (struct cutter){0};
        return climber_begin(search->job, &cutter->climber, &search->hunt);
    }
    return true;
}

static uint64_t fuel_spent(const struct search *search)
{
    uint64_t spent = 0;
    for (int thread = 0; thread < job_threads(search->job); thread++) {
        spent += search->workers[thread].climber.spent;
    }
    return spent;
}

static bool do_round(struct search *search, size_t window)
{
    double began = job_seconds(search->job);
    if (!open_units(search, window) || !work_a_round(search)) {
        return false;
    }
    double seconds = job_seconds(search->job) - began;
    close_units(search);
    search->is_as_stored = false;
    if (search->order->patience > 0) {
        search->is_stopped |= fuel_spent(search) > search->order->patience;
    } else if (!resume(search)) {
        return false;
    }
    if (!search->is_stopped && !search->is_as_stored) {
        pages_tend(&search->pages, &search->ledger, seconds);
    }
    return true;
}

static bool run_rounds(struct search *search)
{
    struct ledger *ledger = &search->ledger;
    size_t most =
        search->hunt.kind->is_bottomless ? 1 : (size_t)UNITS_A_THREAD * (size_t)job_threads(search->job);
    /* The window opens gradually, so that the first lines come at once. */
    for (size_t window = 1; !search->is_stopped && (ledger->open > 0 || !ledger->is_cut_up);
         window = 2 * window < most ? 2 * window : most) {
        if (!do_round(search, window)) {
            return false;
        }
        if (!job_progress(search->job,
                          SAY("Searching period {0}", "Перебор трюков периода {0}",
                              NUMBER(search->hunt.steps * request_pace(search->hunt.space->request))),
                          cutter_progress(&search->cutter), 1)) {
            return false;
        }
    }
    return true;
}

bool search_run(struct job *job, const struct space *space, uint32_t steps, const struct search_order *order,
                struct search_result *result)
{
    struct job scratch;
    job_begin_child(&scratch, job);
    struct text subject = text_new(&scratch);
    const struct pattern_request *request = space->request;
    struct hunt hunt = hunt_plan(space, steps, order->style);
    /* A store may hold a place in another tree for the question that is now a trek. */
    text_format(&subject, "%s; shard %u/%u; lines %d%s", request->question, (unsigned)request->shard.index,
                (unsigned)request->shard.count, (int)order->style, hunt.kind == &TREK_TREE ? "; trek" : "");
    struct search search = {
        .job = &scratch,
        .order = order,
        .hunt = hunt,
        .workers = job_alloc_aligned(&scratch, (size_t)job_threads(job), sizeof *search.workers),
        .ledger = {.has_lines = order->style != LINES_NONE},
        .pages = pages_new(&scratch, text_string(&subject), steps),
        .is_sound = true,
    };
    if (order->patience == 0) {
        hunt_allow_bulk(&search.hunt);
    }
    if (climber_begin(&scratch, &search.cutter.climber, &search.hunt) && job_ok(&scratch)) {
        search.ledger.most_depth = search.cutter.climber.most_depth;
        result->is_complete = run_rounds(&search) && !search.is_stopped;
        result->found = search.ledger.found;
        if (search.is_sound && !search.is_as_stored) {
            pages_save(&search.pages, &search.ledger);
        }
    }
    ledger_end(&scratch, &search.ledger);
    climber_end(&scratch, &search.cutter.climber);
    for (int thread = 0; search.workers && thread < job_threads(job); thread++) {
        if (search.workers[thread].has_begun) {
            climber_end(&scratch, &search.workers[thread].climber);
        }
    }
    return job_join(job, &scratch) && job_ok(job);
}
