/*
 * The partitions of a total come largest heap first, and the value of every prefix is kept.
 *
 * The store gets a journal of stops: each loser that was taken, the last position of each total, and the
 * position at each save. A stop is how many positions were passed since the one before, how many of them
 * were lost, and then its partition: how many heaps it shares with the last stop's, and how many more it has,
 * as runs of a size and its copies. It opens with a number, 1 if it is a loser to be taken and else 0.
 */
#include "heaps/losing/walk.h"

#include "core/journal.h"
#include "core/number.h"

enum {
    VISITS_A_POLL = 1 << 14,
    LONG_WALK = 30000000, /* positions, which surely take a quarter of a second */
    LONG_SEARCH = 1000000
};

struct walker {
    struct job *job;
    struct walk *walk;
    struct partition place; /* the last position that was visited */
    uint64_t *values;       /* values[i] is that of its first i heaps */
    uint64_t visits;

    bool is_kept;
    struct journal journal;
    size_t shared;        /* heaps that have not changed since the last stop */
    int64_t passed, lost; /* since the last stop */
};

/* The store. */

static void put_stop(struct walker *walker, bool is_taken)
{
    const struct partition *place = &walker->place;
    struct text *records = &walker->journal.unsaved;
    if (!walker->is_kept || walker->passed == 0) {
        return;
    }
    keep_put(records, is_taken);
    keep_put(records, (uint64_t)walker->passed);
    keep_put(records, (uint64_t)walker->lost);
    keep_put(records, walker->shared);
    keep_put(records, place->count - walker->shared);
    for (size_t begin = walker->shared, end = begin; begin < place->count; begin = end) {
        while (end < place->count && place->sizes[end] == place->sizes[begin]) {
            end++;
        }
        keep_put(records, (uint64_t)place->sizes[begin]);
        keep_put(records, end - begin);
    }
    walker->shared = place->count;
    walker->passed = walker->lost = 0;
}

static bool take_partition(struct walker *walker, jocus_bytes *records)
{
    struct partition *place = &walker->place;
    uint32_t shared = 0;
    uint32_t more = 0;
    bool is_sound = keep_take_below(records, place->count + 1, &shared) &&
                    keep_take_below(records, (uint64_t)walker->walk->most_heaps - shared + 1, &more) &&
                    more > 0;
    for (place->count = shared; is_sound && more > 0;) {
        uint32_t size = 0;
        uint32_t copies = 0;
        is_sound = keep_take_below(records, UINT32_MAX, &size) && size > 0 &&
                   keep_take_below(records, (uint64_t)more + 1, &copies);
        for (; is_sound && copies > 0; copies--, more--) {
            place->sizes[place->count++] = size;
        }
    }
    place->total = 0;
    for (size_t i = 0; is_sound && i < place->count; i++) {
        place->total += place->sizes[i];
    }
    return is_sound && place->total <= walker->walk->most_stones;
}

/* What a stop tells has been printed by the time that the next is read, so a bad one cannot be passed over.
 */
static bool take_stop(struct walker *walker, jocus_bytes *records)
{
    struct walk *walk = walker->walk;
    uint32_t is_taken = 0;
    uint32_t passed = 0;
    uint32_t lost = 0;
    if (!keep_take_below(records, walk->take ? 2 : 1, &is_taken) ||
        !keep_take_below(records, UINT32_MAX, &passed) || !keep_take_below(records, UINT32_MAX, &lost) ||
        !take_partition(walker, records)) {
        return keep_fail_unfit(walker->job);
    }
    walk->all[walker->place.total] += passed;
    walk->lost[walker->place.total] += lost;
    return !is_taken || walk->take(walk->context, &walker->place);
}

static bool resume(struct walker *walker)
{
    const struct walk *walk = walker->walk;
    struct text subject = text_new(walker->job);
    text_format(&subject, "%s%s to %lld in %lld%s", walk->game, walk->valuation->misere ? " misere" : "",
                (long long)walk->most_stones, (long long)walk->most_heaps, walk->take ? "" : " counted");
    walker->journal =
        journal_new(walker->job, (jocus_key){"losing-table", text_string(&subject), 0}, JOURNAL_CHAINED);
    for (jocus_bytes records; job_poll(walker->job) && journal_read(&walker->journal, &records);) {
        while (records.size > 0 && take_stop(walker, &records) &&
               (++walker->visits % VISITS_A_POLL != 0 || job_poll(walker->job))) {
        }
    }
    walker->shared = walker->place.count;
    return job_ok(walker->job);
}

static void save(struct walker *walker)
{
    put_stop(walker, false);
    journal_save(&walker->journal);
}

static bool look_round(struct walker *walker)
{
    bool goes_on = job_poll(walker->job);
    const struct text *unsaved = &walker->journal.unsaved;
    size_t room = job_memory_left(walker->job) / 4;
    if (walker->is_kept && (!goes_on || unsaved->size > room / 2 || journal_due(&walker->journal))) {
        save(walker);
    }
    walker->is_kept = walker->is_kept && unsaved->size < room;
    return goes_on;
}

/* The walk. */

static bool value_heap(struct walker *walker, size_t index)
{
    walker->values[index + 1] = walker->values[index];
    return valuation_add(walker->walk->valuation, (struct heap){0, walker->place.sizes[index]},
                         &walker->values[index + 1]);
}

/* Keeps the first `count` heaps, and adds heaps of `size`, then one of what remains, until `stones` are used.
 */
static bool refill(struct walker *walker, size_t count, int64_t size, int64_t stones)
{
    struct partition *place = &walker->place;
    walker->shared = count < walker->shared ? count : walker->shared;
    for (; stones > 0; stones -= size, count++) {
        place->sizes[count] = size = least_of(size, stones);
        if (!value_heap(walker, count)) {
            return false;
        }
    }
    place->count = count;
    return true;
}

/* Moves to the next position. False after the last, or on failure. */
static bool step(struct walker *walker)
{
    struct walk *walk = walker->walk;
    struct partition *place = &walker->place;
    /* Take heaps off until the last one can shrink and still leave room for all their stones. */
    int64_t stones = 0;
    for (size_t count = place->count; count-- > 0;) {
        int64_t size = place->sizes[count] - 1;
        stones += size + 1;
        if (size * (walk->most_heaps - (int64_t)count) >= stones) {
            return refill(walker, count, size, stones);
        }
    }
    put_stop(walker, false);
    walk->finished = place->total;
    if (place->total == walk->most_stones) {
        return false;
    }
    place->total++;
    return refill(walker, 0, place->total, place->total);
}

static bool visit(struct walker *walker)
{
    struct walk *walk = walker->walk;
    bool loses = false;
    if (!walk->valuation->loses(walk->valuation->self, walker->values[walker->place.count], &loses)) {
        return false;
    }
    walk->all[walker->place.total]++;
    walk->lost[walker->place.total] += loses;
    walker->passed++;
    walker->lost += loses;
    if (loses && walk->take) {
        put_stop(walker, true);
        if (!walk->take(walk->context, &walker->place)) {
            return false;
        }
    }
    return ++walker->visits % VISITS_A_POLL != 0 || look_round(walker);
}

bool walk_run(struct job *job, struct walk *walk)
{
    const struct valuation *valuation = walk->valuation;
    bool is_long = walk->positions > (valuation->searches ? LONG_SEARCH : LONG_WALK);
    struct walker walker = {
        .job = job,
        .walk = walk,
        .place.sizes = job_alloc(job, (size_t)walk->most_heaps + 1, sizeof *walker.place.sizes),
        .values = job_alloc(job, (size_t)walk->most_heaps + 1, sizeof *walker.values),
        .is_kept = is_long ? job->budget->host->save != NULL : keep_worthwhile(job),
    };
    bool empty_loses = false;
    if (!job_ok(job) || !valuation->loses(valuation->self, valuation->empty, &empty_loses) ||
        (walker.is_kept && !resume(&walker))) {
        return false;
    }
    walk->lost[0] = empty_loses;
    walk->finished = walker.place.total - 1;
    walker.values[0] = valuation->empty;
    for (size_t i = 0; i < walker.place.count && value_heap(&walker, i);) {
        i++;
    }
    while (job_ok(job) && step(&walker) && visit(&walker)) {
    }
    if (walker.is_kept && job_ok(job)) {
        save(&walker);
    }
    return job_ok(job);
}
