/*
 * A move wins if the value of the other heaps, times that of what it leaves, loses. Moves in equal heaps lead
 * to equal positions, and no others do, since what a move leaves is smaller than what it moved in.
 */
#include "heaps/moves.h"

#include "core/interner.h"
#include "core/number.h"
#include "heaps/grundy/sequence.h"

enum { TRIES_A_POLL = 1 << 14 };

struct finder {
    struct job *job;
    const struct valuation *valuation;
    const struct heap_position *position;
    heap_move_array *moves;
    size_t most;
    size_t heap;
    uint64_t others;
    heap_rest_array rests;
    size_t tries;
};

bool heap_move_make(struct job *job, const struct heap_position *position, struct heap_move move,
                    struct heap_position *after)
{
    after->games = position->games;
    after->heaps.count = 0;
    if (!array_reserve(job, &after->heaps, position->heaps.count + 1)) {
        return false;
    }
    for (size_t i = 0; i < position->heaps.count; i++) {
        struct heap heap = position->heaps.items[i];
        struct heap_option parts = i == move.heap ? move.leaves : (struct heap_option){heap.size, 0};
        if (parts.left > 0) {
            after->heaps.items[after->heaps.count++] = (struct heap){heap.game, parts.left};
        }
        if (parts.right > 0) {
            after->heaps.items[after->heaps.count++] = (struct heap){heap.game, parts.right};
        }
    }
    return true;
}

static bool keep_move(struct finder *finder, struct heap_rest rest, int64_t left)
{
    return array_push(finder->job, finder->moves,
                      (struct heap_move){finder->heap, {left, rest.total - left}});
}

static bool try_move(struct finder *finder, size_t game, struct heap_rest rest, int64_t left)
{
    const struct valuation *valuation = finder->valuation;
    uint64_t value = finder->others;
    bool wins = false;
    return valuation_add(valuation, (struct heap){game, left}, &value) &&
           valuation_add(valuation, (struct heap){game, rest.total - left}, &value) &&
           valuation->loses(valuation->self, value, &wins) && (!wins || keep_move(finder, rest, left)) &&
           (++finder->tries % TRIES_A_POLL != 0 || job_poll(finder->job));
}

static bool try_rest(struct finder *finder, size_t game, struct heap_rest rest)
{
    const struct valuation *valuation = finder->valuation;
    heap_move_array *moves = finder->moves;
    struct heap_period period = valuation->period(valuation->self, game);
    int64_t periodic = greatest_of(period.preperiod, 1);
    int64_t last = heap_rest_most(rest);
    int64_t last_tried = period.period > 0 ? least_of(last, periodic + period.period - 1) : last;
    size_t first = moves->count;
    for (int64_t left = heap_rest_least(rest); moves->count < finder->most; left++) {
        if (left > 0 && valuation->skip) {
            left = valuation->skip(valuation->self, game, finder->others, rest, left);
        }
        if (left > last_tried) {
            break;
        }
        if (!try_move(finder, game, rest, left)) {
            return false;
        }
    }
    /* Once both parts are periodic, shifting the cut by a period changes neither value. */
    for (size_t i = first; last_tried < last && i < moves->count && moves->count < finder->most; i++) {
        int64_t left = moves->items[i].leaves.left;
        if (left >= periodic && left + period.period <= last &&
            !keep_move(finder, rest, left + period.period)) {
            return false;
        }
    }
    return true;
}

/* Of the many heaps that one may be cut down to, only these can win. */
static bool list_nim_rests(struct finder *finder, const struct heap_rules *rules, int64_t size)
{
    int64_t matching = grundy_formula(rules, (int64_t)(finder->others & VALUATION_NIM_SUM));
    const struct heap_rest rests[] = {
        {size, LEAVES_TWO}, {matching, LEAVES_ONE}, {1, LEAVES_ONE}, {0, LEAVES_NOTHING}};
    const bool possible[] = {rules->splits, 1 < matching && matching < size, 1 < size, true};
    finder->rests.count = 0;
    for (size_t i = 0; i < COUNT_OF(rests); i++) {
        if (possible[i] && !array_push(finder->job, &finder->rests, rests[i])) {
            return false;
        }
    }
    return true;
}

static bool try_heap(struct finder *finder)
{
    struct heap heap = finder->position->heaps.items[finder->heap];
    const struct heap_rules *rules = &finder->position->games.items[heap.game];
    bool by_nim_sum = finder->valuation->misere
                          ? rules->family == HEAPS_NIM && finder->position->games.count == 1
                          : heap_takes_any(rules);
    bool tried = by_nim_sum ? list_nim_rests(finder, rules, heap.size)
                            : heap_rests(finder->job, rules, heap.size, &finder->rests);
    for (size_t i = 0; tried && i < finder->rests.count; i++) {
        tried = try_rest(finder, heap.game, finder->rests.items[i]);
    }
    return tried && job_poll(finder->job);
}

/* Values have no inverses in misère play, so "the others" is the heaps before times the heaps after. */
static bool try_heaps(struct finder *finder, uint64_t *after, struct interner *seen)
{
    const struct valuation *valuation = finder->valuation;
    const struct heap *heaps = finder->position->heaps.items;
    size_t count = finder->position->heaps.count;
    after[count] = valuation->empty;
    for (size_t i = count; i-- > 1;) {
        after[i] = after[i + 1];
        if (!valuation_add(valuation, heaps[i], &after[i])) {
            return false;
        }
    }
    uint64_t before = valuation->empty;
    for (size_t i = 0; i < count && finder->moves->count < finder->most; i++) {
        int64_t key[] = {(int64_t)heaps[i].game, heaps[i].size};
        uint32_t distinct = seen->count;
        uint32_t number = 0;
        finder->heap = i;
        if (!interner_add(finder->job, seen, key, sizeof key, &number) ||
            (number == distinct &&
             !(valuation->combine(valuation->self, before, after[i + 1], &finder->others) &&
               try_heap(finder))) ||
            !valuation_add(valuation, heaps[i], &before)) {
            return false;
        }
    }
    return true;
}

bool heap_winning_moves(struct job *job, const struct valuation *valuation,
                        const struct heap_position *position, size_t most, heap_move_array *moves)
{
    uint64_t value = 0;
    bool loses = false;
    if (!valuation_of(valuation, position, &value) || !valuation->loses(valuation->self, value, &loses)) {
        return false;
    }
    struct finder finder = {job, valuation, position, moves, most};
    struct interner seen = {0};
    uint64_t *after = job_alloc(job, position->heaps.count + 1, sizeof *after);
    bool found = after && (loses || try_heaps(&finder, after, &seen));
    interner_free(job, &seen);
    job_free(job, finder.rests.items);
    job_free(job, after);
    return found;
}
