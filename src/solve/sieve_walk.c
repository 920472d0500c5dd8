/* Reads the values out of a sieve in order, trying the doubtful ones on the way. */
#include "core/priority.h"
#include "rules/walk.h"
#include "solve/sieve.h"

#include <stdlib.h>

enum {
    STARTS_BETWEEN_POLLS = 1 << 10,
    PIECES_A_BLOCK = 16, /* that may be looked through, on average */
    /*
     * Of a range with no end, in moves. The lesser is enough once the search is so many times past all that
     * has fitted, and past every number in the rules.
     */
    MOST_SEARCH_WORK = 1 << 23,
    LEAST_SEARCH_WORK = 1 << 15,
    FAR_PAST = 100
};

/* A walk always goes up. To go down, it is given the pieces mirrored, and a sign of -1. */
struct walk {
    struct sieve *sieve;
    const struct sifted *pieces;
    size_t count;
    /* A heap of the pieces by the least member that each had left, since thousands of them may interleave. */
    ARRAY(struct ranked) upcoming;
    const struct sifted *numbered; /* the pieces as they were at first */
    size_t blocks, next_look;      /* how many it has taken; when to look again for a filled range */
    int sign;
    wide wanted;
    run_array *runs; /* NULL to count only */
    size_t first_run;
    wide found;
    wide search_from; /* where endless pieces begin to be gone through one by one */
    uint64_t work_before;
    wide farthest; /* of the values that have fitted, and the numbers in the rules */
};

static wide size_of(struct piece piece)
{
    return (piece.last - piece.first) / piece.step + 1;
}

static wide member_from(struct piece piece, wide from)
{
    if (from <= piece.first || piece.step == 1) {
        return from <= piece.first ? piece.first : from;
    }
    return from + (piece.step - (from - piece.first) % piece.step) % piece.step;
}

/* Residue classes may fill a range between them. Returns its end, which is `from` if they do not. */
static wide end_of_filled(const struct walk *walk, wide from, bool is_sure)
{
    wide until = WIDE_ENDLESS;
    size_t count = 0;
    for (; count < walk->count && walk->pieces[count].piece.first <= until; count++) {
        wide last = walk->pieces[count].piece.last;
        until = last >= from && last < until ? last : until;
    }
    wide members = 0;
    for (size_t i = 0; i < count; i++) {
        struct piece part = walk->pieces[i].piece;
        if (part.last >= from && walk->pieces[i].is_sure == is_sure) {
            part = (struct piece){member_from(part, from), until, part.step};
            members += part.first <= until ? size_of(part) : 0;
        }
    }
    return members == until - from + 1 ? until : from;
}

/* The piece with the least member from `from` on, or NULL. */
static const struct ranked *nearest_piece(struct walk *walk, wide from)
{
    struct ranked *heap = walk->upcoming.items;
    while (walk->upcoming.count > 0 && heap->rank < from) {
        struct piece piece = walk->numbered[heap->number].piece;
        struct ranked moved = piece.last < from ? heap[--walk->upcoming.count]
                                                : (struct ranked){member_from(piece, from), heap->number};
        priority_replace_least(heap, walk->upcoming.count, moved);
    }
    return walk->upcoming.count > 0 && heap->rank < WIDE_ENDLESS ? heap : NULL;
}

/* The next consecutive candidates that are all sure or all in doubt. False if there are no more. */
static bool next_block(struct walk *walk, wide from, struct sifted *block, bool *is_endless)
{
    const struct ranked *nearest = nearest_piece(walk, from);
    if (!nearest ||
        (++walk->blocks % STARTS_BETWEEN_POLLS == 0 && !job_poll(solver_job(walk->sieve->solver)))) {
        return false;
    }
    while (walk->pieces->piece.last < from) {
        walk->pieces++;
        walk->count--;
    }
    const struct sifted *sifted = &walk->numbered[nearest->number];
    wide last = sifted->piece.step == 1 ? sifted->piece.last : nearest->rank;
    if (sifted->piece.step > 1 && walk->blocks >= walk->next_look) {
        last = end_of_filled(walk, nearest->rank, sifted->is_sure);
        /* A look goes through all the pieces, so a vain one is not soon repeated. */
        walk->next_look = last > nearest->rank ? 0 : walk->blocks + walk->count / PIECES_A_BLOCK;
    }
    *block = (struct sifted){{nearest->rank, last, 1}, sifted->is_sure};
    *is_endless = sifted->piece.last == WIDE_ENDLESS;
    return true;
}

static bool fail_too_many(struct sieve *sieve)
{
    return job_fail(solver_job(sieve->solver), JOCUS_LIMIT,
                    SAY("This question needs more than {0} starts to be tried one by one; narrow the range",
                        "Для этого вопроса нужно перебрать более {0} начальных позиций; сузьте диапазон",
                        NUMBER(SIEVE_MOST_TRIED)));
}

bool sieve_charge(struct sieve *sieve, wide starts)
{
    if (starts > SIEVE_MOST_TRIED - sieve->tried) {
        return fail_too_many(sieve);
    }
    int64_t polls = sieve->tried / STARTS_BETWEEN_POLLS;
    sieve->tried += (int64_t)starts;
    return polls == sieve->tried / STARTS_BETWEEN_POLLS ||
           job_progress(solver_job(sieve->solver), SAY("trying starts", "перебор начальных позиций"), 0, 0);
}

static bool check_64_bits(struct walk *walk, wide value)
{
    return walk->sign * value < RUN_ENDLESS ||
           job_fail(solver_job(walk->sieve->solver), JOCUS_LIMIT,
                    SAY("Overflow: the answer depends on starts that do not fit 64 bits",
                        "Переполнение: ответ зависит от позиций, которые не умещаются в 64 бита"));
}

static bool add_values(struct walk *walk, wide first, wide last)
{
    struct job *job = solver_job(walk->sieve->solver);
    if (walk->wanted != WIDE_ENDLESS && last - first >= walk->wanted - walk->found) {
        last = first + (walk->wanted - walk->found) - 1;
    }
    walk->farthest = last > walk->farthest ? last : walk->farthest;
    walk->found = last == WIDE_ENDLESS ? WIDE_ENDLESS : walk->found + (last - first) + 1;
    if (!walk->runs) {
        return true;
    }
    if (!check_64_bits(walk, first) || (last != WIDE_ENDLESS && !check_64_bits(walk, last))) {
        return false;
    }
    struct value_run run = {(int64_t)(walk->sign * first),
                            last == WIDE_ENDLESS ? RUN_ENDLESS : (int64_t)(walk->sign * last)};
    size_t count = walk->runs->count;
    if (count > walk->first_run && walk->runs->items[count - 1].last + walk->sign == run.first) {
        walk->runs->items[count - 1].last = run.last;
        return true;
    }
    if (count - walk->first_run >= SIEVE_MOST_RUNS) {
        return job_fail(
            job, JOCUS_LIMIT,
            SAY("The values that fit make more than {0} separate ranges; ask for `count`, `min` or `max`",
                "Подходящие значения образуют более {0} отрезков; спросите count, min или max",
                NUMBER(SIEVE_MOST_RUNS)));
    }
    return array_push(job, walk->runs, run);
}

static bool try_value(struct walk *walk, wide value)
{
    struct sieve *sieve = walk->sieve;
    bool fits = false;
    sieve->start.unknowns[sieve->unknown] = (int64_t)(walk->sign * value);
    return sieve_charge(sieve, 1) && check_64_bits(walk, value) &&
           start_fits(sieve->solver, sieve->starts, sieve->condition, &sieve->start, &fits) &&
           (!fits || add_values(walk, value, value));
}

static void pass_constant(void *context, const struct expression *node)
{
    struct walk *walk = context;
    wide size = node->value < 0 ? -(wide)node->value : node->value;
    walk->farthest = node->is_constant && size > walk->farthest ? size : walk->farthest;
}

static bool search_is_over(struct walk *walk, wide value)
{
    uint64_t work = solver_work(walk->sieve->solver);
    if (walk->search_from == WIDE_ENDLESS) {
        walk->search_from = value;
        walk->work_before = work;
        struct node_visitor visitor = {pass_constant, walk};
        game_walk(solver_rules(walk->sieve->solver), visitor);
        starts_walk(walk->sieve->starts, visitor);
        expression_walk(walk->sieve->condition, visitor);
    }
    bool is_far = walk->found > 0 && value / FAR_PAST > walk->farthest;
    if (value - walk->search_from < SIEVE_MOST_SEARCHED &&
        work - walk->work_before < (is_far ? LEAST_SEARCH_WORK : MOST_SEARCH_WORK)) {
        return false;
    }
    walk->sieve->extent =
        (struct extent){EXTENT_SEARCHED, value <= INT64_MAX ? (int64_t)(value - 1) : INT64_MAX};
    return true;
}

static bool take_blocks(struct walk *walk)
{
    struct sifted block;
    bool is_endless = false;
    walk->first_run = walk->runs ? walk->runs->count : 0;
    walk->search_from = WIDE_ENDLESS;
    for (wide from = -WIDE_ENDLESS; walk->found < walk->wanted && next_block(walk, from, &block, &is_endless);
         from = block.piece.last + 1) {
        if (block.is_sure && (!is_endless || block.piece.last == WIDE_ENDLESS)) {
            if (!add_values(walk, block.piece.first, block.piece.last)) {
                return false;
            }
            continue;
        }
        for (wide value = block.piece.first; value <= block.piece.last && walk->found < walk->wanted;
             value++) {
            if (is_endless && search_is_over(walk, value)) {
                return true;
            }
            if (!(block.is_sure ? add_values(walk, value, value) : try_value(walk, value))) {
                return false;
            }
        }
    }
    return true;
}

static bool walk_up(struct walk *walk)
{
    struct job *job = solver_job(walk->sieve->solver);
    if (!array_reserve(job, &walk->upcoming, walk->count)) {
        return false;
    }
    /* They are in order, and so make a heap. */
    for (size_t i = 0; i < walk->count; i++) {
        walk->upcoming.items[walk->upcoming.count++] = (struct ranked){walk->pieces[i].piece.first, i};
    }
    walk->numbered = walk->pieces;
    bool ok = take_blocks(walk) && job_ok(job);
    job_free(job, walk->upcoming.items);
    return ok;
}

static struct walk walk_new(struct sieve *sieve, int64_t wanted, run_array *runs)
{
    return (struct walk){.sieve = sieve,
                         .pieces = sieve->pieces.items,
                         .count = sieve->pieces.count,
                         .sign = 1,
                         .wanted = wanted == SIEVE_ALL ? WIDE_ENDLESS : wanted,
                         .runs = runs};
}

/* Refuses at once a walk to the end that would only reach the limit. */
static bool can_try_all(struct sieve *sieve)
{
    wide doubtful = sieve->tried;
    for (size_t i = 0; i < sieve->pieces.count; i++) {
        const struct sifted *sifted = &sieve->pieces.items[i];
        doubtful += sifted->is_sure || sifted->piece.last == WIDE_ENDLESS ? 0 : size_of(sifted->piece);
    }
    return doubtful <= SIEVE_MOST_TRIED || fail_too_many(sieve);
}

bool sieve_least(struct sieve *sieve, int64_t wanted, run_array *runs)
{
    struct walk walk = walk_new(sieve, wanted, runs);
    return (wanted != SIEVE_ALL || can_try_all(sieve)) && walk_up(&walk);
}

/* A range with no end has no top to come down from, so search it first, and keep what that finds. */
static bool close_end(struct sieve *sieve)
{
    bool is_open = sieve_is_open(sieve);
    run_array runs = {0};
    if (!is_open || !sieve_least(sieve, SIEVE_ALL, &runs)) {
        return !is_open;
    }
    sieve->pieces.count = 0;
    for (size_t i = 0; i < runs.count; i++) {
        struct sifted sifted = {{runs.items[i].first, runs.items[i].last, 1}, true};
        if (!array_push(solver_job(sieve->solver), &sieve->pieces, sifted)) {
            return false;
        }
    }
    return true;
}

bool sieve_greatest(struct sieve *sieve, int64_t wanted, run_array *runs)
{
    struct job *job = solver_job(sieve->solver);
    struct sifted *mirrored =
        close_end(sieve) ? job_alloc(job, sieve->pieces.count + 1, sizeof *mirrored) : NULL;
    if (!mirrored) {
        return false;
    }
    for (size_t i = 0; i < sieve->pieces.count; i++) {
        const struct sifted *sifted = &sieve->pieces.items[i];
        mirrored[i] =
            (struct sifted){{-sifted->piece.last, -sifted->piece.first, sifted->piece.step}, sifted->is_sure};
    }
    qsort(mirrored, sieve->pieces.count, sizeof *mirrored, sifted_compare);
    struct walk walk = walk_new(sieve, wanted, runs);
    walk.pieces = mirrored;
    walk.sign = -1;
    bool ok = walk_up(&walk);
    job_free(job, mirrored);
    runs_reverse(runs, walk.first_run);
    return ok;
}

bool sieve_count(struct sieve *sieve, wide *count)
{
    if (!close_end(sieve) || !can_try_all(sieve)) {
        return false;
    }
    struct walk walk = walk_new(sieve, SIEVE_ALL, NULL);
    for (size_t i = 0; i < sieve->pieces.count; i++) {
        struct piece piece = sieve->pieces.items[i].piece;
        if (sieve->pieces.items[i].is_sure) {
            walk.found += size_of(piece);
            continue;
        }
        for (wide value = piece.first; value <= piece.last; value += piece.step) {
            if (!try_value(&walk, value)) {
                return false;
            }
        }
    }
    *count = walk.found;
    return true;
}
