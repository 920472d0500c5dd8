#include "heaps/rules/file.h"

#include "heaps/rules/horizon.h"
#include "rules/moves.h"

#include <stdlib.h>
#include <string.h>

struct heap_file {
    struct rules rules;
};

static bool fail_growing(struct job *job, const struct rules *rules, struct span line, int64_t size,
                         int64_t left)
{
    return job_fail_at(job, JOCUS_BAD_INPUT, &rules->source, line,
                       SAY("In a heap game every move makes a heap smaller, but this one turns {0} into {1}. "
                           "For such games use `jocus solve`.",
                           "В игре с кучами каждый ход уменьшает кучу, а этот превращает {0} в {1}. "
                           "Такие игры решает `jocus solve`.",
                           NUMBER(size), NUMBER(left)));
}

static bool add_moves(struct job *job, const struct rules *rules, int64_t size, heap_rest_array *rests)
{
    struct move_list moves = {0};
    bool listed = rules_moves(job, rules, &size, &moves);
    for (size_t i = 0; listed && i < move_count(&moves); i++) {
        struct move move = move_at(&moves, i);
        int64_t left = move.to.numbers[0];
        enum ending ending = MOVER_WON;
        if (left >= size && size > 0) {
            return fail_growing(job, rules, rules->moves.items[move.label].span, size, left);
        }
        listed = left >= 0 || rules_ending(job, rules, &left, &ending);
        if (listed && ending != GOES_ON && left < size) {
            listed = array_push(job, rests,
                                left > 0 ? (struct heap_rest){left, LEAVES_ONE}
                                         : (struct heap_rest){0, LEAVES_NOTHING});
        }
    }
    move_list_free(job, &moves);
    return listed;
}

static bool add_splits(struct job *job, const struct rules *rules, int64_t size, heap_rest_array *rests)
{
    split_array splits = {0};
    bool listed = rules_splits(job, rules, size, &splits);
    for (size_t i = 0; listed && i < splits.count; i++) {
        struct split split = splits.items[i];
        if (split.total > size) {
            return fail_growing(job, rules,
                                rules->splits.count == 1 ? rules->splits.items[0].span : (struct span){0},
                                size, split.total);
        }
        if (split.total >= (split.unequal ? 3 : 2)) {
            listed = array_push(job, rests,
                                (struct heap_rest){split.total, split.unequal ? LEAVES_UNEQUAL : LEAVES_TWO});
        }
    }
    job_free(job, splits.items);
    return listed;
}

static int largest_first(const void *left, const void *right)
{
    const struct heap_rest *a = left;
    const struct heap_rest *b = right;
    if (a->total != b->total) {
        return a->total < b->total ? 1 : -1;
    }
    return (int)a->leaves - (int)b->leaves;
}

static void sort_distinct(heap_rest_array *rests)
{
    bool sorted = true;
    for (size_t i = 1; sorted && i < rests->count; i++) {
        sorted = largest_first(&rests->items[i - 1], &rests->items[i]) <= 0;
    }
    if (!sorted) {
        qsort(rests->items, rests->count, sizeof *rests->items, largest_first);
    }
    size_t kept = 0;
    for (size_t i = 0; i < rests->count; i++) {
        struct heap_rest rest = rests->items[i];
        struct heap_rest last = kept > 0 ? rests->items[kept - 1] : (struct heap_rest){-1};
        /* Any split of a total includes the unequal ones. */
        if (rest.total != last.total || (rest.leaves != last.leaves && last.leaves < LEAVES_TWO)) {
            rests->items[kept++] = rest;
        }
    }
    rests->count = kept;
}

bool heap_file_rests(struct job *job, const struct heap_file *file, int64_t size, heap_rest_array *rests)
{
    enum ending ending = GOES_ON;
    rests->count = 0;
    if (!rules_ending(job, &file->rules, &size, &ending)) {
        return false;
    }
    if (ending == GOES_ON &&
        (!add_moves(job, &file->rules, size, rests) || !add_splits(job, &file->rules, size, rests))) {
        return false;
    }
    sort_distinct(rests);
    return true;
}

/* The only game with a name or a code that could have the moves of heaps 1 to `horizon`. */
static bool guess_code(struct job *job, const struct heap_file *file, int64_t horizon,
                       char code[HEAP_MOST_DIGITS + 3])
{
    heap_rest_array rests = {0};
    memset(code, '0', HEAP_MOST_DIGITS + 2);
    code[1] = '.';
    code[HEAP_MOST_DIGITS + 2] = '\0';
    for (int64_t size = 1; size <= horizon; size++) {
        if (!heap_file_rests(job, file, size, &rests)) {
            return false;
        }
        for (size_t i = 0; i < rests.count; i++) {
            int64_t taken = size - rests.items[i].total;
            if (rests.items[i].leaves == LEAVES_UNEQUAL || taken > HEAP_MOST_DIGITS) {
                static const char GRUNDY[] = "grundy";
                memcpy(code, GRUNDY, sizeof GRUNDY);
                return true;
            }
            char *digit = &code[taken == 0 ? 0 : taken + 1];
            *digit = (char)(*digit | (char)rests.items[i].leaves);
        }
    }
    return true;
}

static bool rests_equal(const heap_rest_array *left, const heap_rest_array *right)
{
    bool equal = left->count == right->count;
    for (size_t i = 0; equal && i < left->count; i++) {
        equal = largest_first(&left->items[i], &right->items[i]) == 0;
    }
    return equal;
}

/* Beyond the horizon nothing changes in the file, so a game that agrees with it up to there always does. */
static bool adopt_known_game(struct job *job, struct heap_rules *rules)
{
    int64_t horizon = heap_file_horizon(&rules->file->rules);
    char code[HEAP_MOST_DIGITS + 3];
    struct heap_rules known;
    if (horizon == 0 || !guess_code(job, rules->file, horizon, code) || !heap_rules_of(job, code, &known)) {
        return job_ok(job);
    }
    heap_rest_array own = {0};
    heap_rest_array other = {0};
    for (int64_t size = 1; size <= horizon + known.reach; size++) {
        if (!heap_rests(job, rules, size, &own) || !heap_rests(job, &known, size, &other) ||
            !rests_equal(&own, &other)) {
            return job_ok(job);
        }
    }
    known.title =
        known.reach > 20
            ? rules->title
            : job_say(job, SAY("{0} = {1}", "{0} = {1}", STRING(rules->title), STRING(known.title)));
    *rules = known;
    return job_ok(job);
}

static bool check_one_heap(struct job *job, const struct heap_file *file)
{
    const struct rules *rules = &file->rules;
    if (rules->count != 1) {
        return job_fail(job, JOCUS_BAD_INPUT,
                        SAY("A heap game's file describes one heap, and the position in {0} has {1} numbers.",
                            "Файл игры с кучами описывает одну кучу, а в позиции из {0} чисел: {1}.",
                            STRING(rules->source.name), NUMBER(rules->count)));
    }
    if (rules->lose) {
        return job_fail_at(
            job, JOCUS_BAD_INPUT, &rules->source, rules->lose->span,
            SAY("A heap game has no `lose` line. If the last move loses, use --misere.",
                "В игре с кучами не бывает строки `lose`. Если последний ход проигрывает, укажите --misere."));
    }
    heap_rest_array rests = {0};
    return heap_file_rests(job, file, 0, &rests) &&
           (rests.count == 0 ||
            job_fail(
                job, JOCUS_BAD_INPUT,
                SAY("An empty heap must have no move, but in {0} it has one. Let `end` hold for 0.",
                    "Из пустой кучи ходов быть не должно, а в {0} ход есть. Пусть `end` выполняется для 0.",
                    STRING(rules->source.name))));
}

bool heap_file_read(struct job *job, const struct source *source, struct heap_rules *rules)
{
    struct heap_file *file = job_alloc(job, 1, sizeof *file);
    if (!file || !rules_parse(job, source, &file->rules) || !check_one_heap(job, file)) {
        return false;
    }
    *rules = (struct heap_rules){.family = HEAPS_FILE,
                                 .splits = file->rules.splits.count > 0,
                                 .key = source->bytes,
                                 .title = source->name,
                                 .file = file};
    return adopt_known_game(job, rules);
}
