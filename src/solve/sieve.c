/* Fills a sieve: the proofs about whole ranges. sieve_walk.c reads it. */
#include "solve/sieve.h"

#include "solve/ranges/lookahead.h"

#include <stdlib.h>

enum {
    LEAST_SIFTED = 16, /* fewer starts are quicker to try one by one */
    MOST_PIECES = 1 << 14,
    /* In moves tried. A proof may cost a few times what trying every start would, and no more. */
    EFFORT_PER_START = 24,
    DISCOURAGEMENT = 16, /* after a proof of a deep claim ran out, the next so many get so much less */
    MOST_EFFORT = 1 << 26,
    ENDLESS_EFFORT = 1 << 22,
    FIRST_ENDLESS_EFFORT = 1 << 16
};

struct sifter {
    struct sieve *sieve;
    bool frees_others, is_hasty, has_met_depth;
    struct lookahead lookahead;
    struct estimate variables[RULES_MOST_RANGES];
    struct estimate position[RULES_MOST_NUMBERS];
};

static enum truth weigh_claim(void *context, const struct expression *claim)
{
    struct sifter *sifter = context;
    return lookahead_claim(&sifter->lookahead, sifter->position, claim);
}

static enum truth fits(struct sifter *sifter, struct stretch *stretch)
{
    const struct sieve *sieve = sifter->sieve;
    const struct rules *rules = sifter->lookahead.rules;
    const struct expression *filter = sieve->starts->selection.filter;
    struct estimate_scope scope = {stretch, sifter->position, sifter->variables, weigh_claim, sifter};
    enum truth truth = filter ? truth_of(filter, &scope) : YES;
    for (size_t i = 0; i < rules->count && truth != NO; i++) {
        sifter->position[i] = estimate_of(sieve->starts->numbers[i], &scope);
    }
    if (truth != NO) {
        truth = truth_and(truth, truth_not(truth_at(rules->end, sifter->position, stretch)));
    }
    if (truth != NO && sieve->condition) {
        truth = truth_and(truth, truth_of(sieve->condition, &scope));
    }
    return truth == NO ? NO : truth_and(truth, estimate_has_move(rules, sifter->position, stretch));
}

static enum truth test_piece(void *context, const struct estimate *number, struct stretch *stretch)
{
    struct sifter *sifter = context;
    const struct sieve *sieve = sifter->sieve;
    lookahead_begin(&sifter->lookahead, stretch);
    sifter->variables[sieve->unknown] = *number;
    estimate_ranges(&sieve->starts->selection, sieve->unknown + 1, WIDE_ENDLESS, sifter->variables, stretch);
    enum truth truth = fits(sifter, stretch);
    sifter->has_met_depth |= sifter->lookahead.was_too_deep;
    /* A finer piece helps neither with depth nor with the spread of another unknown. */
    if (sifter->lookahead.was_too_deep || (sifter->frees_others && stretch->last != WIDE_ENDLESS)) {
        stretch->period = 0;
        stretch->is_curved = false;
    }
    return truth;
}

static bool keep_piece(void *context, struct piece piece, enum truth truth)
{
    struct sieve *sieve = ((struct sifter *)context)->sieve;
    if (truth == NO) {
        return true;
    }
    struct sifted sifted = {piece, truth == YES};
    if (piece.first == piece.last) {
        sifted.piece.step = 1;
    }
    struct sifted *before = sieve->pieces.count > 0 ? &sieve->pieces.items[sieve->pieces.count - 1] : NULL;
    if (before && before->is_sure == sifted.is_sure && before->piece.step == sifted.piece.step &&
        before->piece.last + sifted.piece.step == piece.first) {
        before->piece.last = piece.last;
        return true;
    }
    if (sieve->pieces.count > MOST_PIECES) {
        sieve->partition.effort = 0;
    }
    return array_push(solver_job(sieve->solver), &sieve->pieces, sifted);
}

int sifted_compare(const void *left, const void *right)
{
    wide one = ((const struct sifted *)left)->piece.first;
    wide other = ((const struct sifted *)right)->piece.first;
    return (one > other) - (one < other);
}

static int64_t effort_for(const struct sifter *sifter, wide first, wide last)
{
    if (last == WIDE_ENDLESS) {
        return sifter->is_hasty ? FIRST_ENDLESS_EFFORT : ENDLESS_EFFORT;
    }
    wide count = last - first + 1;
    if (count < LEAST_SIFTED) {
        return 0;
    }
    if (count >= MOST_EFFORT / EFFORT_PER_START) {
        return MOST_EFFORT;
    }
    return (int64_t)count * EFFORT_PER_START /
           (sifter->sieve->setbacks % DISCOURAGEMENT ? DISCOURAGEMENT : 1);
}

static bool sift(struct sifter *sifter, wide first, wide last)
{
    struct sieve *sieve = sifter->sieve;
    struct job *job = solver_job(sieve->solver);
    struct partition *partition = &sieve->partition;
    partition->test = test_piece;
    partition->take = keep_piece;
    partition->context = sifter;
    partition->effort = effort_for(sifter, first, last);
    sifter->lookahead =
        (struct lookahead){.job = job, .rules = solver_rules(sieve->solver), .effort = &partition->effort};
    sieve->pieces.count = 0;
    bool ok = partition_run(job, partition, first, last);
    partition->context = NULL;
    bool ran_out = last != WIDE_ENDLESS && last - first >= LEAST_SIFTED && partition->effort <= 0;
    /* Deep claims go to a table, so trying a start costs next to nothing. */
    sieve->setbacks = ran_out && sifter->has_met_depth ? sieve->setbacks + 1 : 0;
    interner_free(job, &sifter->lookahead.asked);
    job_free(job, sifter->lookahead.answers.items);
    if (sieve->pieces.count > 1) {
        qsort(sieve->pieces.items, sieve->pieces.count, sizeof *sieve->pieces.items, sifted_compare);
    }
    return ok;
}

static wide last_member(const struct sieve *sieve)
{
    wide last = -WIDE_ENDLESS;
    for (size_t i = 0; i < sieve->pieces.count; i++) {
        last = sieve->pieces.items[i].piece.last > last ? sieve->pieces.items[i].piece.last : last;
    }
    return last;
}

/* If no quick proof covers an open range, the starts themselves may still come to an end. */
static bool sift_open(struct sifter *sifter, wide first)
{
    struct sieve *sieve = sifter->sieve;
    sifter->is_hasty = true;
    if (!sift(sifter, first, WIDE_ENDLESS) || sieve->partition.effort > 0) {
        return job_ok(solver_job(sieve->solver));
    }
    sifter->is_hasty = false;
    struct sieve starts = {.solver = sieve->solver, .starts = sieve->starts, .unknown = sieve->unknown};
    struct sifter of_starts = *sifter;
    of_starts.sieve = &starts;
    return sift(&of_starts, first, WIDE_ENDLESS) && sift(sifter, first, last_member(&starts));
}

bool sieve_fill(struct sieve *sieve, wide open_end)
{
    struct sifter sifter = {.sieve = sieve};
    struct scope scope = {0};
    for (size_t i = 0; i < sieve->unknown; i++) {
        scope.slots[SLOT_OF_FIRST_RANGE + i] = sieve->start.unknowns[i];
        sifter.variables[i] = estimate_line(0, sieve->start.unknowns[i]);
    }
    const struct range *range = &sieve->starts->selection.ranges[sieve->unknown];
    wide first = expression_value(range->least, &scope);
    wide last = range->most ? expression_value(range->most, &scope) : open_end;
    if (scope.fault.kind != FAULT_NONE) {
        return rules_fail(solver_job(sieve->solver), solver_rules(sieve->solver), scope.fault, NULL);
    }
    if (last == WIDE_ENDLESS ? !sift_open(&sifter, first) : !sift(&sifter, first, last)) {
        return false;
    }
    /* Beyond the last beginning or end of a piece, nothing changes any more. */
    wide limit = first;
    for (size_t i = 0; i < sieve->pieces.count; i++) {
        const struct piece *piece = &sieve->pieces.items[i].piece;
        wide edge = piece->last == WIDE_ENDLESS ? piece->first : piece->last;
        limit = edge > limit ? edge : limit;
    }
    sieve->extent = (struct extent){last == WIDE_ENDLESS ? EXTENT_PROVED : EXTENT_WHOLE,
                                    limit < INT64_MAX ? (int64_t)limit : INT64_MAX};
    return true;
}

bool sieve_bound(struct sieve *sieve, wide *last)
{
    struct sifter sifter = {.sieve = sieve, .frees_others = true};
    struct stretch point = {0};
    estimate_ranges(&sieve->starts->selection, 0, WIDE_ENDLESS, sifter.variables, &point);
    wide first = estimate_least(&sifter.variables[sieve->unknown], &point);
    bool ok = sift(&sifter, first > INT64_MIN ? first : INT64_MIN, WIDE_ENDLESS);
    *last = last_member(sieve);
    return ok;
}

bool sieve_is_open(const struct sieve *sieve)
{
    return last_member(sieve) == WIDE_ENDLESS;
}

bool sieve_runs_on(const struct sieve *sieve)
{
    return sieve->starts && sieve->extent.kind == EXTENT_SEARCHED &&
           last_member(sieve) > sieve->extent.limit / 2;
}

bool sieve_is_infinite(const struct sieve *sieve)
{
    for (size_t i = 0; i < sieve->pieces.count; i++) {
        if (sieve->pieces.items[i].is_sure && sieve->pieces.items[i].piece.last == WIDE_ENDLESS) {
            return true;
        }
    }
    return false;
}
